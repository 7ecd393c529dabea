"""What makes a laid-out window untidy: cut text, overlaps, needless scrolling, a hidden subject."""

from contextlib import contextmanager
from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSplitterHandle,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QWidget,
)

from explorer.ui.widgets.text import ElidedLabel

_SLACK = 1
_LONG_LIST = 30
"""A list of more rows is for browsing, and nobody expects to see it whole."""
_OWN_PARTS = QAbstractItemView, QTabBar, QLineEdit, QComboBox, QHeaderView


def faults_of(window):
    widgets = list(_shown_in(window))
    found = [*_painted_short(window), *_primaries(widgets), *_stage_scrolling(window)]
    for widget in widgets:
        found += (*_cut(widget), *_clipped(widget), *_overlaps(widget), *_sideways(widget))
    return sorted(set(found))


def sideways_scrolling(window):
    return sorted({fault for widget in _shown_in(window) for fault in _sideways(widget)})


def out_of_view(subjects):
    """Of widgets that must be seen whole, with all that they hold."""
    found = []
    for subject in subjects:
        if not subject.isVisible():
            found.append(f"out of view: {_name(subject)} is hidden")
            continue
        if not _within_its_parents(subject):
            found.append(f"out of view: part of {_name(subject)}")
        for area in (subject, *_shown_in(subject)):
            scrolls = isinstance(area, QAbstractScrollArea) and area.verticalScrollBar().maximum()
            if scrolls and not _is_for_browsing(area):
                found.append(f"out of view: {_name(area)} scrolls")
    return found


def _within_its_parents(widget):
    """`visibleRegion` would leave out what an opaque child covers, such as a plot."""
    parent = widget
    while (parent := parent.parentWidget()) is not None:
        if not parent.rect().contains(QRect(widget.mapTo(parent, QPoint()), widget.size())):
            return False
    return True


def _is_for_browsing(area):
    return isinstance(area, QAbstractItemView) and area.model().rowCount() > _LONG_LIST


def _children(widget):
    return [
        child
        for child in widget.children()
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow()
    ]


def _shown_in(widget):
    for child in _children(widget):
        yield child
        if not isinstance(child, _OWN_PARTS):
            yield from _shown_in(child)


def _name(widget):
    words = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} {(words or widget.accessibleName())[:70]!r}"


def _cut(widget):
    if isinstance(widget, ElidedLabel):
        short = widget.shown_text() != widget.text()
    elif isinstance(widget, QLabel) and widget.text() and widget.wordWrap():
        short = widget.heightForWidth(widget.width()) > widget.height() + _SLACK
    elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
        wish = widget.minimumSizeHint()
        short = wish.width() > widget.width() + _SLACK or wish.height() > widget.height() + _SLACK
    elif isinstance(widget, QComboBox):
        short = _advance(widget, widget.currentText()) > _text_room(widget) + _SLACK
    elif isinstance(widget, QLineEdit):
        short = not widget.text() and _advance(widget, widget.placeholderText()) > widget.width()
    elif isinstance(widget, QTabBar):
        short = widget.sizeHint().width() > widget.width() + _SLACK
    else:
        short = False
    if short:
        yield f"cut short: {_name(widget)}"


def _advance(widget, text):
    return widget.fontMetrics().horizontalAdvance(text)


def _text_room(combo):
    option = QStyleOptionComboBox()
    combo.initStyleOption(option)
    control, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
    return combo.style().subControlRect(control, option, field, combo).width()


def _clipped(widget):
    parent = widget.parentWidget()
    in_a_viewport = isinstance(parent.parentWidget(), QAbstractScrollArea)
    room = parent.rect().adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
    spills = not (widget.size().isEmpty() or parent.size().isEmpty()) and not room.contains(
        widget.geometry()
    )
    if spills and not in_a_viewport and not isinstance(widget, QSplitterHandle):
        yield f"clipped: {_name(widget)} by {_name(parent)}"


def _overlaps(parent):
    if isinstance(parent, (QAbstractScrollArea, *_OWN_PARTS)):
        return
    solid = [
        child
        for child in _children(parent)
        if not child.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        and not isinstance(child, QSplitterHandle)
    ]
    for one, other in combinations(solid, 2):
        shared = one.geometry() & other.geometry()
        if min(shared.width(), shared.height()) > _SLACK:
            yield f"overlap: {_name(one)} and {_name(other)}"


def _sideways(widget):
    if isinstance(widget, QAbstractScrollArea):
        bar = widget.horizontalScrollBar()
        # A scroll area with its bar turned off hides what does not fit.
        if bar.maximum() > _SLACK and (bar.isVisible() or isinstance(widget, QScrollArea)):
            inner = widget.widget() if isinstance(widget, QScrollArea) else None
            yield f"scrolls sideways: {_name(widget)}" + (f" of {_name(inner)}" if inner else "")


def _stage_scrolling(window):
    if isinstance(window, QDialog):
        if window.size().boundedTo(window.parentWidget().size()) != window.size():
            yield f"does not fit: the dialog needs {window.width()}×{window.height()}"
        return
    stage = window.workspace.widget
    whole = QRect(stage.mapTo(window, QPoint()), stage.size())
    if stage.isVisible() and not window.rect().contains(whole):
        yield f"does not fit: {_name(stage)} needs {stage.width()}×{stage.height()}"


def _primaries(widgets):
    primary = [_name(one) for one in widgets if one.property("variant") == "primary"]
    if len(primary) > 1:
        yield f"more than one primary button: {', '.join(primary)}"


def _painted_short(window):
    with _watching_text() as cut:
        window.grab()
    return [f"cut short: painted {text[:70]!r}" for text in cut]


@contextmanager
def _watching_text():
    """Text that a widget paints for itself is cut by `elidedText`, or by too small a box."""
    cut, draw = [], QPainter.drawText

    def eliding(elide):
        def watched(metrics, text, *rest):
            if (shown := elide(metrics, text, *rest)) != text:
                cut.append(text)
            return shown

        return watched

    def drawing(painter, *given):
        if len(given) == 3 and isinstance(given[0], QRect | QRectF) and isinstance(given[2], str):
            box, flags, text = QRectF(given[0]), int(given[1]), given[2]
            needed = painter.boundingRect(box, flags, text)
            spills = needed.width() > box.width() + 2 * _SLACK
            spills |= needed.height() > box.height() + painter.fontMetrics().height() / 2
            if spills and text.strip() and not flags & Qt.TextFlag.TextDontClip:
                cut.append(text)
        return draw(painter, *given)

    with (
        patch.object(QFontMetrics, "elidedText", eliding(QFontMetrics.elidedText)),
        patch.object(QFontMetricsF, "elidedText", eliding(QFontMetricsF.elidedText)),
        patch.object(QPainter, "drawText", drawing),
    ):
        yield cut
