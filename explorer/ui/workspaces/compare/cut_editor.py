"""An editor that shows where a window cuts its text off: a bar there, and the rest faded."""

from functools import reduce

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent

from explorer.analysis.compare.cost import WindowCut, cut_off
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.rows import Row
from explorer.ui.text.token_editor import TokenEditor
from explorer.ui.theme.theme import theme

_VEIL = 0.62


class CutEditor(TokenEditor):
    cut_point: WindowCut | None = None
    _lost: list[tuple[Row, int]]
    """The rows last drawn that reach past the cut, with the cut as a byte of each."""

    def show_cut(self, encoding: Encoding, tokenizer: Tokenizer, window: int | None) -> None:
        self.cut_point = None if window is None else cut_off(encoding, window)
        self.show_tokens(encoding, tokenizer)

    def scroll_to_cut(self) -> None:
        if self.cut_point is not None:
            place = min(self.cut_point.characters, len(self.text()))
            self.select_span(place, place)
            self.centerCursor()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def row_marked(self, encoding: Encoding, row: Row, start: int) -> None:
        if self.cut_point is not None:
            # A character that is kept in part counts as lost, so the bar never runs through it.
            to_byte = encoding.offsets.char_to_byte
            byte = to_byte(self.cut_point.characters) - to_byte(start)
            if byte < row.offsets.byte_count:
                self._lost.append((row, byte))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._lost = []
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            self._paint_cut(painter)

    def paint_pictured(self, painter: QPainter, rows: list[Row], font: QFont) -> None:
        self._lost = []
        super().paint_pictured(painter, rows, font)
        self._paint_cut(painter)

    def _paint_cut(self, painter: QPainter) -> None:
        look = theme()
        veil, danger = QColor(look.colors.card), QColor(look.colors.danger)
        veil.setAlphaF(_VEIL)
        for row, byte in self._lost:
            boxes = row.boxes(max(byte, 0), row.offsets.byte_count)
            # A ligature can leave a gap between boxes, which a row lost whole need not have.
            for box in boxes if byte > 0 else [reduce(QRectF.united, boxes, QRectF())]:
                painter.fillRect(box, veil)
            if byte >= 0:
                edge = row.edge(byte, trailing=False)
                painter.fillRect(edge.adjusted(-look.px(1), 0, look.px(1), 0), danger)
