"""Work on the window's thread that must wait at times, and what runs it."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

Moves = Iterator[None]
"""Each `yield` gives the event loop a turn."""

_TURN_MS = 10


class Mover(QObject):
    """Runs one piece of work at a time: starting another drops the first. A fault ends it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._moves: Moves | None = None
        self._timer = QTimer(self, interval=_TURN_MS)
        self._timer.timeout.connect(self.move)

    @property
    def busy(self) -> bool:
        return self._moves is not None

    def start(self, moves: Moves) -> None:
        self._moves = moves
        self._timer.start()

    def stop(self) -> None:
        self._moves = None
        self._timer.stop()

    def move(self) -> None:
        moves, going = self._moves, False
        try:
            going = moves is not None and next(moves, True) is None
        finally:
            if not going and self._moves is moves:
                self.stop()
