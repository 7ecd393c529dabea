"""Find: a text, a piece or ids in the user's text, one match after another."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.analysis.encode.finding import NO_MATCHES, FindBy, Matches, find
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.actions import when_used
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.while_shown import WhileShown

_INSTANT_CHARACTERS = 20_000
_LONGEST_QUERY = 500
_PROMPTS = {FindBy.TEXT: "Any text", FindBy.PIECE: "Such as ing", FindBy.ID: "Such as 279"}


class FindBar(QWidget):
    """It goes to a match only when asked to: an edit or a merge just counts them again."""

    marked = Signal()
    """`matches` or `current` changed."""
    visited = Signal(int)
    """The user went to the match that starts in this token."""
    dismissed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._text = session.chosen_text
        self.matches = NO_MATCHES
        self.current: int | None = None
        self.place = 0
        """The byte from which the search goes on."""
        self._to_visit = False
        self.query = QLineEdit(maxLength=_LONGEST_QUERY)
        self.query.setAccessibleName("Find")
        self.by = Choice("Find by", {by: by.value for by in FindBy})
        self.count = PlainLabel("", "muted")
        self.previous_button = make_button("↑", tooltip=f"Previous ({key_name('Shift+Return')})")
        self.previous_button.setAccessibleName("Previous match")
        self.next_button = make_button("↓", tooltip=f"Next ({key_name('Return')})")
        self.next_button.setAccessibleName("Next match")
        buttons = self.previous_button, self.next_button
        self.setLayout(row(self.by, (self.query, 1), self.count, *buttons, gap=6))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # A click on a button keeps the keys here.
        self.setFocusProxy(self.query)

        self._job = Job(self)
        self._job.failed.connect(session.problem)
        session.closed.connect(self._job.cancel)
        self.query.textChanged.connect(self._ask)
        self.by.chosen.connect(self._ask)
        when_used(self.previous_button, partial(self.step, -1))
        when_used(self.next_button, partial(self.step, 1))
        changes = self._text.changed, session.document.text_changed, theme().changed
        self._shown = WhileShown(self, self._search, *changes)

    def step(self, stride: int) -> None:
        if total := len(self.matches.starts):
            self._visit(self._first_from_place(stride) % total)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if back else 1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(-1 if event.key() == Qt.Key.Key_Up else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._job.cancel()
            self._show(NO_MATCHES, "")
            self._shown.request()

    def _first_from_place(self, stride: int) -> int:
        if self.current is not None:
            return self.current + stride
        return int(self.matches.starts.searchsorted(self.place)) - (stride < 0)

    def _ask(self) -> None:
        self._to_visit = True
        self._shown.request()

    def _search(self) -> None:
        encoding, query, by = self._text.encoding, self.query.text(), self.by.value()
        self.query.setPlaceholderText(_PROMPTS[by])
        self._job.cancel()
        if not query:
            self._show(NO_MATCHES, "")
        elif self._text.up_to_date and len(encoding.text) <= _INSTANT_CHARACTERS:
            self._receive(find(encoding, query, by))
        else:
            self._show(NO_MATCHES, "Looking…")
            if self._text.up_to_date:
                self._job.run(partial(find, encoding, query, by), self._receive)

    def _receive(self, matches: Matches) -> None:
        total, to_visit, self._to_visit = len(matches.starts), self._to_visit, False
        self._show(matches, f"{total:,} found" if total else "No matches")
        if to_visit:
            self.step(1)

    def _show(self, matches: Matches, said: str) -> None:
        self.matches, self.current = matches, None
        self._tell(said)

    def _tell(self, count: str) -> None:
        self.count.setText(count)
        others = len(self.matches.starts) - (self.current is not None)
        for button in (self.previous_button, self.next_button):
            button.setEnabled(others > 0)
        self.marked.emit()

    def _visit(self, match: int) -> None:
        self.current, self.place = match, self.matches.starts.item(match)
        self._tell(f"{match + 1:,} of {len(self.matches.starts):,}")
        self.visited.emit(self.matches.tokens.item(match))
