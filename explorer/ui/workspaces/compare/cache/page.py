"""The Prompt cache view: how much of two prompts is shared, in characters and in tokens."""

from PySide6.QtWidgets import QLayout

from explorer.analysis.compare.shared_prefix import SharedPrefix, prefix_table, shared_prefix
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.text import ElidedLabel, PlainLabel
from explorer.ui.workspaces.compare.cache.close_up import close_up, finding
from explorer.ui.workspaces.compare.cache.editor import PromptEditor
from explorer.ui.workspaces.compare.figure_table import FigureTable
from explorer.ui.workspaces.compare.marks import MarkCanvas
from explorer.ui.workspaces.compare.one_tokenizer import OneTokenizer, say_none_ready

_OPENING = "You are a travel guide. Keep your answers short.\n"
FIRST = _OPENING + "I have no car. How do I get to the sea?"
SECOND = _OPENING + "I have not driven. How do I get to the sea?"
_KEY = "Blue: shared tokens.   Orange: same characters, other tokens.   Pin: the edit."


class CachePage(Page):
    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, "Prompt cache")
        self._comparison = comparison
        choice = OneTokenizer("Tokenizer", session.shelf, comparison)
        self.tokenizer = self.add_control("tokenizer", "Tokenizer", choice)
        self.controls.add_gap()
        self.controls.add(ElidedLabel(_KEY, "muted"))
        self.first = self.register("first", PromptEditor("First prompt", 0, FIRST))
        self.second = self.register("second", PromptEditor("Second prompt", 1, SECOND))
        self.sheet = MarkCanvas("The tokens around the break")
        self.figures = FigureTable("The shared prefix under each tokenizer")
        prompts = row((self._titled(self.first), 1), (self._titled(self.second), 1))
        self.set_picture(column((prompts, 2), (self.sheet, 3), self.figures, gap=6))
        self.watch(comparison.changed)

    def refresh(self) -> None:
        contenders = self._comparison.contenders()
        first, second = self.first.text(), self.second.text()
        self.compute(lambda: [shared_prefix(one, first, second) for one in contenders], self._show)

    def _show(self, prefixes: list[SharedPrefix]) -> None:
        prefix = next((p for p in prefixes if p.contender.key == self.tokenizer.value()), None)
        self.first.show_prefix(prefix)
        self.second.show_prefix(prefix)
        self.sheet.show_marks(close_up(prefix) if prefix else [])
        self.set_table(prefix_table(prefixes))
        self.figures.show_table(self.table)
        if prefix:
            self.say(*finding(prefix))
        else:
            say_none_ready(self, self._comparison)

    def _titled(self, editor: PromptEditor) -> QLayout:
        editor.refused.connect(self.session.problem)
        return column(PlainLabel(editor.accessibleName(), "heading"), (editor, 1), gap=4)
