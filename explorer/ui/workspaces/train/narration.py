"""The sentence that says what is happening, and the three beats of a step."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup

from explorer.state.playhead import Beat
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import holder, row
from explorer.ui.widgets.text import make_button, plain_tooltip
from explorer.ui.workspaces.train.kinds import views_of
from explorer.ui.workspaces.train.speech import SpeechCard

_NAMES_FROM, _NUMBERS_FROM = 720, 520
_PILL_PADDING, _PILL_GAP = 34, 6


class NarrationCard(SpeechCard):
    def __init__(self, session: Session) -> None:
        super().__init__("Narration")
        self._session = session
        self._button = ""
        self.pills = {beat: make_button("", "pill") for beat in Beat}
        self._beats = self.speech.corner = holder(row(None, *self.pills.values(), gap=_PILL_GAP))
        self._beats.setParent(self.speech)
        group = QButtonGroup(self)
        group.setExclusive(False)  # at the start, no beat is on
        group.idClicked.connect(self._go_to_beat)
        for beat, pill in self.pills.items():
            pill.setCheckable(True)
            group.addButton(pill, beat.value)
        session.playhead.moved.connect(self._refresh)
        session.training.replaced.connect(self._on_replaced)
        session.training.advanced.connect(self._on_advanced)
        theme().changed.connect(self._name_pills)
        self._on_replaced()

    def point_to(self, button: str) -> None:
        """The opening tells the reader to press this button; without one it asks nothing."""
        if button != self._button:
            self._button = button
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._name_pills()

    def _go_to_beat(self, beat: int) -> None:
        playhead = self._session.playhead
        playhead.seek(max(playhead.merge, 1), Beat(beat))
        self._refresh()

    def _on_replaced(self) -> None:
        for beat, words in views_of(self._session.run).beats.items():
            self.pills[beat].setAccessibleName(words.name)
            self.pills[beat].setToolTip(plain_tooltip(words.tooltip))
        self._name_pills()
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
            if self._button and (len(run) or run.stop is None):
                detail += " " + views.first_move.format(button=self._button)
        self.say(headline, detail)
        for beat, pill in self.pills.items():
            pill.setChecked(bool(playhead.merge) and beat is playhead.beat)
            pill.setEnabled(len(run) > 0)

    def _name_pills(self) -> None:
        """Where room is short they lose their names, and then their place."""
        look = theme()
        named, shown = (self.width() >= look.px(least) for least in (_NAMES_FROM, _NUMBERS_FROM))
        for beat, words in views_of(self._session.run).beats.items():
            self.pills[beat].setText(f"{beat.value}  {words.name}" if named else str(beat.value))
        widths = (look.text_width(pill.text(), bold=True) for pill in self.pills.values())
        width = round(sum(widths)) + len(Beat) * look.px(_PILL_PADDING + _PILL_GAP)
        self._beats.setFixedSize(width * shown, look.px(34))
        self._beats.setVisible(shown)
        self.speech.place()
