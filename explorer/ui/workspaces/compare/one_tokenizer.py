"""Picking one of the compared tokenizers, for a picture or a finding that is about one."""

from collections.abc import Sequence

from explorer.analysis.compare.contender import Contender
from explorer.state.compare.comparison import Comparison
from explorer.state.shelf import TRAINED, Shelf
from explorer.ui.widgets.controls.choice import Choice

_FIRST_CHOICE = "cl100k_base"


class OneTokenizer(Choice[str]):
    """Its values are shelf keys. Until the user picks, it is GPT-4, or the last of them."""

    def __init__(self, name: str, shelf: Shelf, comparison: Comparison) -> None:
        super().__init__(name, {})
        self._shelf, self._comparison = shelf, comparison
        self._picked = ""
        self._listed: list[tuple[str, str]] = []
        self.chosen.connect(self._remember)
        comparison.changed.connect(self._list)
        self._list()

    def place_among(self, contenders: Sequence[Contender]) -> int:
        """One that failed to load gives way to the first."""
        return next((at for at, one in enumerate(contenders) if one.key == self.value()), 0)

    def _remember(self) -> None:
        self._picked = self.value()

    def _list(self) -> None:
        keys = filter(self._shelf.available, self._comparison.keys())
        options = {key: self._comparison.title(key) for key in keys} or {"": "None"}
        if list(options.items()) != self._listed:
            self._listed = list(options.items())
            self.set_options(options)
            # One trained on a few words knows next to nothing: a poor first example.
            others = (key for key in reversed(options) if key != TRAINED)
            wanted = self._picked, _FIRST_CHOICE, *others, TRAINED
            self.set_value(next(key for key in wanted if key in options))
