"""The shared text with its tokens, the ruler, and the playhead that they follow."""

from PySide6.QtWidgets import QSizePolicy

from explorer.core.text.labels import plural
from explorer.state.session import Session
from explorer.state.shelf import CHARACTERS, TRAINED, WORDS
from explorer.ui.text import wording
from explorer.ui.text.bench_editor import BenchEditor
from explorer.ui.text.bench_ruler import BenchRuler
from explorer.ui.text.copy_buttons import CopyButtons
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import ElidedLabel
from explorer.ui.widgets.while_shown import WhileShown
from explorer.ui.workspaces.encode.round_trip import LossLine
from explorer.ui.workspaces.encode.transport import BenchTransport

_LEAST_EDITOR_HEIGHT = 44
_MOST_RULER_GROWTH = 1.4


class TextCard(Card):
    def __init__(self, session: Session) -> None:
        super().__init__("Your text")
        self._bench = session.bench
        self._caret_is_ahead = False
        self.editor = BenchEditor(session)
        self.editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.hint = ElidedLabel("", "muted")
        self.losses = LossLine(session.bench)
        self.ruler = BenchRuler(session)
        self.transport = BenchTransport(session)
        self.copy = CopyButtons(session, self._bench.encoder)
        self.add_header_widget(self.copy)
        self.body.addWidget(self.editor, 5)
        self.body.addLayout(row(self.hint, (self.losses, 1), gap=6))
        self.body.addWidget(self.ruler, 4)
        self.body.addWidget(self.transport)

        WhileShown(self, self._refresh, self._bench.encoder.changed, self.editor.text_changed)
        self.editor.cursorPositionChanged.connect(self._follow_caret)
        self.editor.hovered.connect(self.ruler.peek)
        theme().changed.connect(self._scale)
        self._scale()

    def _scale(self) -> None:
        self.editor.setMinimumHeight(theme().px(_LEAST_EDITOR_HEIGHT))
        self.ruler.setMaximumHeight(round(self.ruler.sizeHint().height() * _MOST_RULER_GROWTH))

    def _refresh(self) -> None:
        encoder, ready = self._bench.encoder, self.editor.up_to_date
        characters = plural(len(self.editor.text()), "character")
        self.set_note(wording.counts(encoder.encoding) if ready else f"{characters} · encoding…")
        self.copy.setEnabled(ready and len(encoder.encoding) > 0)
        hint = wording.unknown_hint(encoder.encoding, whole_words=self._bench.key == WORDS)
        # It speaks of the corpus, which a published tokenizer has never seen.
        hint = hint if self._bench.key in (TRAINED, CHARACTERS, WORDS) else ""
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        if self._caret_is_ahead:
            self._follow_caret()

    def _follow_caret(self) -> None:
        self._caret_is_ahead = not self.editor.up_to_date
        offsets = self._bench.encoder.encoding.offsets
        self.ruler.follow_caret(offsets.char_to_byte(min(self.editor.caret(), len(offsets.text))))
