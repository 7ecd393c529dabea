"""The Blind spots view: letters, digits, and variants of a word."""

from PySide6.QtWidgets import QLineEdit

from explorer.analysis.compare.blind_spots import read_numbers, variants_of
from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.cuts import read_all, side_by_side
from explorer.core.text.offsets import without_surrogates
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.workspaces.compare.blind_spots.letters import letters_picture
from explorer.ui.workspaces.compare.blind_spots.numbers import numbers_picture
from explorer.ui.workspaces.compare.blind_spots.picture import BlindSpot
from explorer.ui.workspaces.compare.blind_spots.variants import variants_picture
from explorer.ui.workspaces.compare.marks import MarkCanvas
from explorer.ui.workspaces.compare.one_tokenizer import OneTokenizer
from explorer.ui.workspaces.compare.page import ComparePage

LONGEST_WORD = 60
_LETTERS, _NUMBERS, _VARIANTS = range(3)
_TOPICS = {
    "letters": Tab("Letters", "Count a letter in a word"),
    "numbers": Tab("Numbers", "Digits against their place value"),
    "variants": Tab("Variants", "Case, and a space before a word"),
}


class BlindSpotsPage(ComparePage):
    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, comparison, "Blind spots")
        self._fields: list[tuple[int, QLineEdit]] = []
        self.topic = self.add_control("topic", "", Tabs(_TOPICS))
        self.topic.setAccessibleName("Blind spot")
        self.word = self._field(_LETTERS, "word", "Word", "strawberry", 3)
        self.letter = self._field(_LETTERS, "letter", "Count", "r", 0)
        self.numbers = self._field(_NUMBERS, "numbers", "Numbers", "1234567 234567 34567 4567", 4)
        self.variant = self._field(_VARIANTS, "variant", "Word", "robot", 4)
        self.controls.add_gap()
        choice = OneTokenizer("Tokenizer", session.shelf, comparison)
        self.tokenizer = self.add_control("tokenizer", "Tokenizer", choice)
        self.sheet = MarkCanvas("What the model sees")
        self.set_picture(column(self.sheet))
        self._show_fields()
        self.topic.currentChanged.connect(self._show_fields)
        self.watch(theme().changed)

    def refresh(self) -> None:
        self.letter.setFixedWidth(theme().px(56))
        super().refresh()

    def measure(self, contenders: list[Contender]) -> None:
        if not contenders:
            self.say_none_ready()
            return
        place, topic = self.tokenizer.place_among(contenders), self.topic.currentIndex()
        chosen, field = contenders[place], (self.word, self.numbers, self.variant)[topic]
        text, letter = without_surrogates(field.text()), without_surrogates(self.letter.text())
        if topic == _NUMBERS:
            self.compute(
                lambda: read_numbers(chosen.tokenizer, text),
                lambda numbers: self._show(numbers_picture(chosen, numbers)),
            )
        elif len(text) > LONGEST_WORD:
            self.say_problem(f"There is room for {LONGEST_WORD} characters: shorten the word.")
        elif topic == _LETTERS:
            self.compute(
                lambda: (read_all(contenders, text), side_by_side([chosen], text)),
                lambda found: self._show(letters_picture(*found, letter)),
            )
        else:
            self.compute(
                lambda: [read_all(contenders, variant) for variant in variants_of(text)],
                lambda variants: self._show(variants_picture(variants, place)),
            )

    def clear(self) -> None:
        self.sheet.show_marks(None)

    def _show(self, picture: BlindSpot) -> None:
        self.say(picture.headline, picture.detail)
        self.sheet.show_marks(picture.layout)
        self.set_table(picture.table)

    def _field(self, topic: int, name: str, label: str, text: str, stretch: int) -> QLineEdit:
        field = self.add_control(name, label, QLineEdit(text), stretch)
        field.setCursorPosition(0)
        self._fields.append((topic, field))
        return field

    def _show_fields(self) -> None:
        for topic, field in self._fields:
            field.setVisible(topic == self.topic.currentIndex())
