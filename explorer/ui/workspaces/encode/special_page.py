"""The Special tab: a chat message encoded both ways, and the user's own special tokens."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from explorer.analysis.encode.chat_sample import CHAT_MARKS, chat_sample, special_spellings
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import plural, shortened
from explorer.state.session import Session
from explorer.state.shelf import TRAINED
from explorer.state.tokens.live_encoding import LiveEncoding
from explorer.ui.widgets.layouts import column, holder, row, spaced
from explorer.ui.widgets.text import ElidedLabel, PlainLabel, make_button
from explorer.ui.widgets.tiles.row import TileStrip
from explorer.ui.widgets.while_shown import WhileShown

_WAYS = {False: "As text", True: "As one token"}


class SpecialPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, chosen_text = session, session.chosen_text
        self.summary = ElidedLabel("", "muted")
        self.sample_button = make_button(
            "Put it in the editor", "link", "Replaces your text; Undo brings that back"
        )
        self._ways = {allow: LiveEncoding(chosen_text.tokenizer, self) for allow in _WAYS}
        self.strips = {allow: TileStrip(chosen_text.tokenizer) for allow in _WAYS}
        self.counts = {allow: PlainLabel("", "muted") for allow in _WAYS}
        ways = spaced(QGridLayout(), gap=6)
        for allow, title in _WAYS.items():
            self.strips[allow].setAccessibleName(title)
            cells = PlainLabel(title), self.counts[allow], self.strips[allow]
            for number, cell in enumerate(cells):
                ways.addWidget(cell, int(allow), number)
        self.own = QLineEdit()
        self.own.setAccessibleName("Your own special tokens")
        self.own.setPlaceholderText("With spaces between them, such as <|user|> <|end|>")
        self.apply_button = make_button("Apply")
        self.chat_button = make_button("Add chat tokens", tooltip=" and ".join(CHAT_MARKS))
        self._own_row = holder(
            row(PlainLabel("Your own"), (self.own, 1), self.apply_button, self.chat_button, gap=6)
        )
        self.problem = ElidedLabel("", "error")
        self.problem.hide()
        top = row((self.summary, 1), self.sample_button)
        self.setLayout(column(top, ways, self._own_row, self.problem, None, gap=7))

        for way in self._ways.values():
            way.changed.connect(self._show_ways)
            way.failed.connect(session.problem)
            session.closed.connect(way.close)
        self.sample_button.clicked.connect(self._use_sample)
        self.own.returnPressed.connect(self._apply)
        self.apply_button.clicked.connect(self._apply)
        self.chat_button.clicked.connect(self._add_chat_marks)
        WhileShown(self, self._refresh, chosen_text.changed, chosen_text.switched)
        WhileShown(self, self._show_own, session.document.special_tokens_changed)

    def _use_sample(self) -> None:
        self._session.document.set_text(chat_sample(self._session.chosen_text.tokenizer))

    def _add_chat_marks(self) -> None:
        self.own.setText(" ".join(dict.fromkeys([*self.own.text().split(), *CHAT_MARKS])))
        self._apply()

    def _apply(self) -> None:
        spellings = tuple(self.own.text().split())
        try:
            self._refuse_pieces(spellings)
            self._session.document.set_special_tokens(spellings)
        except ExplorerError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self._show_own()

    def _refuse_pieces(self, spellings: tuple[str, ...]) -> None:
        """One spelling with two ids could not be exported."""
        for spelling in spellings:
            if self._session.run.model.id_of(spelling.encode()) is not None:
                raise ExplorerError(
                    f"“{shortened(spelling)}” is a piece already: "
                    f"choose a spelling that text does not use, such as <|{shortened(spelling)}|>."
                )

    def _show_own(self) -> None:
        spellings = self._session.document.special_tokens
        self.own.setText(" ".join(spellings))
        self.problem.hide()
        self.chat_button.setVisible(not set(CHAT_MARKS) <= set(spellings))

    def _refresh(self) -> None:
        chosen_text = self._session.chosen_text
        tokenizer, trained = chosen_text.tokenizer, chosen_text.key == TRAINED
        if count := len(special_spellings(tokenizer)):
            about = (
                f"A chat message, both ways. This tokenizer has {plural(count, 'special token')}."
            )
        else:
            about = "This tokenizer has no special tokens, so a chat message is the same both ways."
        self.summary.setText(about)
        self._own_row.setVisible(trained)
        if not trained:
            self.problem.hide()
        for allow, way in self._ways.items():
            way.encode(tokenizer, chat_sample(tokenizer), allow_special=allow)

    def _show_ways(self) -> None:
        for allow, way in self._ways.items():
            self.strips[allow].show_tokens(way.tokenizer, way.encoding)
            self.counts[allow].setText(plural(len(way.encoding), "token"))
