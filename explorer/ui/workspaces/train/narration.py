"""The sentence that says what is happening, and the three beats of a step."""

from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QButtonGroup

from explorer.state.playhead import Beat
from explorer.state.session import Session
from explorer.ui.theme.stylesheet import LEAD_SIZE, TITLE_SIZE
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import ElidedLabel, make_button, plain_tooltip
from explorer.ui.workspaces.train.kinds import views_of

_ROOMY = 1_050
_DETAIL_SIZE = 15


class NarrationCard(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("Narration")
        self.headline = ElidedLabel("", "title")
        self.detail = ElidedLabel("", "subtitle")
        top = row((self.headline, 1), gap=6)
        self.body.addLayout(column(top, self.detail, gap=0))
        self.pills = {beat: make_button("", "pill") for beat in Beat}
        group = QButtonGroup(self)
        group.setExclusive(False)  # at the start, no beat is on
        group.idClicked.connect(self._go_to_beat)
        for beat, pill in self.pills.items():
            pill.setCheckable(True)
            group.addButton(pill, beat.value)
            top.addWidget(pill)
        session.playhead.moved.connect(self._refresh)
        session.training.replaced.connect(self._on_replaced)
        session.training.advanced.connect(self._on_advanced)
        theme().changed.connect(self._fit_headline)
        self._on_replaced()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_headline()

    def _go_to_beat(self, beat: int) -> None:
        playhead = self._session.playhead
        playhead.seek(max(playhead.merge, 1), Beat(beat))
        self._refresh()

    def _on_replaced(self) -> None:
        for beat, words in views_of(self._session.run).beats.items():
            self.pills[beat].setAccessibleName(words.name)
            self.pills[beat].setToolTip(plain_tooltip(words.tooltip))
        self._refresh()

    def _on_advanced(self) -> None:
        if not self._session.playhead.merge or self._session.run.stop is not None:
            self._refresh()

    def _refresh(self) -> None:
        run, playhead = self._session.run, self._session.playhead
        views = views_of(run)
        if playhead.merge:
            headline, detail = views.beats[playhead.beat].narrate(run, playhead.merge)
        else:
            headline, detail = views.opening(run)
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.setAccessibleDescription(f"{headline} {detail}")
        for beat, pill in self.pills.items():
            pill.setChecked(bool(playhead.merge) and beat is playhead.beat)
            pill.setEnabled(len(run) > 0)
        self._fit_headline()

    def _name_pills(self) -> None:
        """Where room is short, only the beat on show keeps its name."""
        roomy = self.width() >= theme().px(_ROOMY)
        for beat, words in views_of(self._session.run).beats.items():
            pill = self.pills[beat]
            named = roomy or pill.isChecked()
            pill.setText(f"{beat.value}  {words.name}" if named else str(beat.value))
        if layout := self.layout():
            layout.activate()

    def _fit_headline(self) -> None:
        """A long sentence is set smaller before it is cut; the card's height never changes."""
        self._name_pills()
        usual = QFontMetrics(theme().font(_DETAIL_SIZE))
        fits = usual.horizontalAdvance(self.detail.text()) < self.detail.width()
        self.detail.set_role("subtitle" if fits else "muted")
        self.detail.setFixedHeight(usual.height())
        title, lead = (QFontMetrics(theme().font(size, True)) for size in (TITLE_SIZE, LEAD_SIZE))
        text, room = self.headline.text(), self.headline.width()
        if title.horizontalAdvance(text) < room:
            self.headline.set_role("title")
        else:
            self.headline.set_role("lead" if lead.horizontalAdvance(text) < room else "heading")
        self.headline.setFixedHeight(title.height() + theme().px(2))
