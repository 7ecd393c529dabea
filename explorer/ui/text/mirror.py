"""Keeps a Qt document showing the likeness of a true text, and converts their positions."""

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument

from explorer.core.text.offsets import Offsets
from explorer.ui.text.buffer import STAND_IN, Edit, TextBuffer, likeness

_KEEP = QTextCursor.MoveMode.KeepAnchor
_STAND_IN_WIDTH_PERCENT = 260
# Widening costs a call for each stand-in. Past this many in one edit they stay one letter wide.
_MOST_WIDENED = 5000


class Mirror:
    """One block of the document is one display line of `buffer`."""

    def __init__(self, document: QTextDocument) -> None:
        self.buffer = TextBuffer()
        self._document = document

    def to_qt(self, position: int) -> int:
        line = self.buffer.line_at(position)
        before = self.buffer.text[self.buffer.line_start(line) : position]
        return self._document.findBlockByNumber(line).position() + _units(before)

    def from_qt(self, position: int) -> int:
        block = self._document.findBlock(position)
        line = block.blockNumber()
        inside = Offsets(self.buffer.line(line)).utf16_to_char(position - block.position())
        return self.buffer.line_start(line) + inside

    def replace(self, start: int, end: int, text: str) -> None:
        change = self.buffer.replace(start, end, text)
        last = self._document.findBlockByNumber(change.last)
        cursor = QTextCursor(self._document.findBlockByNumber(change.first))
        cursor.setPosition(last.position() + last.length() - 1, _KEEP)
        _insert(cursor, "\n".join(change.lines))

    def take_back_foreign_edit(self, changed_at: int) -> Edit | None:
        """Undo what Qt itself did to the document, and return that as an edit of the text."""
        lines = range(self.buffer.line_count)
        true = "\n".join(self.buffer.line(line).removesuffix("\n") for line in lines)
        old, new = likeness(true), self._document.toRawText().replace("\u2029", "\n")
        if old == new:
            return None
        # Stand-ins all look alike, so only Qt's word tells which of two neighbours went.
        head = min(_common_start(old, new), Offsets(old).utf16_to_char(changed_at))
        tail = _common_start(old[head:][::-1], new[head:][::-1])
        removed, inserted = true[head : len(true) - tail], new[head : len(new) - tail]

        position = _units(old[:head])
        cursor = QTextCursor(self._document)
        cursor.setPosition(position)
        cursor.setPosition(position + _units(inserted), _KEEP)
        _insert(cursor, removed)
        start, end = self.from_qt(position), self.from_qt(position + _units(removed))
        return Edit(start, self.buffer.text[start:end], inserted)


def _units(text: str) -> int:
    return Offsets(text).char_to_utf16(len(text))


def _insert(cursor: QTextCursor, text: str) -> None:
    plain = QTextCharFormat()
    shown = likeness(text)
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    if not 0 < shown.count(STAND_IN) <= _MOST_WIDENED:
        cursor.insertText(shown, plain)
    else:
        wide = QTextCharFormat()
        wide.setFontLetterSpacing(_STAND_IN_WIDTH_PERCENT)
        for index, run in enumerate(shown.split(STAND_IN)):
            if index:
                cursor.insertText(STAND_IN, wide)
            cursor.insertText(run, plain)
    cursor.endEditBlock()


def _common_start(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one[low:middle] == other[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
