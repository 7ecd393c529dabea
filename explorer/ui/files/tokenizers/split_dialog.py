"""Asking how to split text for a rank file, which does not say."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import CUSTOM, PATTERNS, Split
from explorer.core.text.labels import shortened, visible
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.split_controls import SplitControls
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import PlainLabel, make_button

_WIDTH = 540
_SAMPLE = "I'M paying $12345 for iPhones."


class SplitDialog(QDialog):
    chosen = Signal(object)
    """The `Split`."""

    def __init__(self, file_name: str, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Open tokenizer")
        titles = {name: Split.named(name).title for name in PATTERNS}
        self._split = SplitControls(titles | {CUSTOM: "your pattern"}, self)
        self._split.set_value(Split.named("gpt2"))
        self.choice, self.pattern = self._split.choice, self._split.pattern
        self.preview = PlainLabel("", "strong", wrap=True)
        self.open_button = make_button("Open", "primary")
        cancel = make_button("Cancel")
        reason = (
            f"{shortened(file_name, 50)} is not a published file, and a rank file holds only "
            "pieces. Choose the split it was trained with: another gives other tokens."
        )
        self.setLayout(
            column(
                PlainLabel("How does it split text into words?", "lead"),
                PlainLabel(reason, "muted", wrap=True),
                row(self.choice, (self.pattern, 1)),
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
        self._show_preview()
        self.resize(theme().px(_WIDTH), self.heightForWidth(theme().px(_WIDTH)) + theme().px(20))

    def _show_preview(self) -> None:
        try:
            text, usable = " | ".join(map(visible, self._split.value().words(_SAMPLE))), True
        except ExplorerError as error:
            text, usable = str(error), False
        self.preview.setText(text)
        self.preview.set_role("strong" if usable else "error")
        self.open_button.setEnabled(usable)

    def _open(self) -> None:
        self.accept()
        self.chosen.emit(self._split.value())
