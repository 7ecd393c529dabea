"""Whether work may be spread over other processes."""

import os

_MOST_WORKERS = 8

_workers = 0


def allow_worker_processes() -> None:
    """For a program whose main module is safe to import again, as a new process does.

    A notebook or a plain script is not, so the library works in one process.
    """
    global _workers  # noqa: PLW0603
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    _workers = min(cores or 1, _MOST_WORKERS)


def allowed_workers() -> int:
    return _workers
