"""The post-processors of `tokenizer.json`: what goes around a text."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.storage.formats.hf.fields import (
    DamagedError,
    JsonFields,
    checked_id,
    component,
    quoted,
    unsupported,
)


class Surround(NamedTuple):
    """The ids that a post-processor puts around a text."""

    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()


def post_processors(value: object) -> list[Surround]:
    return component(value, "post-processor", _POST_PROCESSORS)


def _offsets_only(fields: JsonFields) -> None:
    fields.ignore("add_prefix_space", "trim_offsets", "use_regex")


def _no_frame(fields: JsonFields) -> list[Surround]:
    _offsets_only(fields)
    return []


def _cls_and_sep(fields: JsonFields) -> list[Surround]:
    _offsets_only(fields)
    ids = []
    for key in "cls", "sep":
        pair = fields.get(key, list)
        if len(pair) != 2:
            raise DamagedError(f"{quoted(key)} of {fields.title} is not a token with its id")
        ids.append((checked_id(pair[1], pair[0]),))
    return [Surround(*ids)]


def _template_ids(value: object, specials: JsonFields) -> list[int] | None:
    """The ids of one item of a template, in either version; None for the text itself."""
    item = JsonFields(value, "an item of the template")
    if item.raw("Sequence") is not None or item.raw("seq") is not None:
        text = item.raw("seq") or JsonFields(item.raw("Sequence"), item.title).raw("id")
        if text != "A":
            raise DamagedError(f"the template for one text asks for {quoted(text)}")
        return None
    if item.raw("SpecialToken") is not None:
        name = JsonFields(item.raw("SpecialToken"), item.title).get("id", str)
        item = JsonFields(specials.get(name, dict), f"the template's token {quoted(name)}")
    return [checked_id(piece, "a token of the template") for piece in item.get("ids", list)]


def _template(fields: JsonFields) -> list[Surround]:
    fields.ignore("pair")
    specials = JsonFields(fields.get("special_tokens", dict, {}), "the template's list of tokens")
    sides: list[list[int]] = [[]]
    for item in fields.get("single", list):
        ids = _template_ids(item, specials)
        if ids is None:
            sides.append([])
        else:
            sides[-1] += ids
    if len(sides) != 2:
        raise unsupported("a TemplateProcessing that does not hold the text exactly once")
    return [Surround(*map(tuple, sides))]


_POST_PROCESSORS: dict[str, Callable[[JsonFields], list[Surround]]] = {
    "ByteLevel": _no_frame,
    "BertProcessing": _cls_and_sep,
    "RobertaProcessing": _cls_and_sep,
    "TemplateProcessing": _template,
    "Sequence": lambda fields: [
        frame for item in fields.get("processors", list) for frame in post_processors(item)
    ],
}
