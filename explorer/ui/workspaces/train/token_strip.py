"""The typed text as one line of large tokens, for a room to read."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.core.text.labels import plural
from explorer.state.live_encoding import LiveEncoding
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.widgets.tiles.run import Tile
from explorer.ui.widgets.while_shown import WhileShown
from explorer.ui.workspaces.train.pose import model_tile

_MOST_TILES = 80
_FONT_SIZES = range(19, 11, -1)


class TileLine(QWidget):
    """Tiles shrink to fit; those that still do not are left out, behind an ellipsis."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self.spaced: set[int] = set()
        """The places of the tiles that follow a space which is in no token."""

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(60), theme().px(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme()
        room = self.width() - look.px(16)
        for size in _FONT_SIZES:
            font = look.mono(size)
            boxes = self._boxes(font)
            if not boxes or boxes[-1].right() <= room:
                break
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tile, box in zip(self.tiles, boxes, strict=True):
                if box.right() > room:
                    painter.setFont(font)
                    painter.setPen(QColor(look.colors.muted))
                    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "…")
                    break
                tile.paint(painter, box, font)

    def _boxes(self, font: QFont) -> list[QRectF]:
        boxes, left = [], 0
        for place, tile in enumerate(self.tiles):
            left += font.pixelSize() * (place in self.spaced)
            boxes.append(QRectF(left, 0, tile.width(font), self.height()))
            left += tile.width(font) + theme().px(3)
        return boxes


class TokenStrip(Card):
    def __init__(self, text: LiveEncoding) -> None:
        super().__init__()
        self._text = text
        self.setAccessibleName("Tokens of your text")
        self.line = TileLine()
        self.count = PlainLabel("", "strong")
        self.body.addLayout(row(PlainLabel("Your text", "muted"), (self.line, 1), self.count))
        WhileShown(self, self._refresh, text.changed)

    def _refresh(self) -> None:
        encoding, model = self._text.encoding, self._text.tokenizer.model
        shown = range(min(len(encoding), _MOST_TILES))
        self.line.tiles = [model_tile(model, encoding[index].id) for index in shown]
        self.line.spaced = set(filter(encoding.follows_gap, shown))
        self.line.update()
        self.count.setText(plural(len(encoding), "token"))
        self.setAccessibleDescription(" ".join(tile.label for tile in self.line.tiles))
