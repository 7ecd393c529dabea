"""The row above the cards: which tokenizer, and how it treats special tokens."""

from PySide6.QtWidgets import QCheckBox, QWidget

from explorer.core.text.labels import listed
from explorer.state.session import Session
from explorer.state.shelf import TRAINED
from explorer.ui.files.export_dialog import show_export_dialog
from explorer.ui.files.tokenizers.picker import TokenizerPicker
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import make_button, plain_tooltip
from explorer.ui.widgets.while_shown import WhileShown

_PICKER_WIDTH = 420


class TokenizerBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, chosen_text = session, session.chosen_text
        self.picker = TokenizerPicker(session)
        self.special = Choice(
            "Special tokens", {False: "Special tokens as text", True: "Special tokens as one token"}
        )
        self.special.setToolTip(
            plain_tooltip("What a spelling such as <|endoftext|> in your text becomes")
        )
        self.wrap = QCheckBox("Add start and end")
        self.export_button = make_button("Export…", tooltip="Write the trained tokenizer to a file")
        self.setLayout(row((self.picker, 2), None, self.wrap, self.special, self.export_button))

        self.special.chosen.connect(self._set_options)
        self.wrap.clicked.connect(self._set_options)
        self.export_button.clicked.connect(self._export)
        WhileShown(
            self,
            self._refresh,
            chosen_text.switched,
            chosen_text.options_changed,
            chosen_text.changed,
        )
        theme().changed.connect(self._scale)
        self._scale()

    def _scale(self) -> None:
        self.picker.setMaximumWidth(theme().px(_PICKER_WIDTH))

    def _set_options(self) -> None:
        self._session.chosen_text.set_special(allow=self.special.value(), add=self.wrap.isChecked())

    def _export(self) -> None:
        show_export_dialog(self._session, self)

    def _refresh(self) -> None:
        chosen_text = self._session.chosen_text
        tokenizer = chosen_text.tokenizer
        around = [*tokenizer.pipeline.before, *tokenizer.pipeline.after]
        self.special.set_value(chosen_text.allow_special)
        self.wrap.setChecked(chosen_text.add_special)
        self.wrap.setVisible(bool(around))
        names = listed([tokenizer.label(piece) for piece in around])
        self.wrap.setToolTip(plain_tooltip(f"The model expects {names} with every text"))
        self.export_button.setVisible(chosen_text.key == TRAINED)
