"""Copying or saving a picture: from its context menu, or from a list of those on show."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QListWidget, QMenu, QWidget
from shiboken6 import isValid

from explorer.state.session import Session
from explorer.ui.theme.theme import PADDING, theme
from explorer.ui.widgets.actions import when_used
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pictures.destination import choose_destination, save_export
from explorer.ui.widgets.pictures.picture import Picture, image_of, pictures_at, pictures_in, png_of
from explorer.ui.widgets.pictures.svg import svg_of
from explorer.ui.widgets.text import make_button

_WAYS = {"copy": "Copy picture", "png": "Save as PNG…", "svg": "Save as SVG…"}


@contextmanager
def _unpointed(session: Session) -> Iterator[None]:
    """The corpus shows a pair that is pointed at in place of the winner."""
    pair = session.document.hovered_pair
    session.document.set_hovered_pair(None)
    try:
        yield
    finally:
        session.document.set_hovered_pair(pair)


def _on_show(picture: Picture) -> bool:
    return isValid(picture.widget) and picture.widget.isVisible()


def export_picture(picture: Picture, way: str, session: Session) -> None:
    """The picture is drawn at once, before the window can move on."""
    if not _on_show(picture):
        session.problem.emit("That picture is no longer on show: choose it again.")
        return
    with _unpointed(session):
        drawn = svg_of(picture) if way == "svg" else image_of(picture)
    if isinstance(drawn, QImage) and way == "copy":
        QApplication.clipboard().setImage(drawn)
        session.noted.emit("Copied the picture.")
        return
    content = drawn if isinstance(drawn, bytes) else partial(png_of, drawn)
    choose_destination(
        picture.widget.window(), picture.name, way, lambda path: save_export(session, path, content)
    )


def show_picture_menu(top: QWidget, point: QPoint, session: Session) -> None:
    pictures = pictures_at(top, point)
    if not pictures:
        return
    menu = QMenu(top)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for index, picture in enumerate(pictures):
        holder = menu.addMenu("With its neighbours") if index else menu
        for way, text in _WAYS.items():
            when_used(holder.addAction(text), partial(export_picture, picture, way, session))
    menu.popup(top.mapToGlobal(point))


class PictureDialog(QDialog):
    def __init__(self, window: QWidget, pictures: list[Picture], session: Session) -> None:
        super().__init__(window)
        self.setWindowTitle("Export picture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pictures, self._session = pictures, session
        self.names = QListWidget()
        self.names.setAccessibleName("Pictures on show")
        self.names.setWordWrap(True)
        self.names.setMinimumWidth(min(theme().px(240), window.width() // 4))
        self.names.setSpacing(theme().px(3))
        self.names.addItems([picture.name for picture in pictures])
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName("Preview")
        width = min(theme().px(440), window.width() // 2)
        self.preview.setFixedSize(width, width * 2 // 3)
        self.buttons = {
            way: make_button(text, "primary" if way == "png" else "plain")
            for way, text in _WAYS.items()
        }
        self.buttons["png"].setDefault(True)
        cancel = make_button("Cancel")
        buttons = row(cancel, None, *self.buttons.values())
        self.setLayout(column(row((self.names, 1), self.preview), buttons, margin=PADDING))

        for way, button in self.buttons.items():
            when_used(button, partial(self._export, way))
        cancel.clicked.connect(self.reject)
        self.names.currentRowChanged.connect(self._show_preview)
        focus = window.focusWidget()
        focused = (
            index
            for index, picture in enumerate(pictures)
            if focus is not None and picture.widget.isAncestorOf(focus)
        )
        self.names.setCurrentRow(next(focused, 0))
        self.names.setFocus()

    def _show_preview(self, index: int) -> None:
        if _on_show(picture := self._pictures[index]):
            with _unpointed(self._session):
                image = image_of(picture)
            ratio = self.devicePixelRatioF()
            pixmap = QPixmap.fromImage(image).scaled(
                self.preview.size() * ratio,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            pixmap.setDevicePixelRatio(ratio)
            self.preview.setPixmap(pixmap)

    def _export(self, way: str) -> None:
        picture = self._pictures[self.names.currentRow()]
        self.accept()
        export_picture(picture, way, self._session)


def show_picture_dialog(window: QWidget, session: Session) -> None:
    if pictures := pictures_in(window):
        PictureDialog(window, pictures, session).open()
    else:
        session.problem.emit("No picture is on show: go to a view with a chart or tokens first.")
