"""The log of faults, and the trace that a native crash leaves for it."""

import faulthandler
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from explorer.storage.claims import claim, is_abandoned
from explorer.storage.folders import log_folder
from explorer.version import __version__

_LARGEST_LOG = 1_000_000


def append_to_log(details: str) -> Path | None:
    """Returns the log, or None if it cannot be written."""
    path, entry = log_folder() / "errors.log", f"{_stamp()}\n{details}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(entry)
    except OSError:
        if sys.stderr is not None:
            sys.stderr.write(entry)
        return None
    return path


def trace_crashes() -> Callable[[], None]:
    """Have a native crash write every thread's stack to a file of this process's own.

    Returns what to call at a proper end, which removes that file.
    """
    path = log_folder() / f"run-{secrets.token_hex(8)}.log"
    try:
        file = claim(path, f"The run that began at {_stamp()}\n".encode())
    except OSError:
        return lambda: None
    faulthandler.enable(file)

    def end() -> None:
        faulthandler.disable()
        with suppress(OSError):
            file.truncate(0)  # Windows reports exceptions that were survived, too.
            file.close()
            path.unlink()

    return end


def collect_crashes() -> Path | None:
    """Move the traces of ended runs into the log. Returns where they are, if any run crashed."""
    found = None
    with suppress(OSError):
        for path in filter(is_abandoned, log_folder().glob("run-*.log")):
            heading, _, trace = path.read_text("utf-8", "replace").partition("\n")
            # A kill leaves no trace.
            if trace and (found := append_to_log(f"{heading} crashed:\n{trace}")) is None:
                return path
            path.unlink()
    return found


def _stamp() -> str:
    return f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S} version {__version__}"
