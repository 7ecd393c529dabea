"""Finding what is worth exporting in a window, and drawing it as pixels."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QPoint, QSize, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QSplitter,
    QTabBar,
    QWidget,
)

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.tiles.canvas import Canvas

PNG_SCALE = 2
_MARGIN = 8
_LEAST_SIDE = 44
"""What is painted smaller than this is a legend or a control, and no picture by itself."""
_CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider, QTabBar)


class Picture(NamedTuple):
    name: str
    widget: QWidget
    legends: tuple[QWidget, ...] = ()
    """Those that stay in place while the widget scrolls."""

    def parts(self) -> list[tuple[QWidget, QPoint]]:
        """Each with its corner, from top to bottom."""
        parts, corner = [], QPoint(_MARGIN, _MARGIN)
        for part in (*self.legends, self.widget):
            parts.append((part, corner))
            corner = corner + QPoint(0, part.height())
        return parts

    def size(self) -> QSize:
        sizes = [part.size() for part in (*self.legends, self.widget)]
        inside = QSize(max(one.width() for one in sizes), sum(one.height() for one in sizes))
        return inside + QSize(2 * _MARGIN, 2 * _MARGIN)


def pictures_in(top: QWidget) -> list[Picture]:
    """Each view on show with its title and legend, then the groups that views form."""
    views = sorted(_views(top), key=lambda view: _reading_order(view, top))
    found = [_alone(view) for view in views]
    for view in views:
        group = _group(view)
        if all(group.widget is not picture.widget for picture in found):
            found.append(group)
    return found


def pictures_at(top: QWidget, point: QPoint) -> list[Picture]:
    """The picture under `point`, then the group that it is part of, if there is one."""
    pointed = top.childAt(point)
    for view in _views(top) if pointed is not None else ():
        alone, group = _alone(view), _group(view)
        if alone.widget is pointed or (pointed and alone.widget.isAncestorOf(pointed)):
            return [alone] if group.widget is alone.widget else [alone, group]
    return []


def image_of(picture: Picture) -> QImage:
    image = QImage(picture.size() * PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PNG_SCALE)
    image.fill(theme().colors.card)
    with QPainter(image) as painter:
        for part, corner in picture.parts():
            # A plot has a `render` of its own, which means something else.
            QWidget.render(part, painter, corner, renderFlags=QWidget.RenderFlag.DrawChildren)
    image.setDevicePixelRatio(1)
    return image


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def shown_children(widget: QWidget) -> list[QWidget]:
    children = (child for child in widget.children() if isinstance(child, QWidget))
    return [child for child in children if child.isVisible() and not child.isWindow()]


def _reading_order(view: QWidget, top: QWidget) -> tuple[int, int]:
    corner = view.mapTo(top, QPoint())
    return 2 * corner.y() // top.height(), corner.x()


def _is_painted(widget: QWidget) -> bool:
    """A plot, or a widget that this app paints itself."""
    ours = any("paintEvent" in vars(kind) for kind in type(widget).__mro__ if _is_ours(kind))
    plot = isinstance(widget, QGraphicsView)
    overlay = widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return (ours or plot) and not overlay and not isinstance(widget, (QLabel, *_CONTROLS))


def _is_view(widget: QWidget) -> bool:
    return _is_painted(widget) and min(widget.width(), widget.height()) >= theme().px(_LEAST_SIDE)


def _legends(widget: QWidget) -> tuple[QWidget, ...]:
    frame = widget.parentWidget()
    while frame is not None and not isinstance(frame, QScrollArea | Card):
        frame = frame.parentWidget()
    holder = frame.parentWidget() if isinstance(frame, QScrollArea) else None
    beside = [] if holder is None else shown_children(holder)
    return tuple(one for one in beside if _is_painted(one) and not _is_view(one))


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("explorer.")


def _views(widget: QWidget) -> Iterator[QWidget]:
    for child in shown_children(widget):
        inner = list(_views(child))
        yield from [child] if _is_view(child) and len(inner) <= 1 else inner


def _has_controls(widget: QWidget) -> bool:
    return any(
        isinstance(child, _CONTROLS) or (not _is_view(child) and _has_controls(child))
        for child in shown_children(widget)
    )


def _surroundings(view: QWidget) -> Iterator[QWidget]:
    """The view, then what holds it, for as long as that adds only captions and other views."""
    widget = view
    yield widget
    while not isinstance(widget, Card | QPlainTextEdit):
        parent = widget.parentWidget()
        if parent is None or parent.isWindow() or isinstance(parent, QSplitter):
            return
        # What scrolls in a frame is exported whole.
        if isinstance(parent.parentWidget(), QScrollArea) or _has_controls(parent):
            return
        yield (widget := parent)


def _alone(view: QWidget) -> Picture:
    *_, widget = (one for one in _surroundings(view) if len(list(_views(one))) <= 1)
    title = widget.title() if isinstance(widget, Card) else ""
    return Picture(title or _name(view), widget, _legends(widget))


def _group(view: QWidget) -> Picture:
    *_, widget = _surroundings(view)
    viewport = widget.parentWidget()
    if viewport is not None and isinstance(canvas := viewport.parentWidget(), Canvas):
        *_, around = _surroundings(canvas)
        widget = around if len(list(_views(around))) > 1 else widget
    return Picture(f"{_name(widget)}, all together", widget, _legends(widget))


def _name(widget: QWidget | None) -> str:
    while widget is not None and not widget.accessibleName():
        widget = widget.parentWidget()
    return "Picture" if widget is None else widget.accessibleName()
