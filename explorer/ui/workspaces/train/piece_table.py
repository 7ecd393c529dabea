"""A list of pieces, each row drawn with tiles."""

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from explorer.analysis.train.criteria import criterion_of
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.run import fitted_widths
from explorer.ui.widgets.tiles.table import Index
from explorer.ui.workspaces.train.piece_model import PieceModel
from explorer.ui.workspaces.train.pose import tile_of

ROW_HEIGHT = 31
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PieceTable(QTableView):
    """A table rather than a list view, which would lay out every row on each change."""

    piece_chosen = Signal(int)

    def __init__(self, pieces: PieceModel, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pieces = pieces
        self.newest: int | None = None
        self.arrival = 1.0
        """How far, from 0 to 1, the newest row has slid in."""
        self.selected: int | None = None
        self.setModel(pieces)
        self.setItemDelegate(_RowDelegate(self))
        self.setProperty("variant", "bare")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.clicked.connect(self._choose)
        theme().changed.connect(self._scale)
        self._scale()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(280), theme().px(3 * ROW_HEIGHT + 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(120), theme().px(ROW_HEIGHT + 2))

    def follow(self) -> None:
        """Bring the newest row into sight."""
        if self.pieces.step and not self.pieces.query:
            self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_end:
            self.follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.pieces.rowCount():
            searching = self.pieces.query and self.pieces.total
            text = "Nothing so far matches." if searching else "Each merge adds one rule here."
            with QPainter(self.viewport()) as painter:
                painter.setFont(theme().font())
                painter.setPen(QColor(theme().colors.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, text)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.piece_chosen.emit(self.pieces.piece(index.row()))

    def _scale(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme().px(ROW_HEIGHT))


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, table: PieceTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, look = self._table, theme()
        piece, box = table.pieces.piece(index.row()), QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill = outline = look.colors.card
        if piece == table.newest:
            painter.setOpacity(table.arrival)
            box.translate((table.arrival - 1) * box.width() / 3, 0)
            fill, outline = look.colors.highlight_soft, look.colors.highlight
        elif option.state & QStyle.StateFlag.State_MouseOver:
            fill = outline = look.colors.subtle
        if option.state & QStyle.StateFlag.State_HasFocus:
            outline = look.colors.accent
        if outline != look.colors.card:
            painter.setPen(QColor(outline))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), look.px(7), look.px(7))
        self._paint_piece(
            painter, box.adjusted(look.px(6), look.px(3), -look.px(8), -look.px(3)), piece
        )
        painter.restore()

    def _paint_piece(self, painter: QPainter, box: QRectF, piece: int) -> None:
        look, model = theme(), self._table.pieces
        trace = model.trace
        if model.merges_only:
            step = trace.step(trace.model.step_of(piece))
            number, notes = f"{step.number:,}", criterion_of(trace).notes(step.chosen)
            parts, signs = [step.left, step.right, piece], ["+", "→", ""]
        else:
            number, notes, parts, signs = str(piece), [model.origin(piece)], [piece], [""]
        number_width = look.text_width("0" * len(f"{model.total:,}"), 13)
        left, sign_width = box.left() + number_width + look.px(10), look.px(20)
        room = box.right() - left - sign_width * (len(parts) - 1)
        tiles, font = [tile_of(trace, part) for part in parts], look.mono(14)
        # The tiles matter more than the note, which gives way first.
        spare = room - sum(tile.width(font) for tile in tiles) - look.px(6)
        note = next((note for note in notes if look.text_width(note, 13) <= spare), "")
        room -= look.text_width(note, 13) + look.px(6)
        painter.setFont(look.font(13))
        painter.setPen(QColor(look.colors.muted))
        painter.drawText(QRectF(box.left(), box.top(), number_width, box.height()), _RIGHT, number)
        painter.drawText(box, _RIGHT, note)
        for tile, width, sign in zip(tiles, fitted_widths(tiles, font, room), signs, strict=True):
            selected = tile.piece == piece == self._table.selected
            tile.paint(painter, QRectF(left, box.top(), width, box.height()), font, selected)
            gap = QRectF(left + width, box.top(), sign_width, box.height())
            painter.drawText(gap, Qt.AlignmentFlag.AlignCenter, sign)
            left = gap.right()
