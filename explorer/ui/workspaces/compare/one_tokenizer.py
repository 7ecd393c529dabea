"""Picking one of the compared tokenizers, for a picture that has room for no more."""

from collections.abc import Sequence

from explorer.analysis.compare.contender import Contender
from explorer.core.text.labels import shortened
from explorer.state.compare.comparison import Comparison
from explorer.state.shelf import Shelf
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.pages.page import Page


class OneTokenizer(Choice[str]):
    """Its values are library keys. Until the user picks, it is the last of those compared."""

    def __init__(self, name: str, shelf: Shelf, comparison: Comparison) -> None:
        super().__init__(name, {})
        self._shelf, self._comparison = shelf, comparison
        self._picked = ""
        self.chosen.connect(self._remember)
        comparison.changed.connect(self._list)
        self._list()

    def among(self, contenders: Sequence[Contender]) -> Contender | None:
        return next((one for one in contenders if one.key == self.value()), None)

    def _remember(self) -> None:
        self._picked = self.value()

    def _list(self) -> None:
        keys = filter(self._shelf.available, self._comparison.keys())
        options = {key: shortened(self._shelf.title(key), 30) for key in keys} or {"": "None"}
        if list(options) != self.values():
            self.set_options(options)
            self.set_value(self._picked if self._picked in options else self.values()[-1])


def say_none_ready(page: Page, comparison: Comparison) -> None:
    if any(map(page.session.shelf.loading, comparison.keys())):
        page.say("Loading the tokenizers…", " ")
    else:
        page.say("No tokenizer is ready.", "Choose one from the menu at the top right.")
