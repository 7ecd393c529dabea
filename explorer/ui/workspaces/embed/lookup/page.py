"""The Lookup view: from a text to the matrix that the model reads."""

from PySide6.QtWidgets import QSpinBox

from explorer.analysis.embed.lookup import MOST_TOKENS, Lookup, look_up
from explorer.analysis.table import Table
from explorer.state.embedding import Embeddings
from explorer.state.session import Session
from explorer.storage.corpus.presets import load_preset
from explorer.ui.text.token_editor import TokenEditor
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.control_row import ControlRow
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.workspaces.embed.before_training import LOADING, BeforeTraining
from explorer.ui.workspaces.embed.lookup.diagram import LookupDiagram
from explorer.ui.workspaces.embed.lookup.wording import finding

EXAMPLE = "The old man and the young man."
_CHARTS = {
    "rows": Tab("Rows", "The row that each token picks"),
    "table": Tab("In the table", "Where those rows lie in the whole table"),
    "positions": Tab("Plus positions", "What is added to the rows before the model reads them"),
}
_DIMENSIONS = {"few": 8, "first": 24, "all": None}


class LookupPage(Page):
    """The example stands in for the window's opening text, which stays until this is edited."""

    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__(session, "Lookup")
        self._embeddings, self._document = embeddings, session.document
        self.lookup: Lookup | None = None
        classic = load_preset("classic")
        self._openings = {classic.opening, classic.sample}
        self.editor = self.register("text", TokenEditor())
        self.editor.fit_to_text(2)
        self.editor.setAccessibleName("Your text")
        self.editor.setPlaceholderText("Type or paste any text")
        typing = ControlRow()
        typing.add(self.editor, stretch=1)
        self.body.insertWidget(self.body.indexOf(self.controls), typing)
        self.chart = self.add_control("chart", "", Tabs(_CHARTS))
        self.chart.setAccessibleName("What to show")
        self.controls.add_gap()
        self.position = self.add_control("position", "Position", QSpinBox())
        self.position.setRange(0, MOST_TOKENS - 1)
        self.position.setValue(2)
        counts = {
            name: f"First {count} numbers" if count else "All numbers"
            for name, count in _DIMENSIONS.items()
        }
        self.dimensions = self.add_control("dimensions", "", Choice("Dimensions", counts))
        self.untrained = self.add_control("untrained", "", BeforeTraining())
        self.stages = LookupDiagram()
        self.set_picture(column((self.stages, 1)))

        self._show_text()
        self.editor.clear_history()
        self.editor.text_changed.connect(self._share_text)
        self.editor.refused.connect(session.problem)
        self.editor.token_picked.connect(self.position.setValue)
        self.stages.picked.connect(self.position.setValue)
        self.watch(embeddings.changed, self._document.text_changed)

    def refresh(self) -> None:
        self._show_text()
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
        self.stages.show_lookup(None, self.chart.current, None, 0)
        self.set_table(Table((), ()))

    def _show(self, lookup: Lookup) -> None:
        if lookup is not self.lookup:
            self.lookup = lookup
            self.editor.show_tokens(lookup.encoding, lookup.table.tokenizer)
            self.set_table(lookup.as_table())
        say = self.say if len(lookup) and not lookup.too_long else self.say_instead
        say(*finding(lookup, self.chart.current))
        if lookup.too_long:
            self.detail.set_role("error")
        selected = max(0, min(self.position.value(), len(lookup) - 1))
        self.position.setValue(selected)
        self.dimensions.setEnabled(self.chart.current != "table")
        dimensions = _DIMENSIONS[self.dimensions.value()]
        self.stages.show_lookup(lookup, self.chart.current, dimensions, selected)
        self.editor.show_spans(None, self.editor.token_span(selected) if len(lookup) else None)

    def _wanted_text(self) -> str:
        return EXAMPLE if self._document.text in self._openings else self._document.text

    def _show_text(self) -> None:
        self.editor.set_text(self._wanted_text())

    def _share_text(self) -> None:
        if self.editor.text() != self._wanted_text():
            self._openings.clear()
            self._document.set_text(self.editor.text())
