"""The card that holds the shared text in an editor and a ruler, and keeps the two in step."""

from collections.abc import Collection

from PySide6.QtGui import QHideEvent, QShowEvent

from explorer.core.text.labels import plural
from explorer.state.selection import PickedBoundary, PickedPiece, PickedToken, SelectedPlace
from explorer.state.session import Session
from explorer.state.tokens.tokenized_text import TokenizedText
from explorer.ui.text import wording
from explorer.ui.text.copy_buttons import CopyButtons
from explorer.ui.text.marks import ByteSpan, FoundSpans
from explorer.ui.text.picking import PickingEditor, PickingRuler
from explorer.ui.text.ruler.columns import Lane
from explorer.ui.text.sheet import TextSheet
from explorer.ui.widgets.layouts import column, holder
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.widgets.tiles.sentence import SentenceLabel
from explorer.ui.widgets.while_shown import WhileShown
from explorer.ui.widgets.workspace import Parts


class TextCard(Card):
    """`sheet` holds the editor, the notes and the ruler, and is the first thing in `body`.

    A workspace words the card in `describe`. What it adds to `notes` is put away on a stage; what
    it adds to `body` or to the header is its own to put away.
    """

    staged = False

    def __init__(self, session: Session, text: TokenizedText) -> None:
        super().__init__("Your text")
        self._session, self._text, document = session, text, session.document
        self._placing_caret = self._caret_is_ahead = self._newly_selected = False
        self._dragged: ByteSpan | None = None
        self.editor = editor = PickingEditor(session)
        self.ruler = ruler = PickingRuler(text.encoding, text.tokenizer)
        editor.show_tokens(text.encoding, text.tokenizer)
        self.hint = SentenceLabel("", "muted")
        self.notes = column(self.hint, gap=2)
        self.sheet = TextSheet(editor, holder(self.notes), ruler)
        self.body.addWidget(self.sheet, 1)
        self.copy = CopyButtons(session, text)
        self.add_header_widget(self.copy)

        changes = text.changed, text.picked_changed, document.hovered_span_changed
        self._shown = WhileShown(self, self._refresh, *changes)
        WhileShown(self, self._show_words, text.changed, editor.text_changed)
        document.selection_changed.connect(self._on_selected)
        editor.cursorPositionChanged.connect(self._follow_caret)
        editor.selectionChanged.connect(self._on_editor_selection)
        editor.hovered.connect(ruler.peek)
        editor.token_picked.connect(self._select_token)
        ruler.hovered.connect(document.set_hovered_span)
        ruler.token_picked.connect(self._go_to_token)
        ruler.span_picked.connect(self._select_span)
        for view in (editor, ruler):
            view.boundaries.picked.connect(self._select_boundary)

    def describe(self) -> None:
        """Called with each new encoding, to set the title and the hint."""

    def parts(self) -> Parts:
        ruler = [self.ruler]
        return {"text": [self.editor], "tokens": ruler, "ids": ruler, "ruler": ruler}

    def show_only(self, parts: Collection[str] | None) -> None:
        """Those of `parts` that are this card's, large and alone. None brings all back."""
        self.staged = parts is not None
        self.sheet.setVisible(parts is None or not self.parts().keys().isdisjoint(parts))
        self.sheet.show_only(parts)
        self.copy.setVisible(not self.staged)
        self._show_header()

    def set_lanes(self, lanes: Collection[Lane]) -> None:
        """The ruler's rows while nothing is staged. With none, there is no ruler."""
        self.sheet.set_lanes(lanes)

    def show_found(self, found: FoundSpans | None) -> None:
        """Mark what a search found, and scroll to the current one."""
        self.editor.show_found(found)
        self.ruler.show_found(found)
        if found is not None and found.current is not None:
            span = found[found.current]
            start = self._text.encoding.offsets.byte_to_char(span[0])
            self._place_caret(start, start)
            self.ruler.reveal(*self.ruler.columns.of_span(span))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._text.set_watched(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._text.set_watched(self, False)

    def _show_header(self) -> None:
        if self.staged:
            self.title_label.hide()
            self.note_label.hide()
        else:
            super()._show_header()

    def _show_words(self) -> None:
        encoding, ready = self._text.encoding, self._text.up_to_date
        characters = plural(len(self._session.document.text), "character")
        self.set_note(wording.counts(encoding) if ready else f"{characters} · encoding…")
        size = plural(encoding.offsets.byte_count, "byte")
        self.note_label.setToolTip(plain_tooltip(f"{size} of UTF-8" if ready else ""))
        self.copy.setEnabled(ready and len(encoding) > 0)
        self.describe()
        self.hint.setVisible(bool(self.hint.text()))

    def _refresh(self) -> None:
        text, editor, ruler = self._text, self.editor, self.ruler
        if text.encoding is not ruler.columns.given:
            editor.show_tokens(text.encoding, text.tokenizer)
            ruler.show_tokens(text.encoding, text.tokenizer)
        picked, hovered = text.picked, self._session.document.hovered_span
        token = self._selected_span()
        start, end = editor.selected_span()
        in_editor = (self._byte_of(start), self._byte_of(end)) if start < end else None
        editor.show_spans(hovered, None if in_editor else token)
        editor.show_piece(picked.piece if isinstance(picked, PickedPiece) else None)
        editor.boundaries.show_picked(picked)
        ruler.show_spans(hovered, self._dragged or in_editor or token)
        ruler.show_picked(picked)
        if self._caret_is_ahead:
            self._follow_caret()
        if self._newly_selected and isinstance(picked, PickedToken | PickedBoundary):
            self._newly_selected = False
            if in_editor or not editor.token_boxes(picked[0]):
                self._place_caret_after(picked[0])
            ruler.reveal_picked()

    def _selected_span(self) -> ByteSpan | None:
        text, selection = self._text, self._session.document.selection
        if not isinstance(text.picked, PickedToken):
            return None
        if isinstance(selection, SelectedPlace) and text.piece != text.encoding[text.picked[0]].id:
            return selection.start, selection.end  # The tokens that its piece is in at this step.
        return self.editor.token_span(text.picked.position)

    def _on_selected(self) -> None:
        """Scroll to a new selection, but not to one that a scrub carries along."""
        self._newly_selected, self._dragged = True, None
        self._shown.request()

    def _on_editor_selection(self) -> None:
        self._dragged = None
        self._shown.request()

    def _byte_of(self, position: int) -> int:
        offsets = self._text.encoding.offsets
        return offsets.char_to_byte(min(position, len(offsets.text)))

    def _follow_caret(self) -> None:
        self._caret_is_ahead = self._text.encoding.text != self.editor.text()
        self.ruler.follow_caret(self._byte_of(self.editor.caret()), scroll=not self._placing_caret)

    def _select_token(self, index: int) -> None:
        self._text.select(PickedToken(index))

    def _select_boundary(self, after: int) -> None:
        self._text.select(PickedBoundary(after))

    def _go_to_token(self, index: int) -> None:
        self._place_caret_after(index)
        self._select_token(index)

    def _select_span(self, span: ByteSpan) -> None:
        encoding, scrolled = self._text.encoding, self.ruler.verticalScrollBar().value()
        if (index := encoding.token_at_byte(span[0])) is not None:
            self._select_token(index)
        self.ruler.verticalScrollBar().setValue(scrolled)
        offsets = encoding.offsets
        self._place_caret(offsets.byte_to_char(span[0]), offsets.byte_to_char(span[1] - 1) + 1)
        # The editor can only select whole characters; the ruler keeps the very bytes.
        self._dragged = span
        self._shown.request()

    def _place_caret_after(self, index: int) -> None:
        end = self._text.encoding[index].char_end
        self._place_caret(end, end)

    def _place_caret(self, start: int, end: int) -> None:
        """Move the editor's caret for the ruler, which must hold still under the pointer."""
        if self._text.encoding.text == self.editor.text():
            self._placing_caret = True
            self.editor.select_span(start, end)
            self._placing_caret = False
