"""The Train workspace: its cards, and the keys that work outside a text box."""

from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QWidget

from explorer.state.session import Session
from explorer.ui.files.opening import Files
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.panes import Panes
from explorer.ui.widgets.stepping import key_action
from explorer.ui.workspaces.train.card_slot import CardSlot
from explorer.ui.workspaces.train.inspector import Inspector
from explorer.ui.workspaces.train.kinds import views_of
from explorer.ui.workspaces.train.narration import NarrationCard
from explorer.ui.workspaces.train.pair_chart import PairCard
from explorer.ui.workspaces.train.play.by_hand import RaceViews
from explorer.ui.workspaces.train.play.modes import Mode, ModeCard, Modes
from explorer.ui.workspaces.train.play.predict import QuestionPage, ScoreCard
from explorer.ui.workspaces.train.settings_bar import SettingsBar
from explorer.ui.workspaces.train.text_card import EncoderPane
from explorer.ui.workspaces.train.token_strip import TokenStrip
from explorer.ui.workspaces.train.transport import TransportCard


class TrainWorkspace(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session = session
        self.settings_bar = SettingsBar(session, files)
        self.narration = NarrationCard(session)
        self._slots = corpus, candidates, vocabulary = CardSlot(), CardSlot(), CardSlot()
        self._fill_slots()
        self.inspector = Inspector(session)
        self.modes = self.stepper = Modes(session, self)
        self.transport = TransportCard(session, step=self.modes.next)
        self.encoder = EncoderPane(session)
        self.tokens = TokenStrip(session.encoder)
        self.mode_card = ModeCard(self.modes)
        self.question = QuestionPage(session, self.modes.predicting)
        self.score = ScoreCard(session, self.modes.predicting)
        self.race: RaceViews | None = None
        """Built when first wanted."""
        self._presenting = False

        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._rules = Panes("rules", down, (vocabulary, 55), (self.inspector, 45))
        cards = Panes("cards", across, (corpus, 33), (candidates, 35), (self._rules, 32))
        self._watching = _holder(column(self.narration, (cards, 1)))
        self._pages = column((self._watching, 1), (self.question, 1))
        self._controls = row((self.transport, 1), self.mode_card)
        self._texts = column(self.encoder)
        self._text_pane = _holder(self._texts)
        self._stage = _holder(column((self._pages, 1), self.score, self._controls))
        panes = Panes("train", down, (self._stage, 71), (self._text_pane, 29))
        self._column = column(self.settings_bar, (panes, 1), self.tokens)
        self.setLayout(self._column)
        self._page = self._watching
        self._arrange()
        self.modes.changed.connect(self._arrange)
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

    def set_presenting(self, on: bool) -> None:
        """Keep only what a room needs: narration, corpus, bars, transport and the text's tokens."""
        self._presenting = on
        self.setFocus()
        self._arrange()

    def set_mode(self, mode: Mode) -> None:
        """Watch, predict or merge by hand. A run that has no merges can only be watched."""
        self.modes.choose(mode)

    def _arrange(self) -> None:
        """A question takes the place of every view that shows the counts or the answer."""
        mode, presenting = self.modes.mode, self._presenting
        racing, predicting = mode is Mode.BY_HAND, mode is Mode.PREDICT
        shown: dict[QWidget, bool] = {
            self.settings_bar: not presenting,
            self._rules: not presenting,
            self._text_pane: not presenting,
            self.tokens: presenting and mode is Mode.WATCH,
            self.transport: not racing,
            self.encoder: not racing,
            self.score: predicting,
        }
        page, focus = self._watching, cast(QWidget, self)
        if self.modes.predicting.asked is not None:
            page, focus = self.question, self.question.picker.list
        if racing:
            race = self.race or self._build_race()
            page, focus = race.page, race.page.picker.list
        if self.race is not None:
            shown |= dict.fromkeys((self.race.page, self.race.controls, self.race.text), racing)
            shown[self.race.tokens] = presenting and racing
        shown |= {widget: widget is page for widget in (self._watching, self.question)}
        holder = self.window().focusWidget()
        takes_focus = page is not self._page and (
            holder is self or (holder is not None and self._stage.isAncestorOf(holder))
        )
        if takes_focus:
            self.setFocus()
        # Hiding comes first, so that two pages never ask for room at once.
        for widget in sorted(shown, key=shown.__getitem__):
            if not shown[widget] or widget.isHidden():
                widget.setVisible(shown[widget])
        if takes_focus:
            focus.setFocus()
        self._page = page
        self.transport.hide_curve(predicting)
        if isinstance(self.pairs, PairCard):
            self.pairs.withhold_plots(predicting)

    def _build_race(self) -> RaceViews:
        self.race = race = RaceViews(self._session, self.modes.racing)
        self._pages.addWidget(race.page, 1)
        self._controls.insertWidget(0, race.controls, 1)
        self._texts.addWidget(race.text)
        self._column.addWidget(race.tokens)
        _chain(self.settings_bar, race.page, race.controls, self.mode_card, race.text)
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
            _chain(self.narration, *self._slots)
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


def _holder(layout: QLayout) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    return holder


def _chain(*holders: QWidget) -> None:
    """New widgets would join the end of the tab order."""
    stops = [
        widget
        for holder in holders
        for widget in holder.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
        and widget.window() is holder.window()
    ]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
