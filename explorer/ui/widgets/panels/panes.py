"""A splitter that starts in given proportions and has the theme's gap."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from explorer.ui.theme.theme import GAP, theme


class Panes(QSplitter):
    """`name` is the key under which the user's own proportions are remembered."""

    def __init__(
        self, name: str, orientation: Qt.Orientation, *shares: tuple[QWidget, int]
    ) -> None:
        super().__init__(orientation)
        self.setObjectName(name)
        self.setChildrenCollapsible(False)
        self._chosen: list[int] | None = None
        for widget, _ in shares:
            self.addWidget(widget)
        # Sizes larger than any screen are scaled down in proportion.
        self.setSizes([share * 1_000 for _, share in shares])
        self._scale()
        theme().changed.connect(self._scale)
        self.splitterMoved.connect(self._note_move)

    def choose(self, sizes: list[int]) -> None:
        """Take the user's own proportions."""
        self._chosen = sizes
        self.suggest()

    def suggest(self, *shares: int, insist: bool = False) -> None:
        """The user's own proportions come first, unless the caller insists."""
        sizes = shares if insist or self._chosen is None else self._chosen
        self.setSizes([max(size, 1) * 100_000 // max(sum(sizes), 1) for size in sizes])

    def _note_move(self) -> None:
        self._chosen = self.sizes()

    def _scale(self) -> None:
        self.setHandleWidth(theme().px(GAP))
