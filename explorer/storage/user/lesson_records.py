"""How far the learner has got in each lesson. Nothing here ever stops a lesson."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explorer.core.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.user.folders import data_folder

FORMAT = "token-explorer-progress"
VERSION = 1


@dataclass(frozen=True)
class Record:
    """Steps count from 0."""

    at: int = 0
    seen: frozenset[int] = frozenset()
    right: frozenset[int] = frozenset()


def records_path() -> Path:
    return data_folder() / "progress.json"


class LessonRecords:
    """With no `path`, or one that cannot be written, it lasts until exit.

    A change rereads the file and alters only its own lesson, so other windows' progress stays.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._unwritten: dict[str, Record] = {}

    def records(self) -> dict[str, Record]:
        found = (self._stored() or {}) | self._unwritten
        return {key: record for key, record in found.items() if record != Record()}

    def get(self, key: str) -> Record:
        return self.records().get(key, Record())

    def set(self, key: str, record: Record) -> None:
        self._unwritten[key] = record
        self._write()

    def reset(self) -> None:
        self._unwritten = dict.fromkeys(self.records(), Record())
        self._write()

    def _write(self) -> None:
        if self._path is None or self._stored() is None:
            return
        lessons = {
            key: {"at": record.at, "seen": sorted(record.seen), "right": sorted(record.right)}
            for key, record in self.records().items()
        }
        document = {"format": FORMAT, "version": VERSION, "lessons": lessons}
        with suppress(OSError, ExplorerError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(document).encode())
            self._unwritten = {}

    def _stored(self) -> dict[str, Record] | None:
        """Empty for a missing or damaged file; None for a newer one, which is left alone."""
        try:
            document = json.loads(self._path.read_bytes()) if self._path else {}
            if document["format"] != FORMAT:
                return {}
            if document["version"] > VERSION:
                return None
            return {
                key: Record(
                    max(0, int(one["at"])),
                    frozenset(map(int, one["seen"])),
                    frozenset(map(int, one["right"])),
                )
                for key, one in document["lessons"].items()
            }
        except (
            OSError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            return {}
