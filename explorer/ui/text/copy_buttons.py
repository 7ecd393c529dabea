"""The links that copy an encoding's ids or tokens."""

from PySide6.QtWidgets import QWidget

from explorer.core.text.labels import plural
from explorer.state.session import Session
from explorer.state.tokens.live_encoding import LiveEncoding
from explorer.ui.text import wording
from explorer.ui.text.clipboard import copy_text
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import make_button


class CopyButtons(QWidget):
    def __init__(self, session: Session, text: LiveEncoding) -> None:
        super().__init__()
        self._session, self._text = session, text
        self.ids_button = make_button("Copy ids", "link", "As a JSON list of numbers")
        self.tokens_button = make_button("Copy tokens", "link", "As a JSON list of strings")
        self.setLayout(row(self.ids_button, self.tokens_button))
        self.ids_button.clicked.connect(self._copy_ids)
        self.tokens_button.clicked.connect(self._copy_tokens)

    def _copy_ids(self) -> None:
        encoding = self._text.encoding
        copy_text(wording.ids_as_json(encoding))
        self._session.noted.emit(f"Copied {plural(len(encoding), 'id')}.")

    def _copy_tokens(self) -> None:
        encoding = self._text.encoding
        copy_text(wording.tokens_as_json(encoding, self._text.tokenizer))
        self._session.noted.emit(f"Copied {plural(len(encoding), 'token')}.")
