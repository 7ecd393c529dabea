"""Writing an animation of flat colours and text as a small GIF."""

import io
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from explorer.core.progress import report

_EXACT_COLORS, _BLENDED_COLORS = 96, 159
"""One of GIF's 256 stays free, to mark the pixels that a frame leaves as they were."""
_SAMPLED_FRAMES = 16
_COLORS_AT_ONCE = 2_048


class GifFrame(NamedTuple):
    packed: bytes
    milliseconds: int

    @staticmethod
    def of(rgbx: bytes, milliseconds: int) -> "GifFrame":
        """Four bytes a pixel. Packed, hundreds of frames take a few megabytes."""
        return GifFrame(zlib.compress(rgbx, 1), milliseconds)

    def colors(self) -> NDArray[np.uint32]:
        pixels = np.frombuffer(zlib.decompress(self.packed), "<u4")
        return np.asarray(pixels & np.uint32(0xFFFFFF), np.uint32)


def gif_bytes(frames: Sequence[GifFrame], size: tuple[int, int]) -> bytes:
    """The frames share one palette and are not dithered, so what stands still costs nothing."""
    images, file = _indexed(frames, size, _palette(frames)), io.BytesIO()
    durations = [frame.milliseconds for frame in frames]
    next(images).save(
        file, "GIF", save_all=True, append_images=images, duration=durations, loop=0, optimize=True
    )
    return file.getvalue()


def _channels(colors: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def _palette(frames: Sequence[GifFrame]) -> NDArray[np.uint8]:
    """The commonest colours exactly, and a spread of the rest for the edges of letters."""
    report("Choosing colours")
    longest = sorted(frames, key=lambda frame: -frame.milliseconds)
    still = [frame for frame in longest if 2 * frame.milliseconds >= longest[0].milliseconds]
    sample = still[:: len(still) // _SAMPLED_FRAMES + 1]
    pixels = np.concatenate([frame.colors()[::3] for frame in sample])
    colors, counts = np.unique(pixels, return_counts=True)
    exact = _channels(colors[np.argsort(-counts)[:_EXACT_COLORS]])
    spread = Image.frombytes("RGB", (len(colors), 1), _channels(colors).tobytes())
    blended = np.array(spread.quantize(_BLENDED_COLORS).getpalette(), np.uint8).reshape(-1, 3)
    return np.unique(np.concatenate([exact, blended[:_BLENDED_COLORS]]), axis=0)


def _indexed(
    frames: Sequence[GifFrame], size: tuple[int, int], palette: NDArray[np.uint8]
) -> Iterator[Image.Image]:
    """Pillow's own look-up rounds colours, which would turn a white card grey."""
    nearest = np.full(1 << 24, -1, np.int16)
    for number, frame in enumerate(frames):
        report("Writing the GIF", number, len(frames))
        colors = frame.colors()
        unseen = np.unique(colors[nearest[colors] < 0])
        for start in range(0, len(unseen), _COLORS_AT_ONCE):
            some = unseen[start : start + _COLORS_AT_ONCE]
            offsets = _channels(some).astype(np.int32)[:, None] - palette
            nearest[some] = (offsets**2).sum(axis=2).argmin(axis=1)
        image = Image.frombytes("P", size, nearest[colors].astype(np.uint8).tobytes())
        image.putpalette(palette.tobytes())
        yield image
