"""The Decode tab: pasted ids, their text, and what is odd about them."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from explorer.analysis.encode.decoding import Decoded, decode_explained
from explorer.analysis.encode.id_list import read_ids
from explorer.core.text.labels import plural
from explorer.core.tokenizer import Tokenizer
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.ui.text.editor import TrueTextEditor
from explorer.ui.text.wording import ids_as_json
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.text_box import set_mono
from explorer.ui.widgets.figure import Figure
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pictures.contents import contents_of
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.while_shown import WhileShown

_INSTANT_CHARACTERS = 10_000
_MOST_SHOWN = 200_000
_MOST_FOLLOWED = 500
_NOTE_HEIGHT = 28
_LARGE_SIZES, _SIZE = (40, 32, 24), 18
_AREA_A_LETTER = 5
"""Of the whole page, in squares of the type size. It leaves room for short lines and notes."""


def _decode(tokenizer: Tokenizer, written: str) -> tuple[int, Decoded]:
    ids, notes = read_ids(written)
    text, more_notes = decode_explained(tokenizer, ids)
    if len(text) > _MOST_SHOWN:
        notes.append(f"Only the first {_MOST_SHOWN:,} of {len(text):,} characters are shown.")
    return len(ids), Decoded(text[:_MOST_SHOWN], notes + more_notes)


class DecodePage(QWidget):
    """Until the user writes ids of their own, it shows those of their text, if that is short."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._chosen_text = session.chosen_text
        self._job = Job(self)
        self._asked: tuple[object, ...] = ()
        self._followed, self._type_size = "", 0
        self.setAccessibleName("Ids and their text")
        self.ids = TrueTextEditor()
        self.ids.setAccessibleName("Ids to decode")
        self.ids.setPlaceholderText("Paste ids, such as [12, 7, 9]")
        self.output = TrueTextEditor()
        self.output.setAccessibleName("Decoded text")
        self.output.setPlaceholderText("Their text appears here")
        self.output.setReadOnly(True)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("Notes on the ids")
        self.count = PlainLabel("Ids", "strong")
        self.fill_button = make_button("Use the ids of your text", "link")
        for box in (self.ids, self.output, self.notes):
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        above = row(self.count, None, self.fill_button)
        below = PlainLabel("Their text", "strong"), (self.output, 2), (self.notes, 2)
        self.setLayout(column(above, (self.ids, 2), *below, gap=4))

        self.fill_button.clicked.connect(self._fill)
        self.ids.refused.connect(session.problem)
        self._job.failed.connect(session.problem)
        session.closed.connect(self._job.cancel)
        WhileShown(self, self._follow_text, self._chosen_text.changed)
        self.ids.text_changed.connect(self._refresh)
        theme().changed.connect(self._restyle)
        theme().changed.connect(self._fit_notes)
        self._restyle()

    def figure(self, width: int) -> Figure | None:
        return contents_of(self, width) if self.ids.text() else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_type()

    def _fit_type(self) -> None:
        """A few ids are set large."""
        longest = max(len(self.ids.text()), len(self.output.text()), 1)
        area = self.width() * self.height() / theme().zoom ** 2 / longest
        size = next((size for size in _LARGE_SIZES if size**2 * _AREA_A_LETTER <= area), _SIZE)
        if size != self._type_size:
            self._type_size = size
            set_mono(self.ids, size)
            set_mono(self.output, size)

    def _restyle(self) -> None:
        look = theme()
        self._type_size = 0
        self._fit_type()
        self.notes.setStyleSheet(
            f"QPlainTextEdit {{ background: {look.colors.highlight_soft};"
            f" font-size: {look.px(13)}px; padding: {look.px(2)}px {look.px(4)}px; }}"
        )

    def _fill(self) -> None:
        self.ids.set_text(ids_as_json(self._chosen_text.encoding))

    def _follow_text(self) -> None:
        encoding, untouched = self._chosen_text.encoding, self.ids.text() == self._followed
        self._followed = ids_as_json(encoding) if 0 < len(encoding) <= _MOST_FOLLOWED else ""
        if untouched:
            self.ids.set_text(self._followed)
        self._refresh()

    def _refresh(self) -> None:
        tokenizer, written = self._chosen_text.tokenizer, self.ids.text()
        self.fill_button.setVisible(not written or written != self._followed)
        asked = tokenizer.model, tokenizer.pipeline, tokenizer.step, written
        if asked == self._asked:
            return
        self._asked = asked
        if len(written) <= _INSTANT_CHARACTERS:
            self._job.cancel()
            self._show(_decode(tokenizer, written))
        else:
            self.count.setText("Decoding…")
            self._job.run(lambda: _decode(tokenizer, written), self._show)

    def _show(self, result: tuple[int, Decoded]) -> None:
        count, (text, notes) = result
        self.count.setText(plural(count, "id") if count else "Ids")
        self.output.set_text(text)
        self.output.clear_history()
        self._fit_type()
        self.notes.setPlainText("\n".join(notes))
        self.notes.setVisible(bool(notes))
        self._fit_notes()

    def _fit_notes(self) -> None:
        self.notes.setMaximumHeight(theme().px(_NOTE_HEIGHT * self.notes.blockCount() + 20))
