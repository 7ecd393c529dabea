"""Text to and from the clipboard and drags, with nothing lost on the way.

PySide takes a leading BOM off a string that goes to Qt, and drops lone surrogates from one that
comes back. Both are text here.
"""

from functools import cache

from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QLineEdit

_BOM = "\ufeff"
_UTF8_TEXT = "text/plain;charset=utf-8"
_LONGEST_QT_STRING = 2**31 - 1


def copy_text(text: str) -> None:
    """Put exactly `text` on the clipboard."""
    QGuiApplication.clipboard().setText(_for_qt(text))


def to_mime(text: str) -> QMimeData:
    mime = QMimeData()
    mime.setText(_for_qt(text))
    return mime


def from_mime(mime: QMimeData) -> str:
    """The text of a paste or drop, with U+FFFD for each lone surrogate."""
    if mime.hasFormat(_UTF8_TEXT):
        data = bytes(mime.data(_UTF8_TEXT).data())
        try:
            return data.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            return data.decode("utf-8", "replace")
    # A line edit takes the string without Python seeing it, and lays out nothing that it hides.
    holder = QLineEdit()
    holder.setEchoMode(QLineEdit.EchoMode.NoEcho)
    holder.setMaxLength(_LONGEST_QT_STRING)
    buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    holder.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, buttons, keys))
    return _recover(holder, 0, holder.cursorPosition())


def _recover(holder: QLineEdit, start: int, end: int) -> str:
    """Read UTF-16 units from `holder`, halving any stretch that arrives too short."""
    text = _read(holder, start, end)
    if len(text.encode("utf-16-le", "surrogatepass")) == 2 * (end - start):
        return text
    if end - start == 1:
        return "\ufffd"
    middle = (start + end) // 2
    if _read(holder, middle - 1, middle + 1) > "\uffff\uffff":
        middle += 1  # Keep a whole surrogate pair together.
    return _recover(holder, start, middle) + _recover(holder, middle, end)


def _read(holder: QLineEdit, start: int, end: int) -> str:
    holder.setSelection(start, end - start)
    return holder.selectedText()


def _for_qt(text: str) -> str:
    # U+FFFE would be read as a BOM too, of the other byte order.
    return _BOM + text if text.startswith((_BOM, "\ufffe")) and _qt_strips_bom() else text


@cache
def _qt_strips_bom() -> bool:
    probe = QMimeData()
    probe.setText(_BOM + "a")
    return probe.text() == "a"
