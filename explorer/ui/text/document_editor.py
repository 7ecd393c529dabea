"""The token editor, holding the text that the whole window shares."""

from PySide6.QtCore import Signal

from explorer.state.session import Session
from explorer.ui.text.token_editor import TokenEditor
from explorer.ui.widgets.while_shown import WhileShown


class DocumentEditor(TokenEditor):
    """Each workspace has its own. A hidden one catches up in one step, which can be undone."""

    edited = Signal()
    """The text was changed here, and not elsewhere."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._document = session.document
        self.setAccessibleName("Your text")
        self.setPlaceholderText("Type or paste any text")
        self._show_text()
        self.clear_history()
        WhileShown(self, self._show_text, self._document.text_changed)
        self.text_changed.connect(self._share_text)
        self.refused.connect(session.problem)
        self.hovered.connect(self._document.set_hovered_span)

    def _show_text(self) -> None:
        self.set_text(self._document.text)

    def _share_text(self) -> None:
        if self.text() != self._document.text:
            self.edited.emit()
            self._document.set_text(self.text())
