"""What a check is, and how it fails."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.ui.headless.scripted import ScriptedWindow


class Check(NamedTuple):
    """`run` fails by raising. `standalone_only` is for what only the standalone app carries."""

    name: str
    run: Callable[[ScriptedWindow], None]
    standalone_only: bool = False


class CheckFailedError(Exception):
    pass


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise CheckFailedError(f"found {found!r}, expected {wanted!r}")
