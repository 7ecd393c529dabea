"""Asking how to split text for a rank file, which does not say."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import Split
from explorer.core.text.labels import shortened, visible
from explorer.core.text.sentences import piece
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.split_controls import SPLIT_TITLES, SplitControls
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.tiles.sentence import SentenceLabel

_WIDTH = 540
_SAMPLE = "I'M paying $12345 for iPhones."


class SplitDialog(QDialog):
    chosen = Signal(object)
    """The `Split`."""

    def __init__(self, file_name: str, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Open tokenizer")
        self._split = SplitControls(SPLIT_TITLES, self)
        self._split.set_value(Split.named("gpt2"))
        self.choice, self.pattern = self._split.choice, self._split.pattern
        self.preview = SentenceLabel()
        self.open_button = make_button("Open", "primary")
        cancel = make_button("Cancel")
        reason = (
            f"{shortened(file_name, 50)} holds only pieces, and is not a file that is known here. "
            "Choose the split that it was trained with, since another gives other tokens."
        )
        self.setLayout(
            column(
                PlainLabel("How does it split text into words?", "lead"),
                PlainLabel(reason, "muted", wrap=True),
                self.choice,
                self.pattern,
                (self.preview, 1),
                row(None, cancel, self.open_button),
                margin=18,
            )
        )
        self.open_button.setDefault(True)
        self.open_button.clicked.connect(self._open)
        cancel.clicked.connect(self.reject)
        self._split.chosen.connect(self._show_preview)
        self.pattern.textEdited.connect(self._show_preview)
        self.resize(theme().px(_WIDTH), 0)
        self._show_preview()

    def _show_preview(self) -> None:
        try:
            words = self._split.value().words(_SAMPLE)
            text, usable = " ".join(piece(visible(word)) for word in words), True
        except ExplorerError as error:
            text, usable = str(error), False
        self.preview.setText(text)
        self.preview.set_role("body" if usable else "error")
        self.open_button.setEnabled(usable)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _open(self) -> None:
        self.accept()
        self.chosen.emit(self._split.value())
