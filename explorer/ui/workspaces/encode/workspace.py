"""The Encode workspace: its cards, and the keys that work outside a text box."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from explorer.learning.lessons.scene import Scene
from explorer.state.moves import Moves
from explorer.state.session import Session
from explorer.storage.user.drafts import SessionDraft
from explorer.ui.explain.why import WhyCard
from explorer.ui.files.opening import Files
from explorer.ui.text.ruler.columns import Lane
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.widgets.panels.panes import Panes
from explorer.ui.widgets.panels.tabs import tab_id
from explorer.ui.widgets.stepping import key_action
from explorer.ui.widgets.workspace import Parts, unknown
from explorer.ui.workspaces.encode.details import DetailsCard
from explorer.ui.workspaces.encode.round_trip import LossPage
from explorer.ui.workspaces.encode.text_card import EncodeText
from explorer.ui.workspaces.encode.tokenizer_bar import TokenizerBar


class EncodeWorkspace(QWidget):
    for_a_room = "text", "ruler", "transport", "details", "why"

    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self.widget = self
        self._only: Collection[str] | None = None
        self.bar = TokenizerBar(session)
        self.text = EncodeText(session)
        self.transport = self.stepper = self.text.transport
        self.details = DetailsCard(session, self._loss_page)
        self.why = WhyCard(session, session.chosen_text)

        left = Panes("encode-text", Qt.Orientation.Vertical, (self.text, 62), (self.details, 38))
        panes = Panes("encode", Qt.Orientation.Horizontal, (left, 67), (self.why, 33))
        self.setLayout(column(self.bar, (panes, 1)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Encode")
        self._left, self._usual_sizes = left, left.sizes()
        self.text.losses.opened.connect(self._open_losses)
        self.details.enlarge.toggled.connect(self._enlarge)
        self._chosen_text = session.chosen_text
        self._chosen_text.changed.connect(self._place_transport)

    @property
    def tokenizer_key(self) -> str:
        return self._chosen_text.key

    def views(self) -> list[str]:
        return self.details.views()

    def show_view(self, view: str | None) -> None:
        if view is not None and tab_id(view) not in self.views():
            raise unknown("view", view, self.views())
        self.details.show_view(tab_id(view or self.views()[0]))

    def parts(self) -> Parts:
        return {
            "settings": [self.bar],
            "text": [self.text],
            "ruler": [self.text.ruler],
            "transport": [self.transport],
            "details": [self.details],
            "why": [self.why],
        }

    def show_only(self, parts: Collection[str] | None) -> None:
        self._only = parts
        wanted = set(self.parts() if parts is None else parts)
        self.bar.setVisible("settings" in wanted)
        self.text.setVisible(not wanted.isdisjoint(("text", "ruler", "transport")))
        self.details.setVisible("details" in wanted)
        self._left.setHidden(self.text.isHidden() and self.details.isHidden())
        self.why.setVisible("why" in wanted and not self.details.enlarge.isChecked())

    def turn(self, stride: int) -> None:
        (self.stepper.next if stride > 0 else self.stepper.back)()

    def pause(self) -> None:
        self.stepper.pause()
        self._chosen_text.playhead.pause()

    def reset(self) -> None:
        """Nothing here outlasts `apply`."""

    def capture(self, scene: Scene) -> Scene:
        return replace(
            scene,
            view=self.details.view if self.details.tabs.currentIndex() else None,
            controls={"enlarge": True} if self.details.enlarge.isChecked() else {},
        )

    def apply(self, scene: Scene, *, lenient: bool) -> Moves:
        self.show_view(scene.view)
        for name in scene.controls.keys() - {"enlarge"}:
            raise unknown("control", name, ["enlarge"], "Encode")
        set_value(self.details.enlarge, scene.controls.get("enlarge", False))
        return iter(())

    def add_to(self, draft: SessionDraft) -> SessionDraft:
        return draft

    def restore(self, draft: SessionDraft) -> None:
        """The text is the session's."""

    def _loss_page(self, session: Session) -> QWidget:
        page = LossPage(self.text.losses, session.chosen_text.tokenizer)
        page.chosen.connect(self.text.editor.select_span)
        return page

    def _open_losses(self) -> None:
        self.details.show_view("lost")

    def _enlarge(self, enlarged: bool) -> None:
        """The editor and the playhead stay, so that a teacher can try the next word."""
        if enlarged:
            self._usual_sizes = self._left.sizes()
        self.details.enlarge.setText("Shrink" if enlarged else "Enlarge")
        self.show_only(self._only)
        self.text.set_lanes(() if enlarged else tuple(Lane))
        self._place_transport()
        # The splitter asks for the card's least height at once, before Qt would work it out anew.
        self.text.body.invalidate()
        self._left.refresh()
        self._left.setSizes([1, self._left.height()] if enlarged else self._usual_sizes)

    def _place_transport(self) -> None:
        idle = not self._chosen_text.tokenizer.model.steps
        self.transport.setVisible(not (idle and self.details.enlarge.isChecked()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused widget has no use for arrive here."""
        act = key_action(event, self.transport, self)
        if act is None:
            super().keyPressEvent(event)
        else:
            act()
