"""A row of controls that wraps like text, and tabs that fold into a drop-down."""

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.pages.slot import StageSlot
from explorer.ui.widgets.panels.tabs import Tabs

_GAP, _LINE_GAP, _LEAST_TABS = 14, 6, 170


class FoldingTabs(QWidget):
    """Tabs where they fit, and else a drop-down of their titles."""

    def __init__(self, tabs: Tabs) -> None:
        super().__init__()
        self.tabs = tabs
        self.folded: Choice[int] | None = None
        tabs.setParent(self)
        tabs.currentChanged.connect(self._arrange)

    def sizeHint(self) -> QSize:
        wish = self.tabs.sizeHint()
        return QSize(wish.width(), max(wish.height(), theme().px(32)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme().px(_LEAST_TABS), self.sizeHint().height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        wish = self.tabs.sizeHint()
        fits = wish.width() <= self.width()
        self.tabs.setGeometry(0, (self.height() - wish.height()) // 2, wish.width(), wish.height())
        self.tabs.setVisible(fits)
        if self.folded is None and not fits:
            titles = {place: self.tabs.tabText(place) for place in range(self.tabs.count())}
            self.folded = Choice(self.tabs.accessibleName(), titles)
            self.folded.setParent(self)
            self.folded.chosen.connect(self.tabs.setCurrentIndex)
        if self.folded is not None:
            self.folded.set_value(self.tabs.currentIndex())
            self.folded.resize(min(self.folded.sizeHint().width(), self.width()), self.height())
            self.folded.setVisible(not fits)


class ControlRow(QWidget):
    """Each control gets the width that it asks for, on a new line if need be. A control may be
    hidden and shown at will, and its label goes with it."""

    def __init__(self) -> None:
        super().__init__()
        self.slots: dict[StageSlot, int] = {}
        """Each with its share of a line's spare room."""
        self._left: int | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        theme().changed.connect(self._rearrange)

    def add(self, widget: QWidget, label: str = "", stretch: int = 0) -> StageSlot:
        if label:
            widget.setAccessibleName(widget.accessibleName() or label)
        slot = StageSlot(FoldingTabs(widget) if isinstance(widget, Tabs) else widget, self, label)
        self.slots[slot] = stretch
        self._rearrange()
        return slot

    def add_gap(self) -> None:
        """What is added from now on keeps to the right of what was added before."""
        self._left = len(self.slots)

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width).values()), default=0)

    def sizeHint(self) -> QSize:
        wishes = [slot.sizeHint() for slot in self._shown()]
        width = sum(wish.width() for wish in wishes) + theme().px(_GAP) * max(0, len(wishes) - 1)
        return QSize(width, max((wish.height() for wish in wishes), default=0))

    def minimumSizeHint(self) -> QSize:
        least = QSize(0, 0)
        for slot in self._shown():
            least = least.expandedTo(slot.minimumSizeHint())
        return least

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._rearrange()
        elif event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return super().event(event)

    def _rearrange(self) -> None:
        self.updateGeometry()
        self._place()

    def _place(self) -> None:
        for slot, box in self._boxes(self.width()).items() if self.isVisible() else ():
            slot.setGeometry(box)

    def _shown(self) -> list[StageSlot]:
        return [slot for slot in self.slots if not slot.isHidden()]

    def _at_right(self) -> list[StageSlot]:
        return [] if self._left is None else list(self.slots)[self._left :]

    def _lines(self, room: int) -> list[dict[StageSlot, int]]:
        lines: list[dict[StageSlot, int]] = []
        gap, left = theme().px(_GAP), 0
        widths = {
            slot: min(room, max(slot.sizeHint().width(), slot.minimumSizeHint().width()))
            for slot in self._shown()
        }
        group = [slot for slot in self._at_right() if slot in widths]
        together = sum(widths[slot] + gap for slot in group) - gap
        for slot, width in widths.items():
            # Those at the right belong together, and go to the next line as one.
            if not lines or width > left or ([slot] == group[:1] and left < together <= room):
                lines.append({})
                left = room
            lines[-1][slot] = width
            left -= width + gap
        return lines

    def _boxes(self, room: int) -> dict[StageSlot, QRect]:
        boxes, gap, top = {}, theme().px(_GAP), 0
        at_right = self._at_right()
        for line in self._lines(room):
            spare = room - sum(line.values()) - gap * (len(line) - 1)
            shares = sum(self.slots[slot] for slot in line)
            pushed = next((slot for slot in line if slot in at_right), None)
            sizes = {}
            for slot, wish in line.items():
                width = wish + (spare * self.slots[slot] // shares if shares else 0)
                wraps = slot.hasHeightForWidth()
                height = slot.heightForWidth(width) if wraps else slot.sizeHint().height()
                sizes[slot] = width, height
            x, tallest = 0, max(height for _, height in sizes.values())
            for slot, (width, height) in sizes.items():
                x += spare if slot is pushed and not shares and (x or not top) else 0
                boxes[slot] = QRect(x, top + (tallest - height) // 2, width, height)
                x += width + gap
            top += tallest + theme().px(_LINE_GAP)
        return boxes
