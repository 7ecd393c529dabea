"""The position schemes that are computed rather than learned. See docs/embed.md."""

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import ExplorerError

BASE = 10_000.0


def frequencies(width: int, base: float = BASE) -> NDArray[np.float64]:
    """The radians that each pair of dimensions turns per position: base^(-2i/width)."""
    if width < 1:
        raise ExplorerError("A vector needs at least one dimension; choose a larger width.")
    return np.asarray(base ** (-np.arange(0, width, 2, dtype=np.float64) / width))


def sinusoidal(length: int, width: int) -> NDArray[np.float32]:
    """One row per position: sines in the even dimensions, cosines in the odd ones."""
    angles = np.outer(np.arange(length), frequencies(width))
    table = np.empty((length, width), dtype=np.float32)
    table[:, 0::2] = np.sin(angles)
    table[:, 1::2] = np.cos(angles[:, : width // 2])
    return table


def wavelengths(width: int) -> NDArray[np.float64]:
    """The positions that each pair of dimensions takes for one full turn."""
    return 2 * np.pi / frequencies(width)


def similarity_to(table: NDArray[np.floating], position: int) -> NDArray[np.float64]:
    """The cosine of every row with one of them; 0 where a row has no direction."""
    rows = table.astype(np.float64)
    lengths = np.linalg.norm(rows, axis=1)
    scale = lengths * lengths[position]
    return np.asarray(rows @ rows[position] / np.where(scale > 0, scale, 1))


def rotated(vector: NDArray[np.float64], position: int) -> NDArray[np.float64]:
    """RoPE: dimensions 2i and 2i + 1 are a point, turned by position × frequency i."""
    if len(vector) % 2:
        raise ExplorerError("RoPE turns dimensions in pairs; choose an even width.")
    points = (vector[0::2] + 1j * vector[1::2]) * np.exp(1j * position * frequencies(len(vector)))
    return np.column_stack([points.real, points.imag]).ravel()


def alibi_slopes(heads: int) -> NDArray[np.float64]:
    """2^(-8h/n) for head h of n, where n is a power of two.

    Heads beyond the last power of two take the slopes that lie between those, steepest first.
    """
    if heads < 1:
        raise ExplorerError("ALiBi needs at least one head.")
    whole = 1 << (heads.bit_length() - 1)
    places = np.concatenate([np.arange(whole) + 1, np.arange(heads - whole) + 0.5])
    return np.asarray(2.0 ** (-8 * places / whole))


def alibi_bias(slope: float, length: int) -> NDArray[np.float64]:
    """A row for each query and a column for each key. Later keys are masked: minus infinity."""
    ahead = np.arange(length) - np.arange(length)[:, None]
    return np.where(ahead <= 0, slope * ahead, -np.inf)
