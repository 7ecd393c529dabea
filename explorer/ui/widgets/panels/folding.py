"""A row of controls that gives up its lesser ones as room runs short."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout, QWidget


def fold(
    row: QBoxLayout, room: int, lesser: Sequence[Sequence[QWidget]], elastic: QWidget, least: int
) -> None:
    """Hide the groups of `lesser`, first to last, until `elastic` has `least` pixels."""

    def width(widget: QWidget) -> int:
        wanted = max(widget.sizeHint().width(), widget.minimumWidth())
        return min(wanted, widget.maximumWidth()) + row.spacing()

    widgets = (item.widget() for i in range(row.count()) if (item := row.itemAt(i)))
    needed = least + sum(width(widget) for widget in widgets if widget and widget is not elastic)
    for group in lesser:
        fits = needed <= room
        for widget in group:
            widget.setVisible(fits)
        if not fits:
            needed -= sum(map(width, group))
