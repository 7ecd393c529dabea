"""What an exporter is given, and what it gives back."""

from typing import NamedTuple

from explorer.core.algorithms import EncodesBy
from explorer.core.errors import ExplorerError
from explorer.core.run import Run
from explorer.core.settings import Settings
from explorer.core.tokenizer import Tokenizer
from explorer.core.trace import Trace


class Exportable(NamedTuple):
    """A tokenizer at the step to export. One that was trained here comes with its trace."""

    tokenizer: Tokenizer
    trace: Run | None

    @property
    def settings(self) -> Settings:
        if self.trace is None:
            raise ExplorerError(
                f"{self.tokenizer.name} was not trained here: use its own files, or export CSV."
            )
        return self.trace.settings

    @property
    def merges(self) -> list[tuple[int, int]]:
        """For the formats that are a list of BPE's merges."""
        algorithm = self.settings.algorithm
        if not isinstance(self.trace, Trace) or algorithm.encodes_by is not EncodesBy.MERGE_ORDER:
            raise ExplorerError(
                f"This format holds only BPE: export {algorithm.title} as tokenizer.json."
            )
        return self.trace.script()[: self.tokenizer.step]


class Export(NamedTuple):
    content: bytes
    note: str = ""
    """What the other tool must be told, because the file cannot say it."""


def require_distinct(spellings: list[str], format_name: str) -> None:
    """Other tools know a piece only by its spelling, with the marker written out."""
    seen: set[str] = set()
    for spelling in spellings:
        if spelling in seen:
            raise ExplorerError(
                f"{format_name} cannot hold this tokenizer: two of its pieces are both written "
                f"{spelling}. Take that text out of the corpus, train BPE on bytes, or export CSV."
            )
        seen.add(spelling)
