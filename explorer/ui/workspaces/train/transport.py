"""The controls of the playhead."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QComboBox

from explorer.core.text.labels import plural
from explorer.state.playhead import BEATS_UP_TO, SPEEDS
from explorer.state.session import Session
from explorer.ui.theme.theme import PADDING, theme
from explorer.ui.widgets.controls.scrubber import Scrubber
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.panels.folding import fold
from explorer.ui.widgets.stepping import place_text, widest_place
from explorer.ui.widgets.text import PlainLabel, make_button, plain_tooltip

_SCRUBBER_WIDTH = 150
_LEAST_WIDTH = 480


class TransportCard(Card):
    def __init__(self, session: Session, *, step: Callable[[], None] | None = None) -> None:
        """`step` is what Next does, if more than moving the playhead."""
        super().__init__()
        self._session = session
        playhead = session.playhead
        self.setAccessibleName("Playback")
        self.first_button = make_button("First", tooltip="Go to the start")
        self.back_button = make_button("Back", tooltip="Go back one beat")
        self.next_button = make_button("Next", "primary", "Play the next beat")
        self.play_button = make_button("Play", tooltip="Play or pause")
        self.last_button = make_button("Last", tooltip="Go to the last step learned")
        self._curve_hidden = False
        self._row = row(gap=6)
        for button, action in (
            (self.first_button, playhead.to_first),
            (self.back_button, playhead.back),
            (self.next_button, step or playhead.next),
            (self.play_button, playhead.toggle),
            (self.last_button, playhead.to_last),
        ):
            button.clicked.connect(action)
            self._row.addWidget(button)
        self.speed_box = QComboBox()
        self.speed_box.setAccessibleName("Speed")
        self.speed_box.setToolTip(plain_tooltip("Speed. Steps a second (/s) skip the beats."))
        self.speed_box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for speed in SPEEDS:
            self.speed_box.addItem(f"{speed:g}×" if speed <= BEATS_UP_TO else f"{speed:,g}/s")
        self.scrubber = Scrubber()
        self.position = PlainLabel("", "strong")
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._row.addWidget(self.speed_box)
        self._row.addWidget(self.scrubber, 1)
        self._row.addWidget(self.position)
        self.body.addLayout(self._row)

        self.speed_box.activated.connect(self._set_speed)
        self.scrubber.valueChanged.connect(self._scrub)
        playhead.moved.connect(self._show_place)
        playhead.controls_changed.connect(self._show_controls)
        session.training.replaced.connect(self._show_controls)
        theme().changed.connect(self._show_controls)
        self._show_controls()

    def hide_curve(self, hidden: bool) -> None:
        """The fall of the corpus's length tells the counts of the merges to come."""
        if hidden != self._curve_hidden:
            self._curve_hidden = hidden
            self._show_controls()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(_LEAST_WIDTH), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fold()

    def _fold(self) -> None:
        px = theme().px
        lesser = (self.first_button, self.last_button), (self.speed_box,)
        fold(self._row, self.width() - 2 * px(PADDING), lesser, self.scrubber, px(_SCRUBBER_WIDTH))

    def _set_speed(self, index: int) -> None:
        self._session.playhead.set_speed(SPEEDS[index])

    def _scrub(self, step: int) -> None:
        self._session.playhead.seek(step)

    def _show_controls(self) -> None:
        playhead, look = self._session.playhead, theme()
        self.play_button.setText("Pause" if playhead.playing else "Play")
        if playhead.speed in SPEEDS:
            self.speed_box.setCurrentIndex(SPEEDS.index(playhead.speed))
        # Fixed widths, so that nothing shifts under the mouse as the words and numbers change.
        self.next_button.setFixedWidth(look.px(96))
        self.play_button.setFixedWidth(look.px(70))
        self.speed_box.setFixedWidth(look.px(92))
        metrics = QFontMetrics(look.font(bold=True))
        unit = self._session.run.unit
        self.position.setFixedWidth(metrics.horizontalAdvance(widest_place(unit, playhead.last)))
        self.scrubber.setAccessibleName(f"{unit.title()}s applied")
        height_at = (lambda _: 0) if self._curve_hidden else self._session.run.tokens_at
        self.scrubber.set_curve(playhead.last, height_at)
        if self.isVisible():
            self._fold()
        self._show_place()

    def _show_place(self) -> None:
        run, playhead = self._session.run, self._session.playhead
        self.scrubber.show_value(playhead.step)
        length = f"{plural(run.tokens_at(playhead.step), 'token')} in the corpus"
        self.scrubber.set_caption(length)
        self.position.setText(place_text(run.unit, playhead.merge, playhead.last))
        self.scrubber.setAccessibleDescription(f"{self.position.text()}, {length}")
        for button in (self.first_button, self.back_button):
            button.setEnabled(playhead.merge > 0)
        for button in (self.next_button, self.last_button):
            button.setEnabled(not playhead.at_end)
        self.play_button.setEnabled(playhead.last > 0)
