"""English that no tokenizer has been trained on."""

from explorer.storage.reading import read_text
from explorer.storage.resources import resource_path


def held_out_sample() -> str:
    return read_text(resource_path("samples", "held-out.txt"))
