"""The start after a crash: saying so, and offering the work that was not saved."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from explorer.core.text.labels import plural, shortened
from explorer.state.files.recovery import Recovery
from explorer.state.jobs import Job
from explorer.state.moves import Mover, Moves
from explorer.storage.scratch import remove_abandoned
from explorer.storage.user.drafts import Draft, SessionDraft
from explorer.storage.user.logs import collect_crashes
from explorer.ui.widgets.dialogs import message_box, open_question

_Role = QMessageBox.ButtonRole


class NotRestoredError(Exception):
    """The user has been told why, or has chosen so. The copy is kept for a later start."""


class Recovering(QObject):
    """Work comes back only when asked for, since it may be what crashed the app."""

    may_open = Signal(object)
    """The files that the app was started with, once they can replace nothing."""
    noted = Signal(str)

    def __init__(
        self,
        window: QWidget,
        snapshot: Callable[[], Draft],
        restore: Callable[[Draft], Moves],
    ) -> None:
        super().__init__(window)
        self._window, self._restore = window, restore
        self.recovery = Recovery(snapshot, self)
        self._wanted: Path | None = None
        self._tidying = Job(self)
        self._mover = Mover(self)

    @property
    def busy(self) -> bool:
        return self._mover.busy

    def offer(self, wanted: Path | None = None) -> None:
        """The `wanted` file waits for the answer."""
        self._wanted, log = wanted, collect_crashes()
        self._tidying.run(remove_abandoned, lambda _: None)
        self.recovery.find(lambda draft: self._ask(draft, log))

    def close(self) -> None:
        self._mover.stop()
        self._tidying.cancel()
        self.recovery.close()

    def _ask(self, draft: Draft | None, log: Path | None = None) -> None:
        if draft is None and log is None:
            self._open_wanted()
            return
        box = message_box(self._window, _account(draft, log))
        first = box.addButton("&Recover" if draft else "OK", _Role.AcceptRole)
        if draft is not None:
            box.addButton("Discard", _Role.DestructiveRole)
            box.setEscapeButton(box.addButton("&Not now", _Role.RejectRole))
        open_question(box, first, lambda: self._act(box.buttonRole(box.clickedButton()), draft))

    def _act(self, answer: QMessageBox.ButtonRole, draft: Draft | None) -> None:
        if draft is not None and answer is _Role.AcceptRole:
            self._mover.start(self._recover(draft))
        elif answer is _Role.DestructiveRole:
            self.recovery.discard_found()
            self.recovery.find(self._ask)
        else:
            self.recovery.leave_found()
            self._open_wanted()

    def _recover(self, draft: Draft) -> Moves:
        try:
            yield from self._restore(draft)
        except NotRestoredError:
            self.recovery.leave_found()
            return
        self.recovery.supersede_found()
        note, run = "Your work is back.", draft.session.run
        if draft.session == SessionDraft() and draft.in_lesson is None:
            self._open_wanted()
        elif self._wanted is not None and self._wanted.absolute() != (run and run.path):
            note += f" {self._wanted.name} was not opened, since it would take its place."
        self.noted.emit(note)

    def _open_wanted(self) -> None:
        if self._wanted is not None:
            self.may_open.emit([self._wanted])


def _account(draft: Draft | None, log: Path | None) -> str:
    what = "crashed last time" if log else "did not close properly"
    paragraphs = [f"Token Explorer {what}."]
    if draft is not None:
        kept = "".join(f"\n•  {thing}" for thing in _contents(draft))
        paragraphs.append(f"This unsaved work was kept:{kept}")
    if log is not None:
        paragraphs.append(f"The details of the crash are in {log}.")
    return "\n\n".join(paragraphs)


def _contents(draft: Draft) -> Iterator[str]:
    yield from _in_session(draft.session)
    if draft.in_lesson is not None:
        title = shortened(draft.in_lesson.lesson.title, 40)
        yield from (
            f"{thing}, in the lesson “{title}”" for thing in _in_session(draft.in_lesson.session)
        )
    if draft.workshop is not None:
        lesson = draft.workshop.lesson
        scenes = plural(len(lesson.steps), "scene")
        yield f"The workshop “{shortened(lesson.title, 40)}”, with {scenes}"


def _in_session(session: SessionDraft) -> Iterator[str]:
    if session.run is not None:
        name = session.run.path.name if session.run.path else session.run.project.corpus.name
        yield f"Your work on “{shortened(name, 40)}”"
    if session.hand_merges:
        yield f"{plural(len(session.hand_merges), 'merge')} made by hand"
    if session.typing is not None:
        yield "The corpus that you were typing"
    if session.own_texts is not None:
        yield "Your own texts in Compare"
    for name in dict.fromkeys(place.partition("/")[0] for place in session.fields):
        yield f"What you typed in {name.title()}"
