"""The passage in many languages, and the samples of other kinds of text, that ship with the app."""

import tomllib
from functools import cache
from typing import Any

from explorer.analysis.compare.languages import Per, TextSet
from explorer.storage.resources import resource_path

ENGLISH = "English"


@cache
def built_in_passage() -> TextSet:
    return TextSet("A passage (model-translated)", _texts("passage"))


@cache
def built_in_samples() -> TextSet:
    texts = {"English prose": built_in_passage().texts[ENGLISH], **_texts("samples")}
    note = "These samples are not translations, so they are measured by the character."
    return TextSet("Code, numbers and emoji", texts, (note,), Per.CHARACTER)


def language_name(label: str) -> str:
    """The language that a file or a column is named after; any other label is kept."""
    for entry in _entries("passage"):
        if label.lower() in (*entry["codes"], entry["name"].lower()):
            return str(entry["name"])
    return label


def _texts(name: str) -> dict[str, str]:
    return {entry["name"]: entry["text"] for entry in _entries(name)}


@cache
def _entries(name: str) -> list[dict[str, Any]]:
    return list(
        tomllib.loads(resource_path("languages", f"{name}.toml").read_text("utf-8"))["text"]
    )
