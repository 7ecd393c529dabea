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
        for widget, _ in shares:
            self.addWidget(widget)
        # Sizes larger than any screen are scaled down in proportion.
        self.setSizes([share * 1_000 for _, share in shares])
        self._scale()
        theme().changed.connect(self._scale)

    def _scale(self) -> None:
        self.setHandleWidth(theme().px(GAP))
