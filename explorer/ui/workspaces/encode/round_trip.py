"""What decoding loses of the text: the check, and the view that lists each place."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.losses import Loss, RoundTrip, round_trip
from explorer.analysis.naming import named
from explorer.core.text.labels import shortened, visible
from explorer.core.text.sentences import literal
from explorer.core.tokenizer import Tokenizer
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.widgets.tiles.sentence import SentenceLabel
from explorer.ui.widgets.tiles.table import ROOMY, Column, Content, TileModel, TileTable
from explorer.ui.widgets.while_shown import WhileShown

_INSTANT_CHARACTERS = 500
_CONTEXT = 7
_FEW = 6
_MOST_QUOTED = 140
_CHECKING = "Checking what decoding gives back…"


class LossCheck(QObject):
    """`result` is None while it is being worked out. It rests while `view` is hidden."""

    changed = Signal()

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(view)
        self._text = session.chosen_text
        self.tokenizer = self._text.tokenizer
        self.result: RoundTrip | None = None
        self.summary = ""
        self._job = Job(self)
        self._job.failed.connect(self._say)
        session.closed.connect(self._job.cancel)
        WhileShown(view, self._check, self._text.changed)

    def _check(self) -> None:
        self.tokenizer, encoding = self._text.tokenizer, self._text.encoding
        task = partial(round_trip, self.tokenizer, encoding)
        if len(encoding.text) <= _INSTANT_CHARACTERS and not self.tokenizer.pipeline.may_be_slow:
            self._job.cancel()
            self._receive(task())
        else:
            self.result = None
            self._say(_CHECKING)
            self._job.run(task, self._receive)

    def _receive(self, result: RoundTrip) -> None:
        self.result = result
        self._say(result.summary if result.text else "Type some text to see what comes back.")

    def _say(self, summary: str) -> None:
        self.summary = summary
        self.changed.emit()


class _LossModel(TileModel):
    columns = (
        Column("In your text", 29, "The place is shaded", prose=True),
        Column("Typed", 13, needs=560, prose=True),
        Column("Comes back", 21, prose=True),
        Column("Why", 37, "Every stage that changed it, in order", prose=True),
    )
    text = ""
    losses: list[Loss]

    def content(self, row: int, column: int) -> Content:
        loss, text = self.losses[row], self.text
        if column == 0:
            before = visible(text[max(0, loss.start - _CONTEXT) : loss.start])
            after = visible(text[loss.end : loss.end + _CONTEXT])
            return f"{before}{literal(shortened(visible(loss.typed[:13]), 12) or '|')}{after}"
        if column == 3:
            return loss.stage[0].upper() + loss.stage[1:]
        side, unknown = (
            (loss.typed, loss.decoded)[column - 1],
            self.tokenizer.model.spelling.unknown_id,
        )
        if column == 2 and unknown is not None and side == self.tokenizer.label(unknown):
            return named(self.tokenizer, unknown)
        return literal(shortened(visible(side[:21]), 20)) if side else "nothing"


class LossPage(QWidget):
    chosen = Signal(int, int)
    """The characters of the loss that the user picked."""

    def __init__(self, check: LossCheck, tokenizer: Tokenizer) -> None:
        super().__init__()
        self._check, self._rows = check, _LossModel(tokenizer)
        self.decoded = SentenceLabel()
        self.tally = PlainLabel("", "muted", wrap=True)
        self.table = TileTable(self._rows, ROOMY)
        self.table.setAccessibleName("What decoding does not give back")
        self.setLayout(column(self.decoded, self.tally, (self.table, 1), gap=4))
        self.table.chosen.connect(self._choose)
        WhileShown(self, self._refresh, check.changed)

    def _refresh(self) -> None:
        result, rows = self._check.result or RoundTrip("", "", [], {}), self._rows
        with rows.becoming(len(result.losses)):
            rows.text, rows.losses = result.text, result.losses
            rows.tokenizer = self._check.tokenizer
        self.table.mark(range(0))
        self.table.empty_text = self._check.summary
        self.table.horizontalHeader().setVisible(bool(result.losses))
        words = result.decoded[: _MOST_QUOTED + 1].split(" ")
        back = shortened(" ".join(map(visible, words)), _MOST_QUOTED)
        self.decoded.setText(f"It comes back as {literal(back) if back else 'nothing.'}")
        tally = (f"{cause.name}: {times:,}" for cause, times in result.tally.items())
        self.tally.setText(" · ".join(tally))
        self.decoded.setVisible(bool(result.losses))
        self.tally.setVisible(len(result.losses) > _FEW)
        self.table.viewport().update()

    def _choose(self, index: int) -> None:
        self.table.mark(range(index, index + 1))
        self.chosen.emit(*self._rows.losses[index][:2])
