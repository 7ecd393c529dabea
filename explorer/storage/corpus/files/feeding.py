"""Streams every file of a corpus into a word counter."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from explorer.core.corpus.counting import WordCounter
from explorer.core.errors import ExplorerError
from explorer.core.progress import report
from explorer.storage.corpus.files.choices import ChoiceNeededError, ColumnUnsureError, ReadOptions
from explorer.storage.corpus.files.contents import Contents, Piece
from explorer.storage.corpus.files.listing import ListedFile, Listing

# Counting cannot be undone, so this much of a file is read before any of it is counted.
_HELD_CHARACTERS = 4_000_000
_ENTRY_CHARACTERS = 50


def feed(
    counter: WordCounter,
    paths: Sequence[Path],
    options: ReadOptions,
    notify: Callable[[str], object],
) -> list[Contents]:
    """Returns the files that were read; the others are named to `notify`."""
    listing = Listing(paths)
    for skipped in listing.skipped:
        notify(f"Skipped: {skipped.reason}")
    read: list[Contents] = []
    errors: list[ExplorerError] = []
    done = 0
    for file in listing.files:
        with closing(Contents(file, options, alone=len(listing.files) == 1)) as contents:
            pieces = _pieces(contents, done, listing.size)
            done += file.size
            try:
                held = _first(pieces) if file.in_folder else []
            except ExplorerError as error:
                if not may_skip(file, error):
                    raise
                errors.append(error)
                notify(f"Skipped: {error}")
                continue
            _count(counter, chain(held, pieces))
        for note in contents.notes:
            notify(note)
        if read:
            contents.table_text = None
        read.append(contents)
    if not read:
        raise nothing_to_read(paths, errors)
    return read


def may_skip(file: ListedFile, error: ExplorerError) -> bool:
    """A doubt about encoding stops a folder too. A stray package.json should not."""
    return file.in_folder and (
        isinstance(error, ColumnUnsureError) or not isinstance(error, ChoiceNeededError)
    )


def nothing_to_read(paths: Sequence[Path], errors: list[ExplorerError]) -> ExplorerError:
    fixable = (error for error in errors if isinstance(error, ChoiceNeededError))
    return next(fixable, None) or ExplorerError(
        f"{paths[0].resolve().name} holds no text file that can be read; choose another folder."
    )


def _pieces(contents: Contents, done: int, total: int) -> Iterator[Piece]:
    position = -1
    try:
        contents.examine()
        for piece in contents.pieces:
            if contents.problem:
                break
            if position != contents.unpacker.position:
                position = contents.unpacker.position
                report("Reading", min(done + position, total), total)
            yield piece
    except ExplorerError:
        # A wrong encoding or column is the likelier cause of whatever went wrong after it.
        if not contents.problem:
            raise
    if contents.problem:
        raise contents.problem


def _first(pieces: Iterator[Piece]) -> list[Piece]:
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        size += len(piece) if isinstance(piece, str) else _ENTRY_CHARACTERS
        if size > _HELD_CHARACTERS:
            break
    return held


def _count(counter: WordCounter, pieces: Iterator[Piece]) -> None:
    for piece in pieces:
        if isinstance(piece, str):
            counter.feed(piece)
        else:
            counter.add(*piece)
    counter.end_text()
