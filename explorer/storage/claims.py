"""Telling a file that a living process holds from one that a killed process left behind."""

import sys
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_SHARING_VIOLATION, _LOCK_VIOLATION = 32, 33


def claim(path: Path, first_bytes: bytes) -> BinaryIO:
    """A new file that is held until it is closed or its process ends, however that happens."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb", buffering=0)
    try:
        if sys.platform != "win32":  # There, to have it open is to hold it.
            fcntl.flock(file, fcntl.LOCK_EX)
        file.write(first_bytes)
    except OSError:
        file.close()
        path.unlink()
        raise
    return file


def is_abandoned(path: Path) -> bool:
    """Whether the process that claimed this file has let it go."""
    try:
        if not path.stat().st_size or is_open_elsewhere(path):  # Empty: about to be held.
            return False
        if sys.platform != "win32":
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def is_open_elsewhere(path: Path) -> bool:
    """Whether Windows refuses to move this file because a program has it open.

    Opening or replacing such a file gives only "access denied". Renaming it gives the cause.
    """
    try:
        path.rename(path)
    except OSError as error:
        return getattr(error, "winerror", None) in (_SHARING_VIOLATION, _LOCK_VIOLATION)
    return False
