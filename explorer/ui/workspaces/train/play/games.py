"""The views of both games. Each is imported and built when its game is first played."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.state.session import Session
from explorer.ui.widgets.workspace import Parts
from explorer.ui.workspaces.train.board import Board
from explorer.ui.workspaces.train.play.modes import Modes

if TYPE_CHECKING:
    from explorer.ui.workspaces.train.play.by_hand import RacePanel, RaceViews
    from explorer.ui.workspaces.train.play.predict import QuestionPanel, ScoreCard


class Games(QObject):
    built = Signal(object)
    """A game's views are in place. It carries the game's own text card, if it has one."""

    def __init__(
        self, session: Session, modes: Modes, board: Board, texts: QBoxLayout, controls: QBoxLayout
    ) -> None:
        super().__init__(modes)
        self._session, self._modes = session, modes
        self._board, self._texts, self._controls = board, texts, controls
        self._predict: tuple[QuestionPanel, ScoreCard] | None = None
        self._race: RaceViews | None = None
        self.panels: list[QWidget] = []
        self.controls: list[QWidget] = []

    @property
    def question(self) -> "QuestionPanel":
        return self._predict_views()[0]

    @property
    def score(self) -> "ScoreCard":
        return self._predict_views()[1]

    @property
    def race(self) -> "RaceViews":
        if self._race is None:
            from explorer.ui.workspaces.train.play.by_hand import RaceViews

            self._race = race = RaceViews(self._session, self._modes.racing)
            race.text.hide()
            self._texts.addWidget(race.text)
            self._place(race.panel, race.controls)
            self.built.emit(race.text)
        return self._race

    @property
    def panel(self) -> "QuestionPanel | RacePanel | None":
        """The one that stands in for the step views just now."""
        if self._modes.racing.on:
            return self.race.panel
        return None if self._modes.predicting.asked is None else self.question

    def parts(self) -> Parts:
        """Those that a game has taken over."""
        if (panel := self.panel) is None:
            return {}
        parts: dict[str, list[QWidget]] = {
            "narration": [panel.prompt],
            "corpus": [panel.picker.words_card],
            "pairs": [panel.picker.pairs_card],
            "merges": [],
            "inspector": [],
        }
        return parts | ({"transport": [self.race.controls]} if self._modes.racing.on else {})

    def arrange(self, only: Collection[str] | None) -> None:
        """A stage keeps whatever the game cannot be played without."""
        predicting, racing = self._modes.predicting.on, self._modes.racing.on
        if predicting or self._predict is not None:
            self.score.setVisible(predicting)
            self.score.set_staged(only is not None)
        if self._race is not None:
            self._race.controls.setVisible(racing)
            self._race.text.setVisible(racing)
        if (panel := self.panel) is not None:
            panel.picker.set_staged(only is not None)

    def _predict_views(self) -> "tuple[QuestionPanel, ScoreCard]":
        if self._predict is None:
            from explorer.ui.workspaces.train.play.predict import QuestionPanel, ScoreCard

            given = self._session, self._modes.predicting
            self._predict = QuestionPanel(*given), ScoreCard(*given)
            self._place(*self._predict)
            self.built.emit(None)
        return self._predict

    def _place(self, panel: QWidget, controls: QWidget) -> None:
        self._board.add_game(panel)
        controls.hide()
        self._controls.insertWidget(0, controls)
        self.panels.append(panel)
        self.controls.append(controls)
