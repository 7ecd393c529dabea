"""What Encode adds to the text card: what decoding loses, and the transport."""

from explorer.state.session import Session
from explorer.state.shelf import CHARACTERS, TRAINED, WORDS
from explorer.ui.text import wording
from explorer.ui.text.card import TextCard
from explorer.ui.workspaces.encode.round_trip import LossLine
from explorer.ui.workspaces.encode.transport import SweepTransport


class EncodeText(TextCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.chosen_text)
        self.losses = LossLine(session)
        self.transport = SweepTransport(session)
        self.notes.addWidget(self.losses)
        self.body.addWidget(self.transport)

    def describe(self) -> None:
        text = self._session.chosen_text
        unseen = wording.unseen_by(self._session.run)
        hint = wording.unknown_hint(text.encoding, unseen, whole_words=text.key == WORDS)
        # It speaks of the corpus, which a published tokenizer has never seen.
        self.hint.setText(hint if text.key in (TRAINED, CHARACTERS, WORDS) else "")
