"""What a user can choose about reading, what they see before it, and what they may be asked."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from explorer.core.errors import ExplorerError


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to detection. `counts` says whether files are word-count tables."""

    encoding: str | None = None
    column: str | None = None
    counts: bool | None = None
    replace_bad_bytes: bool = False


DETECT = ReadOptions()


class ChoiceNeededError(ExplorerError):
    """Reading stopped for a choice. `cause` is the message without the command line's way out."""

    def __init__(self, cause: str, way_out: str) -> None:
        super().__init__(f"{cause}; {way_out}.")
        self.cause = cause


class EncodingUnsureError(ChoiceNeededError):
    """`ReadOptions.encoding` settles it."""


class ColumnUnsureError(ChoiceNeededError):
    """`ReadOptions.column` settles it."""


class BadBytesError(ChoiceNeededError):
    """`ReadOptions.replace_bad_bytes` or another encoding settles it. `cause` names the line."""


class Skipped(NamedTuple):
    """A file in a folder that is left out. `reason` is a sentence that names the file."""

    path: Path
    reason: str


class EncodingChoice(NamedTuple):
    """`name` is for `ReadOptions.encoding`; `label` is for people."""

    name: str
    label: str


@dataclass(frozen=True)
class Preview:
    """The head of the file `path`, as it will be read, and the extent of the whole corpus.

    Of several files, `path` is the first that needs a choice, or else the first.
    """

    path: Path | None = None
    lines: tuple[str, ...] = ()
    kind: str = ""  # In words, such as "CSV table, gzipped".
    encoding: str | None = None  # One of `encodings`; None for .docx and .pdf.
    encoding_sure: bool = True
    encodings: tuple[EncodingChoice, ...] = ()  # The likeliest first.
    columns: tuple[str, ...] = ()
    column: str | None = None
    column_sure: bool = True
    is_counts: bool = False
    size: int = 0  # Bytes on disk, of all files.
    files: int = 0
    skipped: tuple[Skipped, ...] = ()
    error: ExplorerError | None = None  # What `read_corpus` would raise.

    @property
    def problem(self) -> str | None:
        """Why reading would stop, as a sentence that names no command-line option."""
        if isinstance(self.error, ChoiceNeededError):
            return f"{self.error.cause}."
        return None if self.error is None else str(self.error)
