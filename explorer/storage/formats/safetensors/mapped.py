"""A tensor as a matrix whose rows are read from the disk only when they are used."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.analysis.embed.tables import Matrix, Vectors
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened
from explorer.storage.formats.safetensors.header import Tensor
from explorer.storage.reading import unreadable

_DTYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_WIDTHS = range(2, 65_537)
_VALUES_CHECKED = 2_000_000


class _BrainFloats:
    """NumPy has no bfloat16, which is the upper half of a float32."""

    def __init__(self, halves: NDArray[Any]) -> None:
        self._halves, self.shape = halves, halves.shape

    def __len__(self) -> int:
        return len(self._halves)

    def __getitem__(self, rows: slice | NDArray[np.int64]) -> Vectors:
        return (self._halves[rows].astype(np.uint32) << np.uint32(16)).view(np.float32)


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


def map_table(tensor: Tensor, rows: int | None = None, *, in_memory: bool = False) -> Matrix:
    """Its first `rows` rows. Unless they are `in_memory`, the file stays open while they live."""
    require_table(tensor)
    try:
        mapped = np.memmap(tensor.path, _DTYPES[tensor.dtype], "r", tensor.start, tensor.shape)
    except OSError as error:
        raise unreadable(tensor.path, error) from error
    stored = np.array(mapped[:rows]) if in_memory else np.asarray(mapped)[:rows]
    matrix: Matrix = _BrainFloats(stored) if tensor.dtype == "BF16" else stored
    # Of a large table only a sample, so that it still opens at once.
    if not np.isfinite(matrix[:: 1 + stored.size // _VALUES_CHECKED]).all():
        raise ExplorerError(
            f"{_named(tensor)} holds values that are not finite numbers; "
            "use another copy of the model."
        )
    return matrix


def _named(tensor: Tensor) -> str:
    return f"{shortened(tensor.name, 60)} in {tensor.path.name}"
