"""The Lookup view: from a text to the matrix that the model reads."""

from PySide6.QtWidgets import QSpinBox

from explorer.analysis.embed.lookup import MOST_TOKENS, Lookup, look_up
from explorer.analysis.table import Table
from explorer.state.embedding import Embeddings
from explorer.state.session import Session
from explorer.storage.corpus.presets import load_preset
from explorer.ui.text.token_editor import TokenEditor
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.page import Page
from explorer.ui.workspaces.embed.before_training import LOADING, BeforeTraining
from explorer.ui.workspaces.embed.lookup.diagram import LookupDiagram
from explorer.ui.workspaces.embed.lookup.wording import finding

EXAMPLE = "The old king saw the young king."
_FEW = 24
_LINE = 60
_DIMENSIONS = {"first": f"First {_FEW} dimensions", "all": "All dimensions"}


class LookupPage(Page):
    """The example stands in for the window's opening text, which stays until this is edited."""

    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__(session, "Lookup")
        self._embeddings, self._document = embeddings, session.document
        self.lookup: Lookup | None = None
        self._pristine = self._document.text == load_preset("classic").sample
        self.editor = self.register("text", TokenEditor())
        self.editor.setAccessibleName("Your text")
        self.editor.setPlaceholderText("Type or paste any text")
        self.position = self.add_control("position", "Token at position", QSpinBox())
        self.position.setRange(0, MOST_TOKENS - 1)
        self.position.setValue(2)
        self.dimensions = self.add_control("dimensions", "", Choice("Dimensions", _DIMENSIONS))
        self.controls.add_gap()
        self.untrained = self.add_control("untrained", "", BeforeTraining())
        self.body.insertWidget(1, self.editor)
        self.stages = LookupDiagram()
        self.set_picture(column((self.stages, 1)))

        self._show_text()
        self.editor.clear_history()
        self._scale()
        self.editor.text_changed.connect(self._share_text)
        self.editor.refused.connect(session.problem)
        self.editor.token_picked.connect(self.position.setValue)
        self.stages.picked.connect(self.position.setValue)
        self._document.text_changed.connect(self._follow_document)
        theme().changed.connect(self._scale)
        self.watch(embeddings.changed)

    def refresh(self) -> None:
        self._show_text()
        self._scale()
        table, shown = self._embeddings.table, self.untrained.table_of(self._embeddings)
        text, last = self.editor.text(), self.lookup
        if table is None:
            self._clear()
            self.say(*LOADING)
        elif last is not None and last.table is shown and last.encoding.text == text:
            self._show(last)
        else:
            self.compute(lambda: look_up(table, text, shown), self._show)

    def say_problem(self, message: str) -> None:
        self._clear()
        super().say_problem(message)

    def _clear(self) -> None:
        self.lookup = None
        self.stages.show_lookup(None, None, 0)
        self.set_table(Table((), ()))

    def _show(self, lookup: Lookup) -> None:
        if lookup is not self.lookup:
            self.lookup = lookup
            self.editor.show_tokens(lookup.encoding, lookup.table.tokenizer)
            self.set_table(lookup.as_table())
        self.say(*finding(lookup))
        if lookup.too_long:
            self.detail.set_role("error")
        selected = max(0, min(self.position.value(), len(lookup) - 1))
        self.position.setValue(selected)
        few = self.dimensions.value() == "first"
        self.stages.show_lookup(lookup, _FEW if few else None, selected)
        self.editor.show_spans(None, self.editor.token_span(selected) if len(lookup) else None)

    def _wanted_text(self) -> str:
        return EXAMPLE if self._pristine else self._document.text

    def _show_text(self) -> None:
        self.editor.set_text(self._wanted_text())

    def _share_text(self) -> None:
        if self.editor.text() != self._wanted_text():
            self._pristine = False
            self._document.set_text(self.editor.text())

    def _follow_document(self) -> None:
        self._pristine = False
        self.invalidate()

    def _scale(self) -> None:
        text = self.editor.text()
        self.editor.setFixedHeight(theme().px(72 if len(text) > _LINE or "\n" in text else 46))
