"""The terms that the lessons use."""

import tomllib

from explorer.storage.reading import read_text
from explorer.storage.resources import resource_path


def load_glossary() -> dict[str, str]:
    return tomllib.loads(read_text(resource_path("lessons", "glossary.toml")))
