"""The published tokenizers and tables inside the standalone app."""

from explorer.storage.catalog.entries import CATALOG
from explorer.storage.catalog.tables import load_positions, load_table
from explorer.storage.catalog.tokenizers import load_tokenizer
from explorer.storage.formats.readers import read_tokenizer
from explorer.storage.resources import resource_path
from explorer.ui.headless.scripted import ScriptedWindow
from explorer.ui.headless.self_test.check import Check, expect

_TEXT = "Hello world"


def _each_is_inside(_: ScriptedWindow) -> None:
    text = _TEXT.lower()  # Uncased BERT cannot give a capital back.
    for entry in CATALOG.values():
        if entry.bundled:
            tokenizer = read_tokenizer(resource_path("catalog", entry.name), entry.name)
            expect((entry.name, tokenizer.decode(tokenizer.encode(text).ids)), (entry.name, text))


def _gives_the_published_ids(_: ScriptedWindow) -> None:
    expect(list(load_tokenizer("cl100k_base").encode(_TEXT).ids), [9906, 1917])


def _has_its_tables(_: ScriptedWindow) -> None:
    """Loading checks each table against its hash."""
    table = load_table("minilm-embeddings")
    ids = list(table.tokenizer.encode(_TEXT).ids)
    expect((ids, table.rows(ids).shape), ([7592, 2088], (2, 384)))
    expect(load_positions().shape, (1_024, 768))


CHECKS = (
    Check("every bundled tokenizer loads", _each_is_inside, standalone_only=True),
    Check("cl100k_base gives the published ids", _gives_the_published_ids, standalone_only=True),
    Check("the bundled embedding tables load", _has_its_tables, standalone_only=True),
)
