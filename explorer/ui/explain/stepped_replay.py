"""The controls of a replay that goes one move at a time."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from explorer.ui.explain.replay_page import ReplayPage
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.tiles.canvas import Canvas


class SteppedReplay(ReplayPage):
    """Subclasses say how many moves there are, and show the one at `index`."""

    def __init__(self, move: str, ending: str) -> None:
        super().__init__()
        self.index = 0
        self.caption = PlainLabel(wrap=True)
        self.caption.setMinimumWidth(1)
        self.counter = PlainLabel("", "muted")
        self.back = make_button("Back", tooltip=f"Go back one {move} (Left)")
        self.next = make_button("Next", "primary", f"Go on to the next {move} (Right)")
        self.to_end = make_button(ending, tooltip=f"Skip to the {ending.lower()} (End)")
        self.canvas = Canvas("Replay", largest=26)
        controls = row((self.caption, 1), self.counter, self.back, self.next, self.to_end, gap=6)
        self.setLayout(column(controls, (self.canvas, 1), gap=2, margin=2))
        self.back.clicked.connect(lambda: self.go_to(self.index - 1))
        self.next.clicked.connect(lambda: self.go_to(self.index + 1))
        self.to_end.clicked.connect(lambda: self.go_to(self._last))
        for widget in (self.canvas, self.back, self.next, self.to_end):
            widget.installEventFilter(self)

    @property
    def _last(self) -> int:
        raise NotImplementedError

    def _show_move(self, index: int, *, ahead: bool) -> None:
        raise NotImplementedError

    def go_to(self, index: int) -> None:
        self.index = index = max(0, min(index, self._last))
        ahead = index < self._last
        for button, usable in ((self.back, index > 0), (self.next, ahead), (self.to_end, ahead)):
            if button.hasFocus() and not usable:
                self.canvas.setFocus()
            button.setEnabled(usable)
        self._show_move(index, ahead=ahead)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride
        if not isinstance(event, QKeyEvent) or event.type() not in kinds:
            return False
        targets: dict[int, int] = {
            Qt.Key.Key_Left: self.index - 1,
            Qt.Key.Key_Right: self.index + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: self._last,
        }
        if event.key() not in targets or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.go_to(targets[event.key()])
        return True
