"""A TOML table that knows where it stands in its file, so that a fault can name its line."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from explorer.core.errors import ExplorerError

_KIND_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
_LONG_STRING = re.compile(r'"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'', re.DOTALL)


class LessonError(ExplorerError):
    """Already names its file and line."""


def searchable_lines(text: str) -> list[str]:
    """The lines, with the insides of long strings blanked: they may look like keys."""
    return _LONG_STRING.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")


class TomlFields:
    """tomllib keeps no positions, so a key is looked for among the lines `within`."""

    def __init__(self, values: dict[str, Any], name: str, lines: list[str], within: range) -> None:
        self.values, self.name, self.lines, self.within = values, name, lines, within

    def line(self, key: str = "") -> int:
        word = re.escape(key)
        mention = re.compile(rf'(?:^|[{{,.])\s*"?{word}"?\s*[=.]|^\s*\[[^=]*\b{word}\b')
        found = (index for index in self.within if key and mention.search(self.lines[index]))
        return next(found, self.within.start) + 1

    def fault(self, key: str, problem: str) -> LessonError:
        return LessonError(f"{self.name}, line {self.line(key)}: {problem}")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except LessonError:
            raise
        except ExplorerError as error:
            raise self.fault(key, str(error)) from error

    def allow(self, keys: Collection[str]) -> None:
        for key in self.values.keys() - keys:
            close = get_close_matches(key, list(keys), 1)
            advice = f"did you mean {close[0]}?" if close else f"use {', '.join(keys)}."
            raise self.fault(key, f"There is no key named {key}; {advice}")

    def get(self, key: str, *kinds: type, default: Any = None) -> Any:
        if key in self.values and type(self.values[key]) not in kinds:
            raise self.fault(key, f"{key} must be {' or '.join(_KIND_NAMES[k] for k in kinds)}.")
        return self.values.get(key, default)

    def require(self, key: str, *kinds: type) -> Any:
        if self.values.get(key) in (None, "", []):
            raise self.fault(key, f"{key} is missing here: add it.")
        return self.get(key, *kinds)

    def one_of(self, key: str, names: Collection[str], default: str | None = None) -> Any:
        found = self.get(key, str, default=default)
        if key in self.values and found not in names:
            raise self.fault(key, f"There is no {key} named {found}: use {', '.join(names)}.")
        return found

    def texts(self, key: str) -> tuple[str, ...]:
        found = self.get(key, list, default=[])
        if not all(type(item) is str for item in found):
            raise self.fault(key, f"{key} must be a list of texts in quotes.")
        return tuple(found)

    def table(self, key: str) -> "TomlFields":
        within = range(self.line(key) - 1, self.within.stop)
        return TomlFields(self.get(key, dict, default={}), self.name, self.lines, within)
