"""The Encode workspace: its cards, and the keys that work outside a text box."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from explorer.state.session import Session
from explorer.ui.explain.why import WhyCard
from explorer.ui.files.opening import Files
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panes import Panes
from explorer.ui.widgets.stepping import key_action
from explorer.ui.workspaces.encode.details import DetailsCard
from explorer.ui.workspaces.encode.round_trip import LossPage
from explorer.ui.workspaces.encode.text_card import TextCard
from explorer.ui.workspaces.encode.tokenizer_bar import TokenizerBar


class EncodeWorkspace(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self.bar = TokenizerBar(session)
        self.text = TextCard(session)
        self.transport = self.stepper = self.text.transport
        self.details = DetailsCard(
            session, {"Lost": (self._loss_page, "What decoding does not give back, and why")}
        )
        self.why = WhyCard(session)

        left = Panes("encode-text", Qt.Orientation.Vertical, (self.text, 62), (self.details, 38))
        panes = Panes("encode", Qt.Orientation.Horizontal, (left, 67), (self.why, 33))
        self.setLayout(column(self.bar, (panes, 1)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Encode")
        self._left, self._usual_sizes = left, left.sizes()
        self.text.losses.opened.connect(self._open_losses)
        self.details.enlarge.toggled.connect(self._enlarge)
        self._bench = session.bench
        self._bench.encoder.changed.connect(self._place_transport)

    def _loss_page(self, session: Session) -> QWidget:
        page = LossPage(self.text.losses, session.bench.encoder.tokenizer)
        page.chosen.connect(self.text.editor.select_span)
        return page

    def _open_losses(self) -> None:
        self.details.open("Lost")

    def _enlarge(self, enlarged: bool) -> None:
        """The editor and the playhead stay, so that a teacher can try the next word."""
        if enlarged:
            self._usual_sizes = self._left.sizes()
        self.details.enlarge.setText("Shrink" if enlarged else "Enlarge")
        self.why.setVisible(not enlarged)
        self.text.ruler.setVisible(not enlarged)
        self._place_transport()
        # The splitter asks for the card's least height at once, before Qt would work it out anew.
        self.text.body.invalidate()
        self._left.refresh()
        self._left.setSizes([1, self._left.height()] if enlarged else self._usual_sizes)

    def _place_transport(self) -> None:
        idle = not self._bench.encoder.tokenizer.model.steps
        self.transport.setVisible(not (idle and self.details.enlarge.isChecked()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused widget has no use for arrive here."""
        act = key_action(event, self.transport, self)
        if act is None:
            super().keyPressEvent(event)
        else:
            act()
