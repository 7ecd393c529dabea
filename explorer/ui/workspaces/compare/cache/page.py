"""The Prompt cache view: how much of two prompts is shared, in characters and in tokens."""

from functools import partial

from PySide6.QtWidgets import QLayout

from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.shared_prefix import SharedPrefix, prefix_table, shared_prefix
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.workspaces.compare.cache.close_up import close_up, finding
from explorer.ui.workspaces.compare.cache.editor import PromptEditor
from explorer.ui.workspaces.compare.marks import MarkCanvas
from explorer.ui.workspaces.compare.one_tokenizer import OneTokenizer
from explorer.ui.workspaces.compare.page import ComparePage

_OPENING = "You are a travel guide. Keep your answers short.\n"
FIRST = _OPENING + "I have no car. How do I get to the sea?"
SECOND = _OPENING + "I have not driven. How do I get to the sea?"
_KEY = (
    "Blue text is in shared tokens. Orange text is shared, but in other tokens. ▲ marks the edit."
)


class CachePage(ComparePage):
    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, comparison, "Prompt cache")
        choice = OneTokenizer("Tokenizer", session.shelf, comparison)
        self.tokenizer = self.add_control("tokenizer", "Tokenizer", choice)
        self.first = self.register("first", PromptEditor("First prompt", 0, FIRST))
        self.second = self.register("second", PromptEditor("Second prompt", 1, SECOND))
        self.sheet = MarkCanvas("The tokens around the break")
        prompts = self._titled(self.first), self._titled(self.second)
        self.set_picture(column(*prompts, (self.sheet, 1), gap=6))
        self.note.setText(_KEY)

    def measure(self, contenders: list[Contender]) -> None:
        if not contenders:
            self.say_none_ready()
            return
        first, second = self.first.text(), self.second.text()
        self.compute(
            lambda: [shared_prefix(one, first, second) for one in contenders],
            partial(self._show, self.tokenizer.place_among(contenders)),
        )

    def clear(self) -> None:
        self._draw(None)

    def _show(self, place: int, prefixes: list[SharedPrefix]) -> None:
        self._draw(prefixes[place])
        self.set_table(prefix_table(prefixes))
        self.say(*finding(prefixes[place]))

    def _draw(self, prefix: SharedPrefix | None) -> None:
        self.first.show_prefix(prefix)
        self.second.show_prefix(prefix)
        self.sheet.show_marks(prefix and partial(close_up, prefix))

    def _titled(self, editor: PromptEditor) -> QLayout:
        editor.refused.connect(self.session.problem)
        return column(PlainLabel(editor.accessibleName(), "muted"), editor, gap=2)
