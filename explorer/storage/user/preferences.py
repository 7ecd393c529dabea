"""What the app remembers between launches. Nothing here ever stops it from running."""

from pathlib import Path
from typing import Any, TypeVar

from explorer.storage.folders import config_folder
from explorer.storage.user.store import JsonStore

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
        self._store = JsonStore(path, FORMAT, VERSION, indent=2)
        self._unwritten: dict[str, Any] = {}

    def get(self, key: str, default: T) -> T:
        """The stored value, if it is of the default's type."""
        value = (self._store.read() | self._unwritten).get(key)
        if type(default) is float and type(value) is int and abs(value) < 2**53:
            value = float(value)
        return value if isinstance(value, type(default)) else default

    def update(self, **values: object) -> None:
        self._unwritten |= values
        if self._store.write(self._store.read() | self._unwritten):
            self._unwritten = {}

    def recent_files(self) -> list[Path]:
        names: list[object] = self.get("recent", [])
        usable = [name for name in names if isinstance(name, str) and name and "\0" not in name]
        return [Path(name) for name in usable[:MOST_RECENT]]

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files()])
        self.update(recent=list(map(str, paths))[:MOST_RECENT])
