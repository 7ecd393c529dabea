"""What decoding loses of the text: a line under the editor, and the tab that it opens."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.losses import Loss, RoundTrip, round_trip
from explorer.core.text.labels import shortened, visible
from explorer.core.tokenizer import Tokenizer
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import ElidedLabel, in_reading_order, make_button
from explorer.ui.widgets.tiles.table import Column, Content, TileModel, TileTable
from explorer.ui.widgets.while_shown import WhileShown

_INSTANT_CHARACTERS = 500
_CONTEXT = 7
_CHECKING = "Checking what decoding gives back…"


class LossLine(QWidget):
    """`result` is None while it is being worked out. The line rests while it is hidden."""

    changed = Signal()
    opened = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._chosen_text = session.chosen_text
        self.result: RoundTrip | None = None
        self.label = ElidedLabel("", "muted")
        self.link = make_button("What was lost", "link", "Show each place, and the stage behind it")
        self.setLayout(row(self.label, self.link, None, gap=4))
        # The editor must not jump when the link comes and goes.
        policy = self.link.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.link.setSizePolicy(policy)
        self.link.clicked.connect(self.opened)
        self._job = Job(self)
        self._job.failed.connect(self._fail)
        session.closed.connect(self._job.cancel)
        WhileShown(self, self._check, session.chosen_text.changed)

    def _check(self) -> None:
        tokenizer, encoding = self._chosen_text.tokenizer, self._chosen_text.encoding
        task = partial(round_trip, tokenizer, encoding)
        if len(encoding.text) <= _INSTANT_CHARACTERS and not tokenizer.pipeline.may_be_slow:
            self._job.cancel()
            self._show(task())
        else:
            self._show(None)
            self._job.run(task, self._show)

    def _show(self, result: RoundTrip | None) -> None:
        self.result = result
        self.label.setText(_CHECKING if result is None else result.summary if result.text else "")
        self.link.setVisible(bool(result and result.losses))
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self.label.setText(message)
        self.changed.emit()


class _LossModel(TileModel):
    columns = (
        Column("In your text", 27, "The place is in brackets"),
        Column("Typed", 13),
        Column("Comes back", 15),
        Column("Stage", 45, "Every stage that changed it, in order"),
    )
    text = ""
    losses: list[Loss]

    def content(self, row: int, column: int) -> Content:
        loss, text = self.losses[row], self.text
        before = visible(text[max(0, loss.start - _CONTEXT) : loss.start])
        after = visible(text[loss.end : loss.end + _CONTEXT])
        place = f"{before}[{shortened(visible(loss.typed[:13]), 12)}]{after}"
        return in_reading_order((place, *loss.sides, loss.stage)[column])


class LossPage(QWidget):
    chosen = Signal(int, int)
    """The characters of the loss that the user picked."""

    def __init__(self, line: LossLine, tokenizer: Tokenizer) -> None:
        super().__init__()
        self._line, self._rows = line, _LossModel(tokenizer)
        self.decoded = ElidedLabel()
        self.tally = ElidedLabel("", "muted")
        self.table = TileTable(self._rows)
        self.table.setAccessibleName("What decoding does not give back")
        self.setLayout(column(self.decoded, self.tally, (self.table, 1), gap=3))
        self.table.chosen.connect(self._choose)
        WhileShown(self, self._refresh, line.changed)

    def _refresh(self) -> None:
        result, rows = self._line.result or RoundTrip("", "", [], {}), self._rows
        with rows.becoming(len(result.losses)):
            rows.text, rows.losses = result.text, result.losses
        self.table.mark(range(0))
        self.table.empty_text = self._line.label.text() or "Type some text to see what comes back."
        back = shortened(visible(result.decoded[:301]), 300)
        self.decoded.setText(f"Comes back as: {back}" if result.text else "")
        tally = (f"{cause.title} ({times:,})" for cause, times in result.tally.items())
        self.tally.setText(" · ".join(tally))

    def _choose(self, index: int) -> None:
        self.table.mark(range(index, index + 1))
        self.chosen.emit(*self._rows.losses[index][:2])
