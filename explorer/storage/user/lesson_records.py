"""How far the learner has got in each lesson. Nothing here ever stops a lesson."""

from dataclasses import dataclass
from pathlib import Path

from explorer.storage.folders import data_folder
from explorer.storage.user.store import JsonStore

FORMAT = "token-explorer-progress"
VERSION = 1


@dataclass(frozen=True)
class Record:
    """Steps count from 0."""

    at: int = 0
    seen: frozenset[int] = frozenset()
    right: frozenset[int] = frozenset()
    wrong: frozenset[int] = frozenset()


def records_path() -> Path:
    return data_folder() / "progress.json"


class LessonRecords:
    """With no `path`, or one that cannot be written, it lasts until exit.

    A change rereads the file and alters only its own lesson, so other windows' progress stays.
    """

    def __init__(self, path: Path | None) -> None:
        self._store = JsonStore(path, FORMAT, VERSION)
        self._unwritten: dict[str, Record] = {}

    def records(self) -> dict[str, Record]:
        found = self._stored() | self._unwritten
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
        lessons = {
            key: {
                "at": record.at,
                "seen": sorted(record.seen),
                "right": sorted(record.right),
                "wrong": sorted(record.wrong),
            }
            for key, record in self.records().items()
        }
        if self._store.write({"lessons": lessons}):
            self._unwritten = {}

    def _stored(self) -> dict[str, Record]:
        try:
            return {
                key: Record(
                    max(0, int(one["at"])),
                    frozenset(map(int, one["seen"])),
                    frozenset(map(int, one["right"])),
                    frozenset(map(int, one.get("wrong", ()))),
                )
                for key, one in self._store.read()["lessons"].items()
            }
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            return {}
