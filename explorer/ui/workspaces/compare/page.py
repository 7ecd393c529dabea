"""A page that measures the compared tokenizers."""

from explorer.analysis.compare.contender import Contender
from explorer.analysis.table import Table
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.ui.widgets.pages.page import Page


class ComparePage(Page):
    """Subclasses give `measure`, and show all that it finds at once. Until every tokenizer has
    loaded, the last finding stays with its picture."""

    def __init__(self, session: Session, comparison: Comparison, name: str) -> None:
        super().__init__(session, name)
        self.comparison = comparison
        self.watch(comparison.changed)

    def measure(self, contenders: list[Contender]) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Take the picture away."""
        raise NotImplementedError

    def refresh(self) -> None:
        contenders = self.comparison.contenders()
        if not self.headline.text():
            self.say("Loading the tokenizers…" if contenders is None else "Measuring…")
        if contenders is not None:
            self.measure(contenders)

    def say_none_ready(self) -> None:
        self.clear()
        self.set_table(Table((), ()))
        self.say("No tokenizer is ready.", "Choose one from the menu at the top right.")

    def say_problem(self, message: str) -> None:
        self.clear()
        super().say_problem(message)


def in_turn(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
