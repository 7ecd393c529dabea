"""A question of any of the four kinds, with its verdict, explanation and "Show me"."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLayout, QLineEdit, QWidget

from explorer.core.errors import ExplorerError
from explorer.core.text.sentences import plain
from explorer.learning.lessons.quiz import Posed
from explorer.ui.teaching.lessons.letters import Letters
from explorer.ui.teaching.lessons.prose import ProseButton, paragraphs
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, holder, row, spaced
from explorer.ui.widgets.text import make_button, set_style
from explorer.ui.widgets.tiles.sentence import SentenceLabel

_HOW_TO_CUT = "Click between letters to cut. Or use Left, Right and Space."
_FIELD_WIDTH = 220
_SHORT_PAIR = len("abc + d")


class QuestionView(QWidget):
    """It is small in the panel, and large on the stage, where it also repeats what is asked."""

    answered = Signal(bool)
    revealed = Signal()
    show_requested = Signal()

    def __init__(self, posed: Posed, asked: str) -> None:
        super().__init__()
        self.posed = posed
        self.options: list[ProseButton] = []
        self._faces: list[SentenceLabel] = []
        self._large = self._was_shown = False
        self.is_told = False
        """Whether the right answer is out."""
        explanation = "\n".join(paragraphs(posed.explanation))
        self.asked = SentenceLabel(asked, "asked")
        self.verdict, self.explanation = SentenceLabel(), SentenceLabel(explanation)
        """The explanation is shown by the owner, on `revealed`."""
        self.show_button = make_button("Show me", tooltip="See the answer in the window")
        ask = {"number": self._ask_number, "boundaries": self._ask_cuts}
        self._answering = holder(ask.get(posed.kind, self._ask_choice)())
        told = self.verdict, self.explanation
        self._column = column(self.asked, self._answering, *told, row(self.show_button, None))
        self.setLayout(self._column)
        self.verdict.hide()
        self.explanation.hide()
        self.show_button.clicked.connect(self._show)
        theme().changed.connect(self._dress)
        self._dress()

    def set_large(self, large: bool) -> None:
        if large != self._large:
            self._large = large
            self._dress()

    def set_folded(self, folded: bool) -> None:
        """Once the answer is out, the means of answering can make way for the explanation.

        After "Show me" they always do.
        """
        hidden = self._was_shown or (folded and self.is_told)
        if hidden and self._answering.isAncestorOf(self.window().focusWidget()):
            self.show_button.setFocus()
        self._answering.setHidden(hidden)

    def _dress(self) -> None:
        large, px = self._large, theme().px
        self.asked.setVisible(large)
        self._column.setSpacing(px(16 if large else 9))
        self.explanation.set_role("large" if large else "prose")
        for label in self._faces:
            label.set_role("large" if large else "body")
        for option in self.options:
            across, down = (px(16), px(12)) if large else (px(8), px(5))
            face = option.layout()
            assert face is not None
            face.setContentsMargins(across, down, across, down)
        if self.posed.kind == "boundaries":
            self.letters.set_large(large)
        elif self.posed.kind == "number":
            set_style(self.field, "variant", "large" if large else "plain")
            self.field.setMaximumWidth(px(_FIELD_WIDTH))

    def _ask_choice(self) -> QLayout:
        choices, across = self.posed.choices, 1
        if self.posed.kind == "merge":
            across = 3 if max(len(plain(one)) for one in choices) <= _SHORT_PAIR else 2
        grid = spaced(QGridLayout(), 6)
        group = QButtonGroup(self, exclusive=False)
        for index, choice in enumerate(choices):
            face = SentenceLabel(choice)
            face.setAlignment(Qt.AlignmentFlag.AlignVCenter)
            option = ProseButton(face.text(), column(face))
            option.setCheckable(True)
            group.addButton(option, index)
            grid.addWidget(option, *divmod(index, across))
            self.options.append(option)
            self._faces.append(face)
        # In an exclusive group the arrow keys would answer as they move.
        group.idClicked.connect(self._check_choice)
        return grid

    def _ask_number(self) -> QLayout:
        self.field = QLineEdit(placeholderText="A number", maxLength=40)
        self.field.setAccessibleName("Your answer")
        self.check_button = make_button("Check")
        self.field.returnPressed.connect(self._check_number)
        self.check_button.clicked.connect(self._check_number)
        return row((self.field, 100), self.check_button, None, gap=6)

    def _ask_cuts(self) -> QLayout:
        self.letters = Letters(self.posed.letters)
        self.check_button = make_button("Check")
        self.letters.submitted.connect(self._check_cuts)
        self.check_button.clicked.connect(self._check_cuts)
        how = SentenceLabel(_HOW_TO_CUT, "muted")
        how.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        return column(self.letters, row(self.check_button, (how, 1)), gap=8)

    def _check_choice(self, chosen: int) -> None:
        for index, option in enumerate(self.options):
            option.setChecked(index == chosen)
        self._judge(chosen in self.posed.right_choices)

    def _check_number(self) -> None:
        try:
            self._judge(self.posed.accepts_number(self.field.text()))
        except ExplorerError as error:
            self._say(str(error) if self.field.text().strip() else "Type a number first.", True)

    def _check_cuts(self) -> None:
        self._judge(self.letters.cuts == self.posed.cuts)

    def _judge(self, right: bool) -> None:
        self.answered.emit(right)
        self._explain("Right." if right else f"Not quite. {self._solution()}", not right)

    def _show(self) -> None:
        if not self.is_told:
            self._explain(self._solution(), False)
        self._was_shown = True
        self.set_folded(True)
        self.show_requested.emit()

    def _solution(self) -> str:
        return f"The answer: {self.posed.solution}"

    def _explain(self, verdict: str, wrong: bool) -> None:
        self._say(verdict, wrong)
        self.is_told = True
        self.revealed.emit()

    def _say(self, verdict: str, wrong: bool) -> None:
        self.verdict.set_role("wrong" if wrong else "verdict")
        self.verdict.setText(verdict)
        self.verdict.show()
