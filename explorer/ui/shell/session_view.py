"""A session with the workspaces that show it. A lesson has a desk of its own."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget, QWidget

from explorer.state.compare.own_texts import OwnTexts
from explorer.state.games.racing import Racing
from explorer.state.session import Session
from explorer.storage.corpus.presets import load_preset
from explorer.storage.user.drafts import SessionDraft
from explorer.storage.user.preferences import Preferences
from explorer.ui.files.opening import Files
from explorer.ui.shell.recovering import NotRestoredError, Restoring
from explorer.ui.shell.remembered import Remembered
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.pages.workspace import PagedWorkspace


class Workspace(NamedTuple):
    title: str

    def build(self, session: Session, files: Files) -> QWidget:
        """Its code is imported only now, so that start-up pays for Train alone."""
        module = import_module(f"explorer.ui.workspaces.{self.title.lower()}.workspace")
        workspace: QWidget = getattr(module, f"{self.title}Workspace")(session, files)
        return workspace


WORKSPACES = {title.lower(): Workspace(title) for title in ("Train", "Encode", "Compare", "Embed")}


class SessionView(QStackedWidget):
    """With no `remembered`, its panes keep their first proportions and leave no trace."""

    def __init__(
        self,
        window: QWidget,
        preferences: Preferences,
        remembered: Remembered | None,
        *,
        attended: bool,
    ) -> None:
        super().__init__()
        first = load_preset("classic")
        self.session = Session(first.corpus, first.settings, first.sample, window)
        self.files = Files(self.session, preferences, window, attended=attended)
        self.workspaces: dict[str, QWidget] = {}
        """Each is built when it is first shown."""
        self.current = "train"
        self._remembered = remembered
        self._pages: dict[str, QScrollArea] = {}
        theme().changed.connect(self._follow_motion_setting)
        self._follow_motion_setting()

    def show_workspace(self, name: str) -> QWidget:
        if name not in self.workspaces:
            self.workspaces[name] = WORKSPACES[name].build(self.session, self.files)
            if self._remembered is not None:
                self._remembered.restore_panes(self.workspaces[name])
            # At a high zoom on a small screen, scrolling is better than clipping.
            page = self._pages[name] = QScrollArea(widgetResizable=True)
            page.setFrameShape(QFrame.Shape.NoFrame)
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            page.setWidget(self.workspaces[name])
            self.addWidget(page)
        self.current = name
        self.setCurrentWidget(self._pages[name])
        return self.workspaces[name]

    def pause(self) -> None:
        """Playback stops; training goes on."""
        self.session.playhead.pause()
        self.session.bench.playhead.pause()
        for workspace in self.workspaces.values():
            if pause := getattr(getattr(workspace, "stepper", None), "pause", None):
                pause()

    def draft(self, *, staged: bool = False) -> SessionDraft:
        """All that a crash would take from this desk. A `staged` preset is a lesson's own."""
        work, racing = self.files.work, self._racing()
        made = racing.race.mine.steps if racing and racing.race else ()
        return SessionDraft(
            work.draft() if work.modified or made or (work.tried_out and not staged) else None,
            tuple((merge.left, merge.right) for merge in made),
            self.files.typing.text,
            OwnTexts.of(self.session).texts,
            dict(self._typed_fields()),
        )

    def restore(self, draft: SessionDraft) -> Restoring:
        """All but the `typing`, whose editor the window opens last."""
        shown = self.current
        if draft.own_texts is not None:
            OwnTexts.of(self.session).use(draft.own_texts)
        # Before the run, whose text is the later one where a page shares it.
        for place, text in draft.fields.items():
            name, view, control = place.split("/")
            if isinstance(workspace := self.show_workspace(name), PagedWorkspace):
                workspace.show_view(view).retype(control, text)
        self.show_workspace("train" if draft.hand_merges else shown)
        if draft.run is not None:
            corpus = self.files.work.recover(draft.run)
            while self.session.training.preparing:
                yield
            if self.session.document.corpus is not corpus:
                raise NotRestoredError
        if draft.hand_merges and (racing := self._racing()):
            racing.start()
            for pair in draft.hand_merges:
                racing.merge(pair)

    def _racing(self) -> Racing | None:
        train = self.workspaces.get("train")
        return train.findChild(Racing) if train else None

    def _typed_fields(self) -> Iterator[tuple[str, str]]:
        for name, workspace in self.workspaces.items():
            if isinstance(workspace, PagedWorkspace):
                for view, page in workspace.pages.items():
                    yield from ((f"{name}/{view}/{key}", text) for key, text in page.typed.items())

    def shut(self) -> None:
        self.session.close()
        self.files.close()

    def _follow_motion_setting(self) -> None:
        self.session.playhead.animated = not theme().reduced_motion
