"""The pane under the step view: the user's own text, tokenized at the playhead."""

from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from explorer.core.settings import SCHEMES
from explorer.core.text.labels import plural
from explorer.core.text.spelling import Scheme
from explorer.state.document import Selection
from explorer.state.session import Session
from explorer.ui.text import wording
from explorer.ui.text.copy_buttons import CopyButtons
from explorer.ui.text.document_editor import DocumentEditor
from explorer.ui.text.marks import ByteSpan
from explorer.ui.text.ruler import Ruler
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.text import ElidedLabel, make_button
from explorer.ui.widgets.while_shown import WhileShown


class EncoderPane(Card):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__("Your text", parent)
        self._session = session
        self._placing_caret = False
        self._caret_is_ahead = False
        self._picked: ByteSpan | None = None

        self.editor = DocumentEditor(session)
        self.editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.ruler = Ruler(session.encoder.encoding, session.encoder.tokenizer)
        self.hint = ElidedLabel("", "muted")
        self.bytes_link = make_button(
            "Start from bytes instead", "link", "The 256 bytes can spell any text"
        )
        self.copy = CopyButtons(session, session.encoder)
        self._lay_out()
        self._connect()
        self._show_encoding()

    def _lay_out(self) -> None:
        self.add_header_widget(self.copy)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        link_row = QHBoxLayout()
        link_row.addWidget(self.bytes_link)
        link_row.addStretch()
        self._left = QVBoxLayout()
        self._left.addWidget(self.editor, 1)
        self._left.addWidget(self.hint)
        self._left.addLayout(link_row)
        self._sides = QHBoxLayout()
        self._sides.addLayout(self._left, 1)
        self._sides.addWidget(self.ruler, 2)
        self.body.addLayout(self._sides)
        self._scale()

    def _scale(self) -> None:
        self._left.setSpacing(theme().px(2))
        self._sides.setSpacing(theme().px(10))

    def _connect(self) -> None:
        document = self._session.document
        document.selection_changed.connect(self._on_selection_changed)
        document.hovered_span_changed.connect(self._show_spans)
        WhileShown(self, self._show_encoding, self._session.encoder.changed)
        self.editor.text_changed.connect(self._show_counts)
        self.editor.cursorPositionChanged.connect(self._follow_caret)
        self.editor.selectionChanged.connect(self._on_selection_changed)
        self.editor.hovered.connect(self.ruler.peek)
        self.editor.token_picked.connect(self._select_token)
        self.ruler.hovered.connect(document.set_hovered_span)
        self.ruler.token_picked.connect(self._go_to_token)
        self.ruler.span_picked.connect(self._select_span)
        self.bytes_link.clicked.connect(self._start_from_bytes)
        theme().changed.connect(self._scale)

    @property
    def _up_to_date(self) -> bool:
        return self._session.encoder.encoding.text == self.editor.text()

    def _show_encoding(self) -> None:
        encoding, tokenizer = self._session.encoder.encoding, self._session.encoder.tokenizer
        run = self._session.run
        when = (
            f"after {plural(tokenizer.step, run.unit)}"
            if tokenizer.step
            else f"before any {run.unit}"
        )
        self.set_title(f"Your text, {when}")
        self.editor.show_tokens(encoding, tokenizer)
        self.ruler.show_tokens(encoding, tokenizer)
        hint = wording.unknown_hint(encoding, unseen=wording.unseen_by(run))
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.bytes_link.setVisible(bool(hint) and Scheme.BYTES in SCHEMES[run.settings.algorithm])
        self._show_counts()
        self._show_spans()
        if self._caret_is_ahead:
            self._follow_caret()

    def _show_counts(self) -> None:
        encoding, ready = self._session.encoder.encoding, self._up_to_date
        characters = plural(len(self.editor.text()), "character")
        self.set_note(wording.counts(encoding) if ready else f"{characters} · encoding…")
        self.copy.setEnabled(ready and len(encoding) > 0)

    def _show_spans(self) -> None:
        document = self._session.document
        token = document.selection.span if document.selection else None
        start, end = self.editor.selected_span()
        in_editor = (self._byte_of(start), self._byte_of(end)) if start < end else None
        self.editor.show_spans(document.hovered_span, None if in_editor else token)
        self.ruler.show_spans(document.hovered_span, self._picked or in_editor or token)

    def _byte_of(self, position: int) -> int:
        offsets = self._session.encoder.encoding.offsets
        return offsets.char_to_byte(min(position, len(offsets.text)))

    def _follow_caret(self) -> None:
        self._caret_is_ahead = not self._up_to_date
        self.ruler.follow_caret(self._byte_of(self.editor.caret()), scroll=not self._placing_caret)

    def _on_selection_changed(self) -> None:
        self._picked = None
        self._show_spans()

    def _select_token(self, index: int) -> None:
        token = self._session.encoder.encoding[index]
        span = self.editor.token_span(index) if self._up_to_date else None
        self._session.document.select(Selection(token.id, span))

    def _go_to_token(self, index: int) -> None:
        end = self._session.encoder.encoding[index].char_end
        self._place_caret(end, end)
        self._select_token(index)

    def _select_span(self, span: ByteSpan) -> None:
        offsets = self._session.encoder.encoding.offsets
        self._place_caret(offsets.byte_to_char(span[0]), offsets.byte_to_char(span[1] - 1) + 1)
        # The editor can only select whole characters; the ruler keeps the very bytes.
        self._picked = span
        self._show_spans()

    def _place_caret(self, start: int, end: int) -> None:
        """Move the editor's caret for the ruler, which must hold still under the pointer."""
        if self._up_to_date:
            self._placing_caret = True
            self.editor.select_span(start, end)
            self._placing_caret = False

    def _start_from_bytes(self) -> None:
        document = self._session.document
        settings = document.settings.with_scheme(Scheme.BYTES)
        # A corpus that is kept as words cannot be split another way.
        self._session.set_settings(
            replace(settings, split=document.corpus.cut_by or settings.split)
        )
