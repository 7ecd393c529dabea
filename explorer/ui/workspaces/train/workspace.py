"""The Train workspace: its cards, and the keys that work outside a text box."""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from explorer.core.options import choice
from explorer.core.run import Run
from explorer.learning.lessons.scene import Scene
from explorer.state.moves import Moves
from explorer.state.session import Session
from explorer.state.shelf import TRAINED
from explorer.storage.user.drafts import SessionDraft
from explorer.ui.explain.why import WhyCard
from explorer.ui.files.opening import Files
from explorer.ui.widgets.focus import set_tab_order, tab_stops
from explorer.ui.widgets.layouts import column, holder, row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.panels.panes import Panes
from explorer.ui.widgets.panels.tabs import TabbedCard, tab_id
from explorer.ui.widgets.stepping import key_action
from explorer.ui.widgets.workspace import Parts, unknown
from explorer.ui.workspaces.train.card_slot import CardSlot
from explorer.ui.workspaces.train.kinds import views_of
from explorer.ui.workspaces.train.merging.pair_chart import PairCard
from explorer.ui.workspaces.train.narration import NarrationCard
from explorer.ui.workspaces.train.play.by_hand import RaceViews
from explorer.ui.workspaces.train.play.modes import Mode, ModeCard, Modes
from explorer.ui.workspaces.train.play.predict import QuestionPanel, ScoreCard
from explorer.ui.workspaces.train.settings.bar import SettingsBar
from explorer.ui.workspaces.train.text_card import TrainText
from explorer.ui.workspaces.train.token_strip import TokenStrip
from explorer.ui.workspaces.train.transport import TransportCard

_OTHER_IDS = {"pair-scores": "pair-counts", "pair-score": "pair-count"}
"""Lesson files may name these views as WordPiece shows them."""


