"""Setting a scene in the live window, a move at a time, as what each needs arrives."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from explorer.core.corpus.corpus import Corpus
from explorer.core.errors import ExplorerError
from explorer.core.options import choice
from explorer.core.run import Stop
from explorer.core.settings import Settings
from explorer.core.text.labels import plural
from explorer.learning.lessons.fact_source import Supplies
from explorer.learning.lessons.scene import Scene, Value
from explorer.state.bench import PickedBoundary, PickedToken
from explorer.state.course import missing_from
from explorer.state.document import Selection
from explorer.state.files.work import WorkKind, WorkOrigin
from explorer.state.jobs import Job
from explorer.state.playhead import Beat
from explorer.state.shelf import TRAINED
from explorer.storage.catalog.entries import TOKEN_TABLES
from explorer.ui.teaching.lessons.capture import capture, control_values
from explorer.ui.teaching.lessons.names import key_of, open_tab
from explorer.ui.teaching.lessons.outline import Outline
from explorer.ui.teaching.lessons.parts import widgets_of
from explorer.ui.widgets.choice import Choice
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.pages.workspace import PagedWorkspace
from explorer.ui.workspaces.encode.workspace import EncodeWorkspace
from explorer.ui.workspaces.train.play.modes import Mode
from explorer.ui.workspaces.train.workspace import TrainWorkspace

if TYPE_CHECKING:
    from explorer.ui.shell.window import MainWindow


Moves = Iterator[None]
"""Each `yield` gives the event loop a turn."""

_TURN_MS = 10
_QUIET_TURNS = 3


class Director(QObject):
    """It works on the desk that is on show when it is made."""

    failed = Signal(str)

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._desk, self._session = window, window.desk, window.session
        self.outline: Outline | None = None
        self._moves: Moves | None = None
        self._place = ""
        self._as_left: tuple[Scene, Corpus, Scene | None] | None = None
        self._timer = QTimer(self, interval=_TURN_MS)
        self._timer.timeout.connect(self._move)

    @property
    def busy(self) -> bool:
        return self._moves is not None

    def set(self, scene: Scene, supplies: Supplies, look: str | None, place: str) -> None:
        """`place` is the file and line to blame. What is not installed is left out."""
        self.clear()
        self._moves, self._place = self._all_moves(scene, supplies, look), place
        self._timer.start()
        self._move()

    def clear(self) -> None:
        self._stop()
        if self.outline is not None:
            delete(self.outline)
            self.outline = None

    def _stop(self) -> None:
        self._moves = None
        self._timer.stop()

    def _move(self) -> None:
        moves, going = self._moves, False
        try:
            going = moves is not None and next(moves, True) is None
        except ExplorerError as error:
            self.failed.emit(f"{self._place}: {error}")
        finally:
            if not going and self._moves is moves:
                self._stop()

    def _all_moves(self, scene: Scene, supplies: Supplies, look: str | None) -> Moves:
        corpus, settings, text = supplies.source(scene)
        missing = missing_from(scene)
        scene = _without(scene, missing)
        self._desk.pause()
        self._desk.files.job.cancel()
        replaced = self._session.training.preparing or self._session.document.corpus is not corpus
        if replaced or self._as_left != (scene, corpus, self._captured()):
            self._as_left = None
            self._window.show_workspace(scene.workspace)
            if isinstance(training := self._desk.workspaces.get("train"), TrainWorkspace):
                training.set_mode(Mode.WATCH)  # A game would hide what the step is about.
            yield from self._train(scene, corpus, settings, text)
            yield from self._choose_tokenizer(scene)
            workspace = self._desk.workspaces[scene.workspace]
            if isinstance(workspace, PagedWorkspace):
                yield from self._set_page(scene, workspace, lenient=bool(missing))
            else:
                self._set_tab(scene, workspace)
                yield from self._select(scene)
            self._as_left = scene, corpus, self._captured()
        if look is not None:
            workspace = self._desk.workspaces[scene.workspace]
            self.outline = Outline(workspace, widgets_of(scene.workspace, workspace, look))

    def _captured(self) -> Scene | None:
        with suppress(ExplorerError):
            return capture(self._window)
        return None

    def _train(self, scene: Scene, corpus: Corpus, settings: Settings, text: str) -> Moves:
        session, work = self._session, self._desk.files.work
        document, training = session.document, session.training

        def is_open() -> bool:
            return (document.corpus, document.settings) == (corpus, settings)

        def is_far_enough() -> bool:
            step = scene.step if scene.tokenizer == "trained" else None
            return not training.preparing and step is not None and len(session.run) >= step

        disturbed = training.preparing or session.run.stop is Stop.STOPPED
        if disturbed or not is_open() or work.origin.kind is not WorkKind.PRESET:
            work.open(WorkOrigin(corpus, WorkKind.PRESET), settings, text)
        while training.running and not is_far_enough():
            yield
        if not is_open():
            raise ExplorerError(f"{corpus.name} was not trained on: check the scene's settings.")
        document.select(None)
        document.set_special_tokens(())
        document.set_text(text)

    def _load(self, key: str) -> Moves:
        shelf = self._session.shelf
        shelf.request(key)
        while shelf.loading(key):
            yield
        if shelf.tokenizer(key) is None:
            raise ExplorerError(f"{shelf.title(key)} could not be read: download it again.")

    def _choose_tokenizer(self, scene: Scene) -> Moves:
        session, bench, key = self._session, self._session.bench, key_of(scene.tokenizer)
        yield from self._load(key)
        bench.select(None)
        bench.choose(key)
        bench.set_special(allow=scene.allow_special, add=scene.add_special)
        if key != TRAINED:
            session.playhead.seek(0 if scene.workspace == "train" else session.playhead.last)
        last = bench.playhead.last
        starts = scene.workspace == "train" and key == TRAINED
        step = (0 if starts else last) if scene.step is None else scene.step
        if step > last:
            raise ExplorerError(f"There is no step {step:,}: this tokenizer has {last:,}.")
        bench.playhead.seek(step, Beat[scene.beat.upper()])

    def _set_tab(self, scene: Scene, workspace: QWidget) -> None:
        open_tab(workspace, scene.view)
        controls = dict(scene.controls)
        if isinstance(workspace, EncodeWorkspace):
            set_value(workspace.details.enlarge, controls.pop("enlarge", False))
        if isinstance(workspace, TrainWorkspace) and "mode" in controls:
            workspace.set_mode(choice(Mode, str(controls.pop("mode")), "mode"))
        for name in controls:
            raise ExplorerError(f"{scene.workspace.title()} has no control named {name}.")

    def _select(self, scene: Scene) -> Moves:
        session, trains = self._session, scene.workspace == "train"
        encoder = session.encoder if trains else session.bench.encoder
        number = scene.boundary or scene.token
        if number is None:
            return
        yield  # A view that has only now been shown asks for its tokens first.
        while encoder.busy:
            yield
        if number + bool(scene.boundary) > len(encoder.encoding):
            size = plural(len(encoder.encoding), "token")
            raise ExplorerError(f"The text has only {size}: select an earlier one.")
        if not trains:
            session.bench.select((PickedBoundary if scene.boundary else PickedToken)(number - 1))
        elif scene.boundary:
            raise ExplorerError("A boundary can be selected in Encode only: select a token.")
        else:
            token = encoder.encoding[number - 1]
            session.document.select(Selection(token.id, (token.byte_start, token.byte_end)))

    def _set_page(self, scene: Scene, workspace: PagedWorkspace, *, lenient: bool) -> Moves:
        if comparison := getattr(workspace, "comparison", None):
            comparison.choose(scene.compare and list(map(key_of, scene.compare)))
            for key in comparison.keys():  # noqa: SIM118 (it is no mapping)
                yield from self._load(key)
        if embeddings := getattr(workspace, "embeddings", None):
            if scene.table not in (None, "random", *TOKEN_TABLES):
                known = ", ".join(["random", *TOKEN_TABLES])
                raise ExplorerError(f"There is no table named {scene.table}: use {known}.")
            embeddings.choose(scene.table and key_of(scene.table))
        page = _fresh_page(workspace, scene.view)
        for name, value in scene.controls.items():
            if name not in page.inputs:
                known = ", ".join(page.inputs)
                raise ExplorerError(f"{workspace.view} has no control named {name}: use {known}.")
            try:
                _set_control(page, name, value)
            except ExplorerError:  # Its choices may depend on work that is under way.
                yield from self._quiet(workspace)
                with suppress(*[ExplorerError] if lenient else []):
                    _set_control(page, name, value)

    def _quiet(self, workspace: QWidget) -> Moves:
        turns = 0
        while turns < _QUIET_TURNS:
            yield
            jobs = (*workspace.findChildren(Job), *self._session.findChildren(Job))
            turns = 0 if any(job.busy for job in jobs) else turns + 1


def _without(scene: Scene, missing: list[str]) -> Scene:
    if scene.tokenizer in missing:
        scene = replace(scene, tokenizer="english", step=None, token=None, boundary=None)
    if scene.table in missing:
        scene = replace(scene, table=None)
    if scene.compare:
        here = tuple(name for name in scene.compare if name not in missing)
        scene = replace(scene, compare=here or ("english",))
    return scene


def _fresh_page(workspace: PagedWorkspace, view: str | None) -> Page:
    """Built anew, so that a scene looks the same whatever was done to the page before."""
    if view is None:
        workspace.tabs.setCurrentIndex(0)
    else:
        workspace.show_view(view)
    old = workspace.pages.pop(workspace.view)
    if old.isAncestorOf(workspace.window().focusWidget()):
        workspace.setFocus()
    old.hide()
    for job in old.findChildren(Job):
        job.cancel()
    old.deleteLater()  # Deleting it at once crashed PySide6 6.9.3 on Windows.
    workspace.tabs.currentChanged.emit(workspace.tabs.currentIndex())
    return workspace.pages[workspace.view]


def _set_control(page: Page, name: str, value: Value) -> None:
    """One that is already right is left alone, since setting it may change others. A
    tokenizer is always picked, or else the page would go on following the window's."""
    widget = page.inputs[name]
    if isinstance(widget, Choice) and (key := key_of(str(value))) in widget.values():
        set_value(widget, key)
    elif name == "tokenizer" or control_values({name: widget}).get(name) != value:
        set_value(widget, value)
