"""Writing a file so that it is either wholly new or wholly as it was."""

import contextlib
import errno
import os
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from explorer.core.errors import ExplorerError
from explorer.storage.claims import is_open_elsewhere
from explorer.storage.scratch import scratch_in

_ADVICE = {
    errno.ENOSPC: "the disk is full; free some space or save elsewhere",
    errno.EDQUOT: "your disk quota is used up; free some space or save elsewhere",
    errno.EROFS: "the disk is read-only; save elsewhere",
    errno.EACCES: "it or its folder is read-only; save elsewhere",
    errno.EPERM: "it or its folder is read-only; save elsewhere",
    errno.EBUSY: "another program, such as Excel, has it open; close it there or save elsewhere",
    errno.ENOENT: "its folder does not exist; create it or save elsewhere",
    errno.EISDIR: "it is a folder; give a file name",
}


def write_atomically(path: Path, content: bytes) -> None:
    """Write beside `path`, then take its place. On failure an earlier file is intact."""
    try:
        if _is_stream(path):
            path.write_bytes(content)
        else:
            _replace(_writable_target(path), content)
    except OSError as error:
        raise _cannot_save(path, error) from error


def require_writable(path: Path, keep: Iterable[Path] = ()) -> None:
    """Refuse, before any long work, a path that cannot be saved to or is one of those to `keep`."""
    try:
        if path.is_file() and any(kept.exists() and kept.samefile(path) for kept in keep):
            raise ExplorerError(f"Saving to {path} would replace the corpus; give another name.")
        if not _is_stream(path):
            _writable_target(path)
    except OSError as error:
        raise _cannot_save(path, error) from error


def _is_stream(path: Path) -> bool:
    """Pipes and devices, such as /dev/stdout, must be written to and never replaced."""
    return path.is_fifo() or path.is_char_device()


def _writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))  # A link stays a link.
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        if stat.S_ISDIR(target.stat().st_mode):  # From Python 3.14, is_dir hides every error.
            raise OSError(errno.EISDIR, "")
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "")
    if not all(os.access(place, os.W_OK) for place in (target.parent, target) if place.exists()):
        raise OSError(errno.EACCES, "")
    if is_open_elsewhere(target):
        raise OSError(errno.EBUSY, "")
    return target


def _replace(target: Path, content: bytes) -> None:
    with scratch_in(target.parent) as draft:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # No earlier file, or a disk without permissions.
            shutil.copymode(target, draft)
        draft.replace(target)


def _cannot_save(path: Path, error: OSError) -> ExplorerError:
    code = error.errno or 0
    if code == errno.EACCES and is_open_elsewhere(path):  # Since the save began.
        code = errno.EBUSY
    advice = _ADVICE.get(code, f"{(error.strerror or 'it failed').lower()}; save elsewhere")
    return ExplorerError(f"Cannot save {path}: {advice}.")
