"""The frame: a rail, the lesson panel, a banner and the current workspace."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from explorer.state.session import Session
from explorer.storage.user.drafts import Draft, LessonDraft, SessionDraft
from explorer.storage.user.lesson_records import LessonRecords, records_path
from explorer.storage.user.preferences import Preferences, preferences_path
from explorer.ui.files.opening import Files
from explorer.ui.shell.banner import Banner
from explorer.ui.shell.menus import Menus
from explorer.ui.shell.rail import Rail
from explorer.ui.shell.recovering import NotRestoredError, Recovering, Restoring
from explorer.ui.shell.remembered import Remembered
from explorer.ui.shell.session_view import WORKSPACES, SessionView
from explorer.ui.teaching.lessons.panel import LessonPanel
from explorer.ui.teaching.presenting.menu import add_presenting_actions
from explorer.ui.teaching.workshop.menu import add_workshop_actions, show_editor
from explorer.ui.theme.theme import GAP
from explorer.ui.widgets.layouts import column, row

if TYPE_CHECKING:
    from explorer.ui.teaching.workshop.editor import WorkshopEditor

__all__ = ["WORKSPACES", "MainWindow"]

_PREFERRED_SIZE = QSize(1440, 860)


class MainWindow(QMainWindow):
    """Unless `attended`, it asks nothing, and neither reads nor writes the user's own files.

    `session`, `files` and `workspaces` are those of the `desk` on show, so do not keep them.
    """

    problem = Signal(str)
    """Something could not be done, on either desk or in a lesson."""

    def __init__(self, *, attended: bool = True) -> None:
        super().__init__()
        self.preferences = Preferences(preferences_path() if attended else None)
        self._remembered = Remembered(self.preferences, self)
        self._attended, self._may_close = attended, not attended
        self.workshop: WorkshopEditor | None = None
        self.banner = Banner()
        titles = {name: workspace.title for name, workspace in WORKSPACES.items()}
        self.rail = Rail(titles)
        self.lessons = LessonPanel(self, LessonRecords(records_path() if attended else None))
        self._desks = QStackedWidget()
        self.desk = self.own_desk = self._add_desk(self._remembered)
        self._lesson_desk: SessionView | None = None
        central = QWidget()
        content = row(self.lessons, (column(self.banner, (self._desks, 1)), 1), margin=GAP)
        central.setLayout(row(self.rail, (content, 1), gap=0))
        self.setCentralWidget(central)
        self.menus = Menus(self, titles)
        add_workshop_actions(self, self.menus.file)
        self.menus.file.addSeparator()
        add_presenting_actions(self, self.menus.file, self.menus.view)
        self.menus.add_quit()
        self.recovering = Recovering(self, self._draft if attended else Draft, self._restore)

        self.rail.chosen.connect(self.show_workspace)
        self.rail.lessons_button.clicked.connect(self.lessons.toggle)
        self.menus.workspace_chosen.connect(self.show_workspace)
        self.lessons.changed.connect(self._follow_lessons)
        self.lessons.failed.connect(self.problem)
        self.recovering.recovery.failed.connect(self.banner.show_problem)
        self.recovering.noted.connect(self.banner.show_note)
        self.recovering.may_open.connect(self.own_desk.files.open_paths)
        self._show_title()
        self.setAcceptDrops(True)
        self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() * 0.95))
        self._remembered.restore_geometry()
        self.show_workspace("train")

    @property
    def session(self) -> Session:
        return self.desk.session

    @property
    def files(self) -> Files:
        return self.desk.files

    @property
    def workspaces(self) -> dict[str, QWidget]:
        return self.desk.workspaces

    def show_workspace(self, name: str) -> None:
        workspace = self.desk.show_workspace(name)
        self.rail.buttons[name].setChecked(True)
        self.menus.transport = getattr(workspace, "stepper", self.session.playhead)
        workspace.setFocus()

    def use_lesson_desk(self) -> None:
        if self._lesson_desk is None:
            self._lesson_desk = self._add_desk(None)
        self._use(self._lesson_desk)

    def use_own_desk(self) -> None:
        if self.desk is not self.own_desk:
            self.files.job.cancel()
            self.session.training.stop()
            self._use(self.own_desk)
            self.session.shelf.listing_changed.emit()  # A lesson may have downloaded more.

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.lessons.fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.files.open_paths(_local_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        workshop = self.workshop if self.workshop and self.workshop.modified else None
        at_risk = workshop or self.lessons.at_risk or self.own_desk.files.saving.at_risk
        if at_risk and not self._may_close:
            event.ignore()
            if workshop is None:
                self._close_when_safe()
            else:
                workshop.when_safe(self._close_when_safe)
            return
        self.recovering.close()
        self._remembered.close()
        self.lessons.stop()
        for desk in filter(None, (self._lesson_desk, self.own_desk)):
            desk.shut()
        super().closeEvent(event)

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _close_when_safe(self) -> None:
        # The lesson is left first, since the last question is about work that should be in view.
        self.lessons.leave(lambda: self.files.saving.when_safe(self.close_without_asking))

    def _draft(self) -> Draft:
        course, in_lesson = self.lessons.course, None
        if course.active and (desk := self.desk.draft(staged=True)) != SessionDraft():
            in_lesson = LessonDraft(course.lesson, course.index, desk)
        workshop = self.workshop.draft() if self.workshop else None
        return Draft(self.own_desk.draft(), in_lesson, workshop)

    def _restore(self, draft: Draft) -> Restoring:
        if self._draft() != Draft():  # The user was quicker than the offer.
            self.banner.show_note("So as not to replace your work, open another window to recover.")
            raise NotRestoredError
        self.lessons.leave()
        yield from self.desk.restore(draft.desk)
        self.show_workspace(self.desk.current)
        typing = draft.desk.typing
        if draft.in_lesson is not None:
            lesson, step, desk = draft.in_lesson
            self.lessons.start(lesson, step)
            while self.lessons.busy:
                yield
            yield from self.desk.restore(desk)
            self.show_workspace(self.desk.current)
            typing = desk.typing
        if draft.workshop is not None:
            show_editor(self).restore(draft.workshop)
        if typing is not None:
            self.files.typing.show_editor(typing)

    def _add_desk(self, remembered: Remembered | None) -> SessionView:
        desk = SessionView(self, self.preferences, remembered, attended=self._attended)
        self._desks.addWidget(desk)
        desk.files.tokenizer_opened.connect(self._show_opened_tokenizer)
        desk.files.lesson_opened.connect(self.lessons.open)
        desk.files.work.changed.connect(self._show_title)
        desk.session.problem.connect(self.banner.show_problem)
        desk.session.problem.connect(self.problem)
        desk.session.noted.connect(self.banner.show_note)
        desk.session.document.source_changed.connect(self.banner.dismiss)
        return desk

    def _use(self, desk: SessionView) -> None:
        if desk is not self.desk:
            self.desk.pause()
            self.desk = desk
            self._desks.setCurrentWidget(desk)
            self.banner.dismiss()
            self.show_workspace(desk.current)

    def _follow_lessons(self) -> None:
        self.rail.lessons_button.setChecked(not self.lessons.isHidden())
        self._show_title()

    def _show_opened_tokenizer(self) -> None:
        self.banner.dismiss()
        self.show_workspace("encode")

    def _show_title(self) -> None:
        work = self.own_desk.files.work
        name = self.lessons.course.lesson.title if self.lessons.active else work.name
        # Qt reads "[*]" in a title as a placeholder, and a doubled one as the text itself.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Token Explorer")
        if self.isWindowModified() != work.modified:  # Costly, and asked at every key.
            self.setWindowModified(work.modified)


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
