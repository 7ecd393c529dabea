"""A plain-text editor that gives back exactly the text that was put into it."""

from collections.abc import Callable, Iterable
from math import ceil

from PySide6.QtCore import QCoreApplication, QEventLoop, QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QFont,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu

from explorer.core.errors import ExplorerError
from explorer.core.text.offsets import without_surrogates
from explorer.ui.text.buffer import Edit, check_size
from explorer.ui.text.clipboard import copy_text, from_mime, to_mime
from explorer.ui.text.history import UndoHistory
from explorer.ui.text.invisibles import paint_invisibles
from explorer.ui.text.mirror import Mirror
from explorer.ui.text.rows import Row, pictured_rows, visible_rows
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.text_box import TextBox
from explorer.ui.widgets.figure import MOST_HEIGHT, Figure, part_of

_PICTURED_SIZE, _PICTURED_MARGIN = 20, 8
_SLOW_PASTE = 300_000
_Key = QKeySequence.StandardKey
_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor
_DELETING_KEYS = {
    _Key.Delete: _Move.NextCharacter,
    _Key.DeleteEndOfWord: _Move.NextWord,
    _Key.DeleteStartOfWord: _Move.PreviousWord,
    _Key.DeleteEndOfLine: _Move.EndOfBlock,
}


class TrueTextEditor(TextBox):
    """Use `text`, `set_text` and `text_changed`; Qt's own `toPlainText` is only a likeness.

    Positions and spans count code points, as Python does. `refused` carries the sentence to
    show when an edit would pass the limits.
    """

    refused = Signal(str)
    draws_white_space = False

    def __init__(self) -> None:
        super().__init__()
        self._mirror = Mirror(self.document())
        self._history = UndoHistory()
        self._editing = False
        self._changed_at = 0
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        # With both, Qt stretches no line, but sets a right-to-left paragraph against the right.
        option = self.document().defaultTextOption()
        option.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignJustify)
        self.document().setDefaultTextOption(option)
        self.document().contentsChange.connect(self._note_change)
        self.textChanged.connect(self._adopt_change)

    def text(self) -> str:
        return self._mirror.buffer.text

    def set_text(self, text: str) -> None:
        """Replace everything, as one step that can be undone."""
        if text != self.text() and self.replace(0, len(self.text()), text):
            self.select_span(0, 0)

    def clear_history(self) -> None:
        self._history = UndoHistory()

    def caret(self) -> int:
        return self._mirror.from_qt(self.textCursor().position())

    def selected_span(self) -> tuple[int, int]:
        return self._span_of(self.textCursor())

    def select_span(self, start: int, end: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(self._mirror.to_qt(start))
        cursor.setPosition(self._mirror.to_qt(end), _KEEP)
        self.setTextCursor(cursor)

    def position_at(self, point: QPoint) -> int:
        """The caret position nearest to a point of the viewport."""
        return self._mirror.from_qt(self.cursorForPosition(point).position())

    def span_on_show(self) -> tuple[int, int]:
        rows = visible_rows(self, self._mirror.buffer)
        return (rows[0].start, rows[-1].end) if rows else (0, 0)

    def replace(self, start: int, end: int, text: str, *, typed: bool = False) -> bool:
        """Put `text` in place of a span, unless the result would be too large."""
        edit = Edit(start, self.text()[start:end], without_surrogates(text))
        if not (edit.removed or edit.inserted) or not self._fits(edit):
            return False
        self._history.record(edit, typed=typed)
        self._apply([edit])
        return True

    def undo(self) -> None:
        self._apply(self._history.undo())

    def redo(self) -> None:
        self._apply(self._history.redo())

    def copy(self) -> None:
        start, end = self.selected_span()
        if start < end:
            copy_text(self.text()[start:end])

    def cut(self) -> None:
        self.copy()
        self.replace(*self.selected_span(), "")

    def paint_behind(self, painter: QPainter, rows: list[Row]) -> None:
        """For subclasses: draw under the text of the visible rows."""

    def paint_over(self, painter: QPainter) -> None:
        """For subclasses: draw over it."""

    def paint_pictured(self, painter: QPainter, rows: list[Row], font: QFont) -> None:
        """Rows that are laid out for a picture."""
        self.paint_behind(painter, rows)
        painter.setPen(QColor(theme().colors.text))
        for row in rows:
            row.draw_text(painter)
        paint_invisibles(painter, rows, font, white_space=self.draws_white_space)

    def figure(self, width: int) -> Figure | None:
        font, margin = theme().mono(_PICTURED_SIZE), theme().px(_PICTURED_MARGIN)
        room = QSize(width - 4 * margin, theme().px(MOST_HEIGHT) // 2)
        buffer = self._mirror.buffer
        rows, layouts = pictured_rows(self, buffer, font, room, 0)
        if not rows:
            return None
        if rows[-1].end < len(buffer.text) and (top := self.span_on_show()[0]):
            rows, layouts = pictured_rows(self, buffer, font, room, top)

        def paint(painter: QPainter, _kept: object = layouts) -> None:
            painter.translate(margin, margin)
            self.paint_pictured(painter, rows, font)

        last = rows[-1]
        left_out = part_of(range(rows[0].start, last.end), len(self.text()), "characters")
        return Figure(QSize(width, ceil(last.top + last.height) + 2 * margin), paint, left_out)

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = visible_rows(self, self._mirror.buffer)
        with QPainter(self.viewport()) as painter:
            self.paint_behind(painter, rows)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            self.paint_over(painter)
            paint_invisibles(painter, rows, self.font(), white_space=self.draws_white_space)

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selected_span()
        return to_mime(self.text()[start:end])

    def insertFromMimeData(self, source: QMimeData) -> None:
        if not self.isReadOnly() and (text := from_mime(source)):
            if len(text) > _SLOW_PASTE:
                # Reading it took some frames, and so will inserting it: let one through between.
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            self.replace(*self.selected_span(), text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(_Key.Copy):
            self.copy()
        elif self.isReadOnly() or not self._edit_by_key(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.ignore()  # A dropped file is for the window to open.
        else:
            super().dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        super().dragLeaveEvent(QDragLeaveEvent())  # Takes away the drop caret.
        text = from_mime(event.mimeData())
        if self.isReadOnly() or not text:
            return
        target = self.position_at(event.position().toPoint())
        if event.source() in (self, self.viewport()) and (
            event.dropAction() == Qt.DropAction.MoveAction
        ):
            self._move_selection(target)
        elif not self.replace(target, target, text):
            return
        event.accept()
        self.setFocus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        selected, writable = self.textCursor().hasSelection(), not self.isReadOnly()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries: list[tuple[str, Callable[[], object], bool]] = [
            ("&Undo", self.undo, writable and self._history.can_undo),
            ("&Redo", self.redo, writable and self._history.can_redo),
            ("Cu&t", self.cut, writable and selected),
            ("&Copy", self.copy, selected),
            ("&Paste", self.paste, self.canPaste()),
            # The Tab key moves the focus, so that the keyboard is never trapped here.
            ("&Insert a tab", lambda: self.replace(*self.selected_span(), "\t"), writable),
            ("Select &all", self.selectAll, bool(self.text())),
        ]
        for title, command, enabled in entries:
            menu.addAction(title, command).setEnabled(enabled)
        menu.popup(event.globalPos())

    def _edit_by_key(self, event: QKeyEvent) -> bool:
        for key, command in ((_Key.Undo, self.undo), (_Key.Redo, self.redo), (_Key.Cut, self.cut)):
            if event.matches(key):
                command()
                return True
        for key, move in _DELETING_KEYS.items():
            if event.matches(key):
                self._delete(move)
                return True
        start, end = self.selected_span()
        if event.key() == Qt.Key.Key_Backspace:
            # One code point, not one grapheme: an accent can be taken off its letter.
            self.replace(start if start < end else max(start - 1, 0), end, "", typed=True)
        elif text := _typed_text(event):
            self.replace(start, end, text, typed=True)
        else:
            return False
        return True

    def _delete(self, move: QTextCursor.MoveOperation) -> None:
        cursor = self.textCursor()
        start, end = self._span_of(cursor)
        # The first move may only cross a display break.
        while start == end and cursor.movePosition(move, _KEEP):
            start, end = self._span_of(cursor)
            if move == _Move.EndOfBlock:
                break
        self.replace(start, end, "", typed=True)

    def _move_selection(self, target: int) -> None:
        start, end = self.selected_span()
        if start <= target <= end:
            return
        text = self.text()[start:end]
        edits = Edit(start, text, ""), Edit(target - len(text) * (target > end), "", text)
        self._history.record(*edits)
        self._apply(edits)

    def _span_of(self, cursor: QTextCursor) -> tuple[int, int]:
        from_qt = self._mirror.from_qt
        return from_qt(cursor.selectionStart()), from_qt(cursor.selectionEnd())

    def _fits(self, edit: Edit) -> bool:
        added_lines = edit.inserted.count("\n") - edit.removed.count("\n")
        try:
            check_size(
                len(self.text()) + len(edit.inserted) - len(edit.removed),
                self.text().count("\n") + 1 + added_lines if added_lines > 0 else 0,
            )
        except ExplorerError as error:
            self.refused.emit(str(error))
            return False
        return True

    def _apply(self, edits: Iterable[Edit]) -> None:
        caret = None
        # Listeners hear nothing until the text and its likeness agree again.
        was_blocked = self.blockSignals(True)
        self._editing = True
        try:
            for start, removed, inserted in edits:
                self._mirror.replace(start, start + len(removed), inserted)
                caret = start + len(inserted)
            if caret is None:
                return
            self.select_span(caret, caret)
        finally:
            self._editing = False
            self.blockSignals(was_blocked)
        self.text_changed.emit()
        self.selectionChanged.emit()
        self.cursorPositionChanged.emit()

    def _note_change(self, position: int, _removed: int, _added: int) -> None:
        self._changed_at = position

    def _adopt_change(self) -> None:
        """Take over an edit that Qt made itself: an input method's, or a drag to elsewhere."""
        if self._editing:
            return
        self._editing = True
        try:
            edit = self._mirror.take_back_foreign_edit(self._changed_at)
        finally:
            self._editing = False
        if edit is not None:
            self.replace(edit.start, edit.start + len(edit.removed), edit.inserted, typed=True)


def _typed_text(event: QKeyEvent) -> str:
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return "\n"
    held = event.modifiers()
    # Windows reports AltGr as Ctrl+Alt.
    shortcut = Qt.KeyboardModifier.ControlModifier in held and (
        Qt.KeyboardModifier.AltModifier not in held
    )
    text = event.text()
    return "" if shortcut or text < " " or text == "\x7f" else text
