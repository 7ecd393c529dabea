"""A question of any of the four kinds, with its verdict, explanation and "Show me"."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLayout, QLineEdit, QWidget

from explorer.core.errors import ExplorerError
from explorer.learning.lessons.quiz import Posed
from explorer.ui.teaching.lessons.letters import Letters
from explorer.ui.teaching.lessons.prose import Prose, ProseButton
from explorer.ui.widgets.layouts import column, row, spaced
from explorer.ui.widgets.text import make_button

_HOW_TO_CUT = "Click between letters to cut, or use Left, Right and Space."


class QuestionView(QWidget):
    answered = Signal(bool)
    revealed = Signal()
    show_requested = Signal()

    def __init__(self, posed: Posed) -> None:
        super().__init__()
        self.posed = posed
        self.options: list[ProseButton] = []
        self.verdict, self.explanation = Prose(role="strong"), Prose(posed.explanation)
        self.show_button = make_button("Show me", tooltip="See the answer in the window")
        if posed.kind == "number":
            asking = self._ask_number()
        else:
            asking = self._ask_cuts() if posed.kind == "boundaries" else self._ask_choice()
        showing = row(self.show_button, None)
        self.setLayout(column(asking, self.verdict, self.explanation, showing, gap=8))
        self.verdict.hide()
        self.explanation.hide()
        self.show_button.clicked.connect(self._show)

    def _ask_choice(self) -> QLayout:
        pairs = self.posed.kind == "merge"
        grid, across = spaced(QGridLayout(), 5), 2 if pairs else 1
        group = QButtonGroup(self, exclusive=False)
        for index, choice in enumerate(self.posed.choices):
            option = ProseButton(Prose(choice))
            option.setCheckable(True)
            group.addButton(option, index)
            grid.addWidget(option, *divmod(index, across))
            self.options.append(option)
        # In an exclusive group the arrow keys would answer as they move.
        group.idClicked.connect(self._check_choice)
        return grid

    def _ask_number(self) -> QLayout:
        self.field = QLineEdit(placeholderText="A number", maxLength=40)
        self.field.setAccessibleName("Your answer")
        self.check_button = make_button("Check")
        self.field.returnPressed.connect(self._check_number)
        self.check_button.clicked.connect(self._check_number)
        return row((self.field, 1), self.check_button, gap=6)

    def _ask_cuts(self) -> QLayout:
        self.letters = Letters(self.posed.letters)
        self.check_button = make_button("Check")
        self.letters.submitted.connect(self._check_cuts)
        self.check_button.clicked.connect(self._check_cuts)
        return column(self.letters, row((Prose(_HOW_TO_CUT, "muted"), 1), self.check_button), gap=4)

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
        if self.explanation.isHidden():
            self._explain(self._solution(), False)
        self.show_requested.emit()

    def _solution(self) -> str:
        return f"The answer: {self.posed.solution}"

    def _explain(self, verdict: str, wrong: bool) -> None:
        self._say(verdict, wrong)
        self.explanation.setVisible(bool(self.posed.explanation))
        self.revealed.emit()

    def _say(self, verdict: str, wrong: bool) -> None:
        self.verdict.set_role("error" if wrong else "strong")
        self.verdict.say(verdict)
        self.verdict.show()