class TrainWorkspace(QWidget):
    tokenizer_key = TRAINED
    for_a_room = "narration", "corpus", "pairs", "transport", "tokens"

    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self.widget = session, self
        self.settings_bar = SettingsBar(session, files)
        self.narration = NarrationCard(session)
        self._slots = corpus, candidates, vocabulary = CardSlot(), CardSlot(), CardSlot()
        self._fill_slots()
        self.why = WhyCard(session, session.trained_text, _invitation)
        self.modes = self.stepper = Modes(session, self)
        self.transport = TransportCard(session, step=self.modes.next)
        self.text = TrainText(session)
        self.tokens = TokenStrip(session.trained_text)
        self.mode_card = ModeCard(self.modes)
        self.question = QuestionPanel(session, self.modes.predicting)
        self.score = ScoreCard(session, self.modes.predicting)
        self.race: RaceViews | None = None
        """Built when first wanted."""
        self._only: Collection[str] | None = None

        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._rules = Panes("rules", down, (vocabulary, 55), (self.why, 45))
        self._cards = Panes("cards", across, (corpus, 33), (candidates, 35), (self._rules, 32))
        self._watching = holder(column(self.narration, (self._cards, 1)))
        self._panels = column((self._watching, 1), (self.question, 1))
        self._controls = row((self.transport, 1), self.mode_card)
        self._texts = column(self.text)
        self._text_pane = holder(self._texts)
        self._board = holder(column((self._panels, 1), self.score, self._controls))
        panes = Panes("train", down, (self._board, 71), (self._text_pane, 29))
        self._column = column(self.settings_bar, (panes, 1), self.tokens)
        self.setLayout(self._column)
        self._panel = self._watching
        self._arrange()
        self.modes.changed.connect(self._arrange)
        self.tokens.edit_button.clicked.connect(self._edit_text)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Train")
        session.training.kind_ending.connect(self._clear_slots)
        session.training.replaced.connect(self._on_replaced)

    @property
    def corpus(self) -> Card | None:
        return self._slots[0].card

    @property
    def pairs(self) -> Card | None:
        """The candidates of a step, whatever they are."""
        return self._slots[1].card

    @property
    def merges(self) -> Card | None:
        """The vocabulary, however it is made."""
        return self._slots[2].card

    def views(self) -> list[str]:
        return [view for card in self._tabbed() for view in card.views()]

    def show_view(self, view: str | None) -> None:
        """Every other card goes back to its first tab."""
        wanted = view and _OTHER_IDS.get(tab_id(view), tab_id(view))
        if view is not None and wanted not in self.views():
            raise unknown("view", view, self.views())
        for card in self._tabbed():
            card.show_view(wanted if wanted and wanted in card.views() else card.views()[0])

    def parts(self) -> Parts:
        return {
            "settings": [self.settings_bar],
            "narration": [self.narration],
            "corpus": [self._slots[0]],
            "pairs": [self._slots[1]],
            "merges": [self._slots[2]],
            "inspector": [self.why],
            "transport": [self.transport],
            "text": [self.text],
            "ruler": [self.text.ruler],
        }

    def show_only(self, parts: Collection[str] | None) -> None:
        """It also takes "tokens": one line of them, which stands in for the text."""
        if parts != self._only:
            self._only = parts
            if self.isAncestorOf(self.window().focusWidget()):
                self.setFocus()
            self._arrange()

    def turn(self, stride: int) -> None:
        (self.stepper.next if stride > 0 else self.stepper.back)()

    def pause(self) -> None:
        self._session.playhead.pause()

    def reset(self) -> None:
        self.modes.choose(Mode.WATCH)  # A game would hide what a step is about.

    def capture(self, scene: Scene) -> Scene:
        for card in self._tabbed():
            if card.tabs.currentIndex() and card.isVisibleTo(self):
                scene = replace(scene, view=card.view)
        mode = self.modes.mode
        if mode is Mode.PREDICT:  # The game asks for the merge after the step.
            applied = max(0, (scene.step or 0) - (scene.beat != "merge"))
            scene = replace(scene, step=applied, beat="merge")
        return scene if mode is Mode.WATCH else replace(scene, controls={"mode": mode.value})

    def apply(self, scene: Scene, *, lenient: bool) -> Moves:
        self.show_view(scene.view)
        for name in scene.controls.keys() - {"mode"}:
            raise unknown("control", name, ["mode"], "Train")
        self.modes.choose(choice(Mode, str(scene.controls.get("mode", Mode.WATCH)), "mode"))
        return iter(())

    def add_to(self, draft: SessionDraft) -> SessionDraft:
        race = self.modes.racing.race
        made = race.mine.steps if race else ()
        return replace(draft, hand_merges=tuple((merge.left, merge.right) for merge in made))

    def restore(self, draft: SessionDraft) -> None:
        if draft.hand_merges:
            self.modes.racing.start()
        for pair in draft.hand_merges:
            self.modes.racing.merge(pair)

    def _edit_text(self) -> None:
        self.show_only({*(self._only or ()), "text"})
        editor = (self.race.text if self.race and self.modes.racing.on else self.text).editor
        editor.setFocus()
        editor.select_span(len(editor.text()), len(editor.text()))

    def _tabbed(self) -> list[TabbedCard]:
        return [slot.card for slot in self._slots if isinstance(slot.card, TabbedCard)]

    def _wants(self, *parts: str) -> bool:
        return self._only is None or any(part in self._only for part in parts)

    def _arrange(self) -> None:
        """A question takes the place of every view that shows the counts or the answer."""
        mode, wants = self.modes.mode, self._wants
        racing, predicting = mode is Mode.BY_HAND, mode is Mode.PREDICT
        one_line = wants("tokens") and not wants("text", "ruler")
        shown: dict[QWidget, bool] = {
            self.settings_bar: wants("settings"),
            self.narration: wants("narration"),
            self._slots[0]: wants("corpus"),
            self._slots[1]: wants("pairs"),
            self._slots[2]: wants("merges"),
            self.why: wants("inspector"),
            self._rules: wants("merges", "inspector"),
            self._cards: wants("corpus", "pairs", "merges", "inspector"),
            self._text_pane: wants("text", "ruler"),
            self.tokens: one_line and mode is Mode.WATCH,
            self.transport: wants("transport") and not racing,
            self.mode_card: wants("transport"),
            self.text: not racing,
            self.score: predicting,
        }
        panel, focus = self._watching, cast(QWidget, self)
        if self.modes.predicting.asked is not None:
            panel, focus = self.question, self.question.picker.list
        if racing:
            race = self.race or self._build_race()
            panel, focus = race.panel, race.panel.picker.list
        if self.race is not None:
            shown |= dict.fromkeys((self.race.panel, self.race.controls, self.race.text), racing)
            shown[self.race.tokens] = one_line and racing
        shown |= {widget: widget is panel for widget in (self._watching, self.question)}
        focused = self.window().focusWidget()
        takes_focus = panel is not self._panel and (
            focused is self or (focused is not None and self._board.isAncestorOf(focused))
        )
        if takes_focus:
            self.setFocus()
        # Hiding comes first, so that two panels never ask for room at once.
        for widget in sorted(shown, key=shown.__getitem__):
            if not shown[widget] or widget.isHidden():
                widget.setVisible(shown[widget])
        if takes_focus:
            focus.setFocus()
        self._panel = panel
        self.transport.hide_curve(predicting)
        if isinstance(self.pairs, PairCard):
            self.pairs.withhold_plots(predicting)

    def _build_race(self) -> RaceViews:
        self.race = race = RaceViews(self._session, self.modes.racing)
        self._panels.addWidget(race.panel, 1)
        self._controls.insertWidget(0, race.controls, 1)
        self._texts.addWidget(race.text)
        self._column.addWidget(race.tokens)
        race.tokens.edit_button.clicked.connect(self._edit_text)
        in_order = self.settings_bar, race.panel, race.controls, self.mode_card, race.text
        set_tab_order(*tab_stops(*in_order))
        return race

    def _clear_slots(self) -> None:
        if any(slot.isAncestorOf(self.focusWidget()) for slot in self._slots):
            self.setFocus()
        for slot in self._slots:
            slot.clear()

    def _fill_slots(self) -> None:
        for slot, make in zip(self._slots, views_of(self._session.run).cards, strict=True):
            slot.fill(make(self._session))

    def _on_replaced(self) -> None:
        if self.corpus is None:
            self._fill_slots()
            set_tab_order(*tab_stops(self.narration, *self._slots))
            self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused widget has no use for arrive here."""
        act = key_action(event, self.stepper, self)
        if self.modes.racing.on and event.matches(QKeySequence.StandardKey.Undo):
            self.modes.racing.undo()
        elif act is None:
            super().keyPressEvent(event)
        else:
            act()


def _invitation(run: Run) -> str:
    return views_of(run).invitation
