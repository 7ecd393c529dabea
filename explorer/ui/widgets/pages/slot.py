"""The place of something that a lesson can put away."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import PlainLabel

_SHOWN_OR_HIDDEN = QEvent.Type.ShowToParent, QEvent.Type.HideToParent


class StageSlot(QWidget):
    """On show while it is wanted and its content is not hidden, so that a lesson and a page can
    each hide the content without undoing what the other did. Its label comes and goes with it."""

    def __init__(self, content: QWidget, parent: QWidget, label: str = "") -> None:
        super().__init__(parent)
        self.content, self._wanted = content, True
        self.label = PlainLabel(label, "muted", self)
        self.label.setVisible(bool(label))
        self.setLayout(row(self.label, (content, 1), gap=7))
        content.installEventFilter(self)
        self._follow()

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHOWN_OR_HIDDEN:
            self._follow()
        return False

    def _follow(self) -> None:
        told = self.content.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        self.setVisible(self._wanted and not (told and self.content.isHidden()))
