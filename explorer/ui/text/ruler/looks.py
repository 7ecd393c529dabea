"""The sizes at which the ruler can be drawn. It takes the first at which its text fits."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property

from PySide6.QtGui import QFont

from explorer.ui.text.ruler.columns import Lane
from explorer.ui.theme.theme import theme

# Heights and font sizes at scale 1.
_RULED = {
    Lane.CHARACTERS: (32, 19),
    Lane.BYTES: (24, 13),
    Lane.TOKENS: (40, 18),
    Lane.IDS: (22, 13),
}
_TILED = {Lane.TOKENS: (76, 34), Lane.IDS: (60, 28)}
_SMALLEST_FONT = 11
NAME_SIZE, CAPTION_SIZE, CAPTION_HEIGHT = 13, 15, 28

_USUAL_SCALES = 1.3, 1.15, 1.0, 0.85, 0.72
_STAGED_SCALES = 2.0, 1.7, 1.45, *_USUAL_SCALES
_TILE_SCALES = 1.3, 1.15, 1.0, 0.88, 0.76, 0.66, 0.56, 0.48
_USUAL_TILE_SCALE = 0.56
_WRAPPED_SHARE = 0.55
"""One line of tiles is preferred to several, unless they would be nearly twice its size."""
_SMALL_TILES, _SMALL_SHARE = 0.8, 0.72
"""A line of smaller tiles than this gives way sooner."""


@dataclass(frozen=True, eq=False)
class RulerLook:
    """Each is made once, so that it is quick to compare."""

    lanes: tuple[Lane, ...]
    scale: float = 1
    tiled: bool = False
    """Tiles as wide as their labels, in place of a column for each byte."""
    captioned: bool = False
    one_line: bool = False
    """With a caption over the ids too, which only a text of one line has room for."""
    zoom: float = 1

    def px(self, size: float) -> int:
        return max(1, round(size * self.scale * self.zoom))

    def font(self, lane: Lane) -> QFont:
        return theme().mono(max(self._sizes[lane][1] * self.scale, _SMALLEST_FONT))

    @property
    def editor_size(self) -> int:
        """Of the type that goes with this look on a stage."""
        return max(16, min(round(self.scale * (34 if self.tiled else 24)), 44))

    @cached_property
    def left(self) -> int:
        """The room for the names of the lanes."""
        if self.captioned and (self.one_line or len(self.lanes) == 1):
            return 0
        return round(max(theme().text_width(lane.value, NAME_SIZE) for lane in self.lanes)) + (
            theme().px(12)
        )

    @property
    def head(self) -> int:
        return theme().px(CAPTION_HEIGHT) if self.captioned else 0

    @property
    def tile_gap(self) -> int:
        return self.px(10) if self.tiled else theme().px(2)

    @property
    def line_gap(self) -> int:
        return self.px(22 if self.tiled and len(self.lanes) > 1 else 14)

    @cached_property
    def rows(self) -> dict[Lane, tuple[int, int]]:
        """The top and the height of each lane, within a line."""
        rows, top = {}, 0
        for lane in self.lanes:
            if top and self.tiled:
                top += self.px(62) + theme().px(CAPTION_HEIGHT) if self.one_line else self.px(16)
            rows[lane] = top, self.px(self._sizes[lane][0])
            top += rows[lane][1]
        return rows

    @cached_property
    def pitch(self) -> int:
        return sum(self.rows[self.lanes[-1]]) + self.line_gap

    def height_of(self, lines: int) -> int:
        return self.head + lines * self.pitch - self.line_gap

    def lines_in(self, height: int) -> int:
        lines = (height - self.head + self.line_gap) // self.pitch
        return min(lines, 1) if self.one_line else lines

    @property
    def _sizes(self) -> dict[Lane, tuple[int, int]]:
        return _TILED if self.tiled else _RULED


@dataclass(frozen=True)
class RulerStyle:
    """What an owner chooses: the lanes, and whether they stand alone on a stage."""

    lanes: tuple[Lane, ...] = tuple(Lane)
    staged: bool = False

    @staticmethod
    def of_parts(parts: Collection[str]) -> "RulerStyle | None":
        lanes = tuple(lane for lane in Lane if "ruler" in parts or lane.value in parts)
        return RulerStyle(lanes, staged=True) if lanes else None

    @property
    def tiled(self) -> bool:
        return self.staged and set(self.lanes) <= set(_TILED)

    def looks(self) -> list[RulerLook]:
        """From the best to the smallest."""
        return _looks(self, theme().zoom)

    def usual(self) -> RulerLook:
        """The look that the ruler asks room for, and in which a long text scrolls."""
        scale = _USUAL_TILE_SCALE if self.tiled else 1
        return next(look for look in self.looks() if look.scale == scale and not look.one_line)


@cache
def _looks(style: RulerStyle, zoom: float) -> list[RulerLook]:
    lanes = style.lanes
    if not style.tiled:
        scales = _STAGED_SCALES if style.staged else _USUAL_SCALES
        return [RulerLook(lanes, scale, zoom=zoom) for scale in scales]
    looks = [
        RulerLook(lanes, scale, tiled=True, captioned=True, one_line=one_line, zoom=zoom)
        for scale in _TILE_SCALES
        for one_line in (True, False)
    ]

    def worth(look: RulerLook) -> float:
        if not look.one_line:
            return look.scale * _WRAPPED_SHARE
        return look.scale * (_SMALL_SHARE if look.scale < _SMALL_TILES and len(lanes) == 1 else 1)

    looks.sort(key=worth, reverse=True)
    return looks + [RulerLook(lanes, scale, tiled=True, zoom=zoom) for scale in _TILE_SCALES[-3:]]
