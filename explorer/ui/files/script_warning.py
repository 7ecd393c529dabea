"""The warning that a split cuts the corpus's words apart, with the button that mends it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from explorer.analysis.train.cut_script import CutScript
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.tiles.sentence import SentenceLabel


class ScriptWarning(QFrame):
    mend_requested = Signal(object)
    """The `Split` that leaves the words whole."""

    def __init__(self, parent: QWidget, *, dismissible: bool = False) -> None:
        super().__init__(parent)
        self.setObjectName("warning")
        self._cut: CutScript | None = None
        self.finding = PlainLabel("", "strong", wrap=True)
        self.example = SentenceLabel()
        self.mend_button = make_button("", tooltip="It keeps these words whole")
        self.dismiss_button = make_button("Dismiss", "link")
        for button in (self.mend_button, self.dismiss_button):
            button.setAutoDefault(False)
        said = column(self.finding, self.example, gap=2)
        self.setLayout(row((said, 1), self.mend_button, self.dismiss_button, gap=14))
        self.dismiss_button.setVisible(dismissible)
        self.mend_button.clicked.connect(self._mend)
        self.dismiss_button.clicked.connect(self.hide)
        self.hide()

    def show_cut(self, cut: CutScript | None) -> None:
        self._cut = cut
        if cut is not None:
            self.finding.setText(cut.finding)
            self.example.setText(cut.example)
            self.mend_button.setText(f"Use {cut.remedy.title}")
        self.setVisible(cut is not None)

    def _mend(self) -> None:
        assert self._cut is not None
        self.mend_requested.emit(self._cut.remedy)
