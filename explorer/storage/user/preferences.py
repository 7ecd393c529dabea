"""What the app remembers between launches. Nothing here ever stops it from running."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from explorer.core.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.user.folders import config_folder

FORMAT = "token-explorer-preferences"
VERSION = 1
MOST_RECENT = 10

T = TypeVar("T")


def preferences_path() -> Path:
    return config_folder() / "preferences.json"


class Preferences:
    """Named JSON values. With no `path`, or one that cannot be written, they last until exit.

    A change rereads the file and alters only its own keys, so other windows' changes stay.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._unwritten: dict[str, Any] = {}

    def get(self, key: str, default: T) -> T:
        """The stored value, if it is of the default's type."""
        value = ((self._stored() or {}) | self._unwritten).get(key)
        if type(default) is float and type(value) is int and abs(value) < 2**53:
            value = float(value)
        return value if isinstance(value, type(default)) else default

    def update(self, **values: object) -> None:
        self._unwritten |= values
        stored = self._stored()
        if self._path is None or stored is None:
            return
        document = {"format": FORMAT, "version": VERSION} | stored | self._unwritten
        with suppress(OSError, ExplorerError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(document, indent=2).encode())
            self._unwritten = {}

    def recent_files(self) -> list[Path]:
        names: list[object] = self.get("recent", [])
        usable = [name for name in names if isinstance(name, str) and name and "\0" not in name]
        return [Path(name) for name in usable[:MOST_RECENT]]

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files()])
        self.update(recent=list(map(str, paths))[:MOST_RECENT])

    def _stored(self) -> dict[str, Any] | None:
        """Empty for a missing or damaged file; None for a newer one, which is left alone."""
        try:
            document = json.loads(self._path.read_bytes()) if self._path else None
        except (OSError, ValueError, RecursionError):
            return {}
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            return {}
        version = document.get("version")
        if isinstance(version, int) and version > VERSION:
            return None
        return document if version == VERSION else {}
