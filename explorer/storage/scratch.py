"""Names for files and folders in the making, which not even a kill leaves behind for good.

While one is in use, a claimed note in the cache says which folder it is in.
"""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from explorer.storage.claims import claim, is_abandoned
from explorer.storage.folders import cache_folder

_ANY_KEY = "[0-9a-f]" * 16
_FORGOTTEN_SECONDS = 24 * 3_600


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A path that is free now. Whatever is there at the end is removed."""
    remove_abandoned()
    _remove_forgotten(folder)
    note = _notes_folder() / secrets.token_hex(8)
    scratch = _scratch(folder, note.name)
    with ExitStack() as stack:
        stack.callback(_remove, note)
        with suppress(OSError):  # A cache that cannot be written to must not stop a save.
            stack.enter_context(claim(note, os.fsencode(folder.absolute())))
        stack.callback(_remove, scratch)
        yield scratch


def remove_abandoned() -> None:
    """Clear up after every process that was killed while it wrote."""
    with suppress(OSError):
        for note in filter(is_abandoned, _notes_folder().glob(_ANY_KEY)):
            with suppress(OSError, ValueError):
                scratch = _scratch(Path(os.fsdecode(note.read_bytes())), note.name)
                _remove(scratch)
                # The note waits for a stick that has been pulled out.
                if scratch.parent.is_dir() and not scratch.exists():
                    note.unlink()


def _remove_forgotten(folder: Path) -> None:
    """Those that have no note here, such as another computer's, are known by their age."""
    with suppress(OSError):
        for left in folder.glob(f".{_ANY_KEY}.tmp"):
            if time.time() - left.stat().st_mtime > _FORGOTTEN_SECONDS:
                _remove(left)


def _notes_folder() -> Path:
    return cache_folder() / "writing"


def _scratch(folder: Path, key: str) -> Path:
    return folder / f".{key}.tmp"


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
