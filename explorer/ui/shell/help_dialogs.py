"""The dialogs of the Help menu."""

import inspect
from importlib import import_module

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QPlainTextEdit, QWidget

from explorer.state.session import Session
from explorer.ui.theme.theme import PADDING, theme
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import make_button
from explorer.version import __version__

_PLAIN_KEYS = {
    "Next, Back": "Right, Left",
    "Next step, previous step": "Shift+Right, Shift+Left",
    "Play or pause": "Space",
    "First, last": "Home, End",
    "Leave the text box": "Esc",
    "Next control, previous control": "Tab, Shift+Tab",
    "Compare, Embed: change view": "Right, Left",
    "Merge by hand: undo": "Ctrl+Z",
    "Encode: enlarge the details": "Ctrl+Shift+L",
}


def _show_text(parent: QWidget, title: str, text: str) -> QPlainTextEdit:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(title)
    box.setFont(theme().mono(13))
    close = make_button("Close", "primary")
    close.clicked.connect(dialog.accept)
    dialog.setLayout(column(box, row(None, close), margin=PADDING))
    lines, metrics = text.splitlines(), box.fontMetrics()
    width = max(map(metrics.horizontalAdvance, lines)) + theme().px(80)
    height = len(lines) * metrics.lineSpacing() + theme().px(110)
    dialog.resize(min(width, parent.width()), min(height, int(parent.height() * 0.9)))
    dialog.open()
    return box


def show_keys(window: QMainWindow) -> None:
    sections = {"Outside a text box": {name: key_name(key) for name, key in _PLAIN_KEYS.items()}}
    for menu in window.menuBar().findChildren(QMenu):
        sections[menu.title().replace("&", "")] = {
            action.text().replace("&", ""): " or ".join(map(key_name, action.shortcuts()))
            for action in menu.actions()
            if not action.shortcut().isEmpty()
        }
    text = "\n\n".join(
        "\n".join([title, *(f"  {name:<34}{key}" for name, key in keys.items())])
        for title, keys in sections.items()
        if keys
    )
    _show_text(window, "Keys", text)


def show_algorithm(window: QWidget, session: Session) -> QPlainTextEdit:
    algorithm = session.run.settings.algorithm
    return _show_text(window, "The algorithm", inspect.getsource(import_module(algorithm.readable)))


def show_about(window: QWidget) -> None:
    _show_text(
        window,
        "About Token Explorer",
        f"Token Explorer {__version__}\n"
        "Shows how a tokenizer is learned and what it does to text.\n\n"
        "Free software under the MIT licence.\n"
        f"Uses Qt {qVersion()} through PySide6, under the LGPL version 3.\n"
        "Its fonts are under the SIL Open Font Licence.",
    )
