"""The workshop editor. It floats beside the window, which stays live for the next scene."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QPushButton

from explorer.core.corpus.corpus import Corpus
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import plural
from explorer.learning.lessons.facts.typed import as_typed
from explorer.learning.lessons.lesson import Lesson, LessonStep
from explorer.learning.lessons.scene import Scene
from explorer.state.jobs import Job
from explorer.storage.lessons.reader import load_lesson, read_lesson
from explorer.storage.lessons.writer import lesson_text, save_lesson
from explorer.storage.user.drafts import WorkshopDraft
from explorer.ui.teaching.host import Host
from explorer.ui.teaching.workshop.capturing import captured
from explorer.ui.teaching.workshop.fact_preview import FactPreview
from explorer.ui.teaching.workshop.step_form import StepForm, require_complete
from explorer.ui.theme.theme import PADDING, theme
from explorer.ui.widgets.actions import when_used
from explorer.ui.widgets.dialogs import Button, FileMode, ask, choose_to_open, choose_to_save
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import PlainLabel, Variant, make_button

_FILES = "Workshops and lessons (*.toml)"
_INVITATION = "Set the window up as attendees should see it, then capture the scene."


def _button(text: str, act: Callable[[], object], variant: Variant = "plain") -> QPushButton:
    button = make_button(text, variant)
    button.setAutoDefault(False)
    when_used(button, act)
    return button


class WorkshopEditor(QDialog):
    """Closing it only hides it. Closing the main window asks about unsaved scenes."""

    def __init__(self, host: Host, try_out: Callable[[Lesson], None]) -> None:
        window = host.widget
        super().__init__(window)
        self.setWindowTitle("Workshop")
        self._host, self._window, self._try_out, self._job = host, window, try_out, Job(self)
        self.steps: list[LessonStep] = []
        self._corpora: dict[str, Corpus] = {}
        self._summary, self._path = "", Path("workshop.toml")
        self.title = QLineEdit("My workshop")
        self.title.setAccessibleName("Title of the workshop")
        self._saved = self.lesson()
        self.list = QListWidget()
        self.list.setAccessibleName("Scenes")
        self.form, self.facts = StepForm(), FactPreview()
        self.facts.use(self._corpora)
        self.message = PlainLabel(_INVITATION, "muted", wrap=True)
        self.capture_button = _button("Capture this scene", self._capture, "primary")
        self.up_button = _button("Up", lambda: self._move(-1))
        self.down_button = _button("Down", lambda: self._move(1))
        self.remove_button = _button("Remove", self._remove)
        self.recapture_button = _button("Capture again", self._recapture)
        self.try_button = _button("Try it", self._try)
        self.open_button = _button("Open…", lambda: self.when_safe(self._choose_file))
        self.save_button = _button("Save…", self._save)

        order = row(self.up_button, self.down_button, self.remove_button, gap=6)
        left = column(self.capture_button, (self.list, 1), order, self.recapture_button, gap=6)
        foot = row((self.message, 1), self.try_button, self.open_button, self.save_button, gap=6)
        top = row(PlainLabel("Workshop"), (self.title, 1))
        right = column((self.form, 1), self.facts)
        self.setLayout(column(top, (row(left, (right, 1)), 1), foot, margin=PADDING))
        self.resize(min(theme().px(700), window.width()), min(theme().px(500), window.height()))

        self.list.currentRowChanged.connect(self._show_current)
        self.form.edited.connect(self._on_edited)
        self._job.failed.connect(self._show_problem)
        self._list_steps(-1)

    def lesson(self) -> Lesson:
        return Lesson(self.title.text(), tuple(self.steps), self._summary, dict(self._corpora))

    @property
    def modified(self) -> bool:
        return bool(self.steps) and self.lesson() != self._saved

    def draft(self) -> WorkshopDraft | None:
        if not self.modified:
            return None
        return WorkshopDraft(self.lesson(), self.list.currentRow(), self._path)

    def restore(self, draft: WorkshopDraft) -> None:
        self._edit(draft.lesson, draft.path)
        self._saved = Lesson("", ())
        self.list.setCurrentRow(draft.step)

    def when_safe(self, act: Callable[[], object]) -> None:
        """Discarded scenes still count as unsaved, since `act` may yet be cancelled."""
        if self.modified:
            answers = {Button.Save: lambda: self._save(act), Button.Discard: act}
            ask(self._window, "Save the workshop that you are making?", answers)
        else:
            act()

    def _scene(self) -> Scene | None:
        try:
            return captured(self._host, self._corpora)
        except ExplorerError as error:
            self._show_problem(str(error))
            return None

    def _capture(self) -> None:
        scene, place = self._scene(), self.list.currentRow() + 1
        if scene is None:
            return
        self.steps.insert(place, LessonStep(f"Scene {len(self.steps) + 1}", "", scene))
        self._list_steps(place)
        self.form.title.setFocus()
        self.form.title.selectAll()

    def _recapture(self) -> None:
        scene, place = self._scene(), self.list.currentRow()
        if scene is None:
            return
        step = self.steps[place]
        if scene.workspace != step.scene.workspace:  # Its parts are another workspace's.
            step = replace(step, parts=(), look=None)
        if question := step.question:
            if scene.workspace != question.show.workspace:
                question = replace(question, parts=None, look=None)
            question = replace(question, show=_showing(scene, question.word))
        self.steps[place] = replace(step, scene=scene, question=question)
        self._list_steps(place)
        self._say("This step now shows the window as it is.")

    def _move(self, by: int) -> None:
        place = self.list.currentRow()
        self.steps.insert(place + by, self.steps.pop(place))
        self._list_steps(place + by)

    def _remove(self) -> None:
        place = self.list.currentRow()
        del self.steps[place]
        self._list_steps(min(place, len(self.steps) - 1))

    def _on_edited(self) -> None:
        place = self.list.currentRow()
        self.steps[place] = self.form.step()
        self.facts.follow(self.steps[place])
        self.list.item(place).setText(self._caption(place))

    def _caption(self, place: int) -> str:
        step = self.steps[place]
        return f"{place + 1}. {as_typed(step.title)} · {step.scene.workspace.title()}"

    def _list_steps(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([self._caption(place) for place in range(len(self.steps))])
            self.list.setCurrentRow(current)
        self._say(plural(len(self.steps), "scene") if self.steps else _INVITATION)
        self._show_current()

    def _show_current(self) -> None:
        place = self.list.currentRow()
        step = self.steps[place] if place >= 0 else LessonStep("", "", Scene())
        self.form.show_step(step)
        self.facts.follow(step)
        for control in (self.form, self.remove_button, self.recapture_button):
            control.setEnabled(place >= 0)
        for button in (self.try_button, self.save_button):
            button.setEnabled(bool(self.steps))
        self.up_button.setEnabled(place > 0)
        self.down_button.setEnabled(0 <= place < len(self.steps) - 1)

    def _is_complete(self) -> bool:
        """If not, go to the first step that lacks something, and say what."""
        for place, step in enumerate(self.steps):
            try:
                require_complete(step)
            except ExplorerError as error:
                self.show()
                self.list.setCurrentRow(place)
                self._show_problem(f"Scene {place + 1}: {error}")
                return False
        return True

    def _try(self) -> None:
        def start(lesson: Lesson) -> None:
            self.hide()
            self._try_out(lesson)

        lesson = self.lesson()
        if self._is_complete():
            self._job.run(lambda: read_lesson(lesson_text(lesson), self._path.name), start)

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        lesson = self.lesson()

        def write(path: Path) -> None:
            def done(_: None) -> None:
                self._saved, self._path = lesson, path
                self._say(f"Saved {path.name}. Attendees open it, or drop it on the window.")
                then()

            self._job.run(lambda: save_lesson(lesson, path), done)

        if self._is_complete():
            name = str(self._path)
            choose_to_save(self._window, "Save workshop", _FILES, name, write, suffix="toml")

    def _choose_file(self) -> None:
        def read(paths: list[Path]) -> None:
            self._job.run(lambda: load_lesson(paths[0]), lambda found: self._edit(found, paths[0]))

        choose_to_open(self._window, "Open workshop", _FILES, FileMode.ExistingFile, read)

    def _edit(self, lesson: Lesson, path: Path) -> None:
        self.title.setText(lesson.title)
        self.steps, self._corpora = list(lesson.steps), dict(lesson.corpora)
        self.facts.use(self._corpora)
        self._summary, self._path, self._saved = lesson.summary, path, lesson
        self._list_steps(0)

    def _say(self, sentence: str) -> None:
        self.message.set_role("muted")
        self.message.setText(sentence)

    def _show_problem(self, message: str) -> None:
        self.show()
        self.message.set_role("error")
        self.message.setText(message)


def _showing(scene: Scene, word: str) -> Scene:
    return replace(scene, text=word) if word else scene
