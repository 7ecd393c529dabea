"""The subjects in a part of the window, with the labels and legends among them, as one figure."""

from collections.abc import Iterator

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QScrollArea,
    QTabBar,
    QWidget,
)

from explorer.core.text.sentences import plain
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Drawable, Figure, Legend
from explorer.ui.widgets.pictures.arranging import abreast, stacked, trimmed, words
from explorer.ui.widgets.tiles.sentence import SentenceLabel

Part = QWidget | QLayout
_CONTROLS = (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QProgressBar,
    QTabBar,
)
_LEAST_LINE = 480
_TYPES = {
    "title": (20, "text", True),
    "lead": (20, "text", False),
    "heading": (15, "text", True),
    "strong": (15, "text", True),
    "subtitle": (15, "muted", False),
    "caption": (15, "muted", False),
    "muted": (13, "muted", False),
    "error": (15, "danger", False),
}
"""The size, colour and boldness of a label, by its role."""


def parts_of(part: Part) -> list[Part]:
    """Those on show, in reading order.

    Never by a layout's `itemAt`: with PySide 6.12 that corrupts the heap once a page is deleted.
    """
    if isinstance(part, QScrollArea):
        return [inside] if (inside := part.widget()) else []
    layouts: list[Part] = [child for child in part.children() if isinstance(child, QLayout)]
    if isinstance(part, QLayout):
        found = layouts + [one for one in _shown_in(part.parentWidget()) if part.indexOf(one) >= 0]
    else:
        found = layouts if layouts and not part.isWindow() else [*_shown_in(part)]
    return sorted(
        found, key=lambda one: (one.geometry().y() * (not _is_row(part)), one.geometry().x())
    )


def _shown_in(widget: QWidget | None) -> list[QWidget]:
    children = (one for one in (widget.children() if widget else ()) if isinstance(one, QWidget))
    return [child for child in children if child.isVisible() and not child.isWindow()]


def _is_row(part: Part) -> bool:
    return isinstance(part, QBoxLayout) and part.direction() is QBoxLayout.Direction.LeftToRight


def subjects_in(part: Part) -> Iterator[QWidget]:
    if isinstance(part, QWidget) and isinstance(part, Drawable):
        yield part
    else:
        for inner in parts_of(part):
            yield from subjects_in(inner)


def line_width(figure: Figure | None) -> int:
    """For the words that go with a figure."""
    return max(figure.size.width() if figure else 0, theme().px(_LEAST_LINE))


def figure_of(part: Part, width: int) -> Figure | None:
    if isinstance(part, Drawable):
        figure = trimmed(part.figure(width))
        left_out = figure and words(figure.left_out, line_width(figure), 14, "muted")
        return stacked([figure, left_out])
    if isinstance(part, Legend):
        return trimmed(part.legend_figure(width))
    if isinstance(part, QLabel):
        size, color, bold = _TYPES.get(part.property("role"), (15, "text", False))
        said = part.sentence if isinstance(part, SentenceLabel) else plain(part.text())
        return words(said, width, size, color, bold=bold)
    if isinstance(part, QPlainTextEdit):
        return words(plain(part.toPlainText()), width, 13, "muted")
    return None if isinstance(part, _CONTROLS) else contents_of(part, width)


def contents_of(part: Part, width: int) -> Figure | None:
    """Subjects keep their places beside each other, and words wrap to the width of them."""
    parts = parts_of(part)
    holders = [one for one in parts if any(subjects_in(one))]
    if _is_row(part):
        if len(holders) > 1:
            shares = [max(one.geometry().width(), 1) for one in holders]
            widths = (width * share // sum(shares) for share in shares)
            return abreast(map(figure_of, holders, widths))
        if any(map(_is_control, parts)):  # A plain label beside a control only names it.
            parts = [one for one in parts if one in holders or isinstance(one, SentenceLabel)]
    figures = {one: figure_of(one, width) for one in holders}
    room = max(map(line_width, figures.values()), default=width)
    return stacked(figures[one] if one in figures else figure_of(one, room) for one in parts)


def _is_control(part: Part) -> bool:
    if isinstance(part, Drawable):
        return False
    return isinstance(part, _CONTROLS) or any(map(_is_control, parts_of(part)))
