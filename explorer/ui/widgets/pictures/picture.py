"""The pictures that a window offers: each subject afresh, under the words of its card or page."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QPoint, QSize
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QFrame, QWidget

from explorer.core.text.sentences import plain
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Credited, Drawable, Figure, Framed, Framing, Staged
from explorer.ui.widgets.pictures.arranging import pixels_of, placed, stacked, trimmed, words
from explorer.ui.widgets.pictures.contents import (
    Part,
    figure_of,
    line_width,
    parts_of,
    subjects_in,
)

PNG_SCALE = 2
_WIDTH, _MARGIN = 1_000, 20


class Picture(NamedTuple):
    name: str
    widget: QWidget
    """One subject, or the card or page itself."""
    frame: QWidget
    subject: QWidget | None = None
    """If it has only one."""

    def draw(self) -> Figure:
        """As it stands now. It must be painted before anything changes."""
        inside = (
            trimmed(self.widget.standing_figure())
            if isinstance(self.widget, Staged)
            else self._worded()
        )
        margin = theme().px(_MARGIN)
        size = (inside.size if inside else QSize(0, 0)) + QSize(2 * margin, 2 * margin)
        return placed(size, [(QPoint(margin, margin), inside)] if inside else [])

    def _worded(self) -> Figure | None:
        alone, px = self.widget is not self.frame, theme().px
        _, body, title, detail, foot = _framing(self.frame, self.subject)
        detail = " · ".join(filter(None, (_credit(self.frame), detail)))
        figure = figure_of(_share_of(self.widget, body) if alone else body, px(_WIDTH))
        room = line_width(figure)
        head = stacked([words(title, room, 20, bold=True), words(detail, room, 15, "muted")], 2)
        return stacked([head, figure, words(foot, room, 13, "muted")], 14)


def pictures_in(top: QWidget) -> list[Picture]:
    pictures = [picture for frame in _frames(top) for picture in _pictures_of(frame)]
    stage = top.findChild(QFrame, "stage")
    if stage is not None and isinstance(stage, Staged) and stage.standing_figure():
        pictures.insert(0, Picture("This step, as it stands", stage, stage))
    return pictures


def pictures_at(top: QWidget, point: QPoint) -> list[Picture]:
    """The picture under `point`, then the group that it is part of, if there is one."""
    pointed = top.childAt(point)

    def holds(widget: QWidget) -> bool:
        return pointed is not None and (widget is pointed or widget.isAncestorOf(pointed))

    pictures = (one for frame in _frames(top) if holds(frame) for one in _pictures_of(frame))
    return [picture for picture in pictures if holds(picture.widget)]


def image_of(picture: Picture) -> QImage:
    return pixels_of(picture.draw(), PNG_SCALE)


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _frames(part: Part) -> Iterator[QWidget]:
    """The outermost cards and pages, and the subjects that are in none."""
    if isinstance(part, QWidget) and isinstance(part, Framed | Drawable):
        yield part
    else:
        for inner in parts_of(part):
            yield from _frames(inner)


def _framing(frame: QWidget, subject: QWidget | None) -> Framing:
    if isinstance(frame, Framed):
        return frame.framing(subject)
    name = frame.accessibleName() or frame.window().windowTitle()
    return Framing(name, frame, plain(name))


def _credit(widget: QWidget) -> str:
    if isinstance(widget, Credited):
        return widget.credit()
    parent = None if widget.isWindow() else widget.parentWidget()
    return _credit(parent) if parent else ""


def _pictures_of(frame: QWidget) -> list[Picture]:
    name, body, *_ = _framing(frame, None)
    width = theme().px(_WIDTH)
    subjects = [one for one in subjects_in(body) if isinstance(one, Drawable) and one.figure(width)]
    if len(subjects) < 2:
        return [Picture(_framing(frame, one).name, frame, frame, one) for one in subjects]
    alone = [Picture(one.accessibleName() or name, one, frame, one) for one in subjects]
    return [*alone, Picture(f"{name}, all together", frame, frame)]


def _share_of(subject: QWidget, part: Part) -> Part:
    """The most of `part` that holds this subject and no other: it brings its labels along."""
    if list(subjects_in(part)) == [subject]:
        return part
    holders = (inner for inner in parts_of(part) if subject in subjects_in(inner))
    return next((_share_of(subject, inner) for inner in holders), subject)
