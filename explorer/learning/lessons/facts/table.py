"""The table of facts, and filling a text with them."""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import visible
from explorer.core.text.sentences import literal, piece, plain
from explorer.learning.lessons.fact_source import FactSource
from explorer.learning.lessons.scene import SETTINGS
from explorer.learning.lessons.template import Call, parts

Fact = Callable[..., str | int | float]
F = TypeVar("F", bound=Fact)

FACTS: dict[str, Fact] = {}
"""Each takes a `FactSource`, then the arguments written after its name."""

_FACT = "\ud800"
"""Holds a fact's place. No lesson file can contain it."""
_MARKED = re.compile(f"``([^`\n]+)``|`([^`\n]+)`|{_FACT}")


def fact(function: F) -> F:
    """Offer a function to lessons, under its name with hyphens."""
    name = function.__name__.strip("_").replace("_", "-")
    if FACTS.setdefault(name, function) is not function:
        raise ValueError(f"Two facts are named {name}.")
    return function


def check(call: Call) -> None:
    """Refuse a fact that does not exist or is given the wrong things."""
    if call.name not in FACTS:
        raise ExplorerError(f"There is no fact named {call.name}: use {', '.join(sorted(FACTS))}.")
    signature = inspect.signature(FACTS[call.name])
    try:
        given = signature.bind(None, *call.arguments).arguments
    except TypeError:
        wanted = " ".join(list(signature.parameters)[1:]).upper()
        raise ExplorerError(f"Write this fact as {{{call.name} {wanted}}}.") from None
    for name, value in list(given.items())[1:]:
        kind = signature.parameters[name].annotation
        values = value if isinstance(value, tuple) else (value,)
        if not all(isinstance(one, int | float if kind is float else kind) for one in values):
            raise ExplorerError(f"In {{{call.name}}}, {value!r} will not do as {name.upper()}.")
    kinds = {"with": str, "step": int, "corpus": str, **SETTINGS}
    for name, option in call.options.items():
        if type(option) is not kinds.get(name):
            raise ExplorerError(f"{name}={option} is no option: use with=, step= or a setting.")


def value(call: Call, setting: FactSource) -> str | int | float:
    """Options change the scene for this one fact. Another tokenizer is taken at its last step."""
    check(call)
    options, scene = dict(call.options), setting.scene
    if "corpus" in options:
        scene = replace(scene, corpus=str(options.pop("corpus")), settings={})
    if "with" in options:
        scene = replace(scene, tokenizer=str(options.pop("with")), workspace="encode", step=None)
    if "step" in options:
        scene = replace(scene, step=int(options.pop("step")), beat="merge")
    scene = replace(scene, settings={**scene.settings, **options})
    return FACTS[call.name](replace(setting, scene=scene), *call.arguments)


def written(found: str | float) -> str:
    if isinstance(found, str):
        return found
    if isinstance(found, int) or abs(found) >= 100:
        return f"{found:,.0f}"
    return f"{found:.1f}" if abs(found) >= 1 else f"{found:.2g}"


def fill(text: str, setting: FactSource) -> str:
    """A sentence, in which backticks mark a literal, and double ones a piece.

    Round a fact that gives pieces they change nothing. What a fact gives is never markup.
    """
    given = list(parts(text))
    found = iter([written(value(part, setting)) for part in given if isinstance(part, Call)])

    def marked(match: re.Match[str]) -> str:
        inside = re.sub(_FACT, lambda _: next(found, ""), match[1] or match[2] or _FACT)
        if match[0] == _FACT or plain(inside) != inside:
            return inside
        return piece(visible(inside)) if match[1] else literal(inside)

    return _MARKED.sub(marked, "".join(one if isinstance(one, str) else _FACT for one in given))
