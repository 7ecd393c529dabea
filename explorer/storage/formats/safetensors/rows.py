"""A tensor as a matrix whose rows stay on the disk until they are used."""

import os
from collections.abc import Callable
from io import FileIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened
from explorer.storage.formats.safetensors.header import Tensor
from explorer.storage.reading import unreadable

_DTYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_WIDTHS = range(2, 65_537)
_VALUES_CHECKED = 2_000_000


class StoredRows:
    """The first `rows` rows of a tensor. The file is open only during a read, and never mapped:
    Windows cannot replace a mapped file, and a search would leave all of it in memory.

    If the file has been written since, `recheck` raises `ExplorerError` unless it is as it was.
    """

    def __init__(
        self, tensor: Tensor, rows: int | None = None, recheck: Callable[[], object] | None = None
    ) -> None:
        require_table(tensor)
        self._tensor, self._recheck = tensor, recheck
        self._stamp: tuple[int, int] | None = None
        self.shape = rows or tensor.shape[0], tensor.shape[1]
        # Of a large table only a sample, so that it still opens at once.
        if not np.isfinite(self[:: 1 + len(self) * self.shape[1] // _VALUES_CHECKED]).all():
            raise ExplorerError(
                f"{_named(tensor)} holds values that are not finite numbers; "
                "use another copy of the model."
            )

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice | NDArray[np.int64]) -> NDArray[Any]:
        ids = np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else rows
        stored = np.empty((ids.size, self.shape[1]), _DTYPES[self._tensor.dtype])
        try:
            with FileIO(self._tensor.path) as file:
                self._require_same(file)
                self._fill(stored, ids.ravel(), file)
        except OSError as error:
            raise unreadable(self._tensor.path, error) from error
        if self._tensor.dtype == "BF16":  # NumPy lacks it. It is the upper half of a float32.
            stored = (stored.astype(np.uint32) << np.uint32(16)).view(np.float32)
        return stored.reshape(*ids.shape, self.shape[1])

    def _fill(self, stored: NDArray[Any], ids: NDArray[np.int64], file: FileIO) -> None:
        """One read for each run of ids that follow one another."""
        row_bytes = stored.itemsize * self.shape[1]
        starts = np.flatnonzero(np.diff(ids, prepend=-2) != 1).tolist()
        for start, end in zip(starts, [*starts[1:], len(ids)], strict=False):
            file.seek(self._tensor.start + ids.item(start) * row_bytes)
            room = stored[start:end].data.cast("B")
            while room.nbytes:
                if not (count := file.readinto(room)):
                    raise self._changed()
                room = room[count:]

    def _require_same(self, file: FileIO) -> None:
        facts = os.fstat(file.fileno())
        stamp = facts.st_size, facts.st_mtime_ns
        if self._stamp not in (None, stamp):
            if self._recheck is None:
                raise self._changed()
            self._recheck()
        self._stamp = stamp

    def _changed(self) -> ExplorerError:
        name = self._tensor.path.name
        return ExplorerError(f"{name} has changed since it was opened; open its folder again.")


def require_table(tensor: Tensor) -> None:
    if tensor.dtype not in _DTYPES:
        raise ExplorerError(
            f"{_named(tensor)} is stored as {shortened(tensor.dtype)}; "
            "use a copy of the model in float32, float16 or bfloat16."
        )
    if len(tensor.shape) != 2 or not tensor.shape[0] or tensor.shape[1] not in _WIDTHS:
        raise ExplorerError(
            f"{_named(tensor)} has the shape {list(tensor.shape)}, which is not a table of "
            "vectors; choose another model."
        )


def _named(tensor: Tensor) -> str:
    return f"{shortened(tensor.name, 60)} in {tensor.path.name}"
