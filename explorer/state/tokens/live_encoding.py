"""The tokens of the latest text asked for, made in the background if that may take long."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.state.jobs import Job

INSTANT_CHARACTERS = 16_000
"""Up to this length a text is encoded before the next paint, and beyond it in the background."""


class _Request(NamedTuple):
    tokenizer: Tokenizer
    text: str
    allow_special: bool
    add_special: bool

    def answer(self) -> Encoding:
        return self.tokenizer.encode(
            self.text, allow_special=self.allow_special, add_special=self.add_special
        )

    def same_but_for_step(self, other: "_Request") -> bool:
        mine, theirs = self.tokenizer, other.tokenizer
        return (mine.model, mine.pipeline, *self[1:]) == (theirs.model, theirs.pipeline, *other[1:])


class LiveEncoding(QObject):
    """`encoding` was made by `tokenizer`. While `busy`, both may lag behind what was asked."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, tokenizer: Tokenizer, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.tokenizer = tokenizer
        self.encoding = tokenizer.encode("")
        self._asked = _Request(tokenizer, "", False, False)
        self._running: _Request | None = None
        self._job = Job(self)
        self._job.failed.connect(self.failed)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def encode(
        self,
        tokenizer: Tokenizer,
        text: str,
        *,
        allow_special: bool = False,
        add_special: bool = False,
    ) -> None:
        before, request = self._asked, _Request(tokenizer, text, allow_special, add_special)
        if request.same_but_for_step(before) and before.tokenizer.step == tokenizer.step:
            return
        self._asked = request
        # A user's pattern may run until its time-out on any text, however short.
        if len(text) <= INSTANT_CHARACTERS and not tokenizer.pipeline.may_be_slow:
            self._job.cancel()
            self._show(tokenizer, request.answer())
            return
        # If only the step differs, let the job finish: restarted at each move of a scrub, it
        # would show nothing until the scrubbing stopped.
        if not (self.busy and self._running and request.same_but_for_step(self._running)):
            self._start()
        if before.tokenizer.model is not tokenizer.model:
            # The old ids mean nothing to the new model.
            self._show(tokenizer, tokenizer.encode(""))

    def close(self) -> None:
        self._job.cancel()

    def _start(self) -> None:
        self._running = started = self._asked

        def receive(encoding: Encoding) -> None:
            self._running = None
            if self._asked is not started:
                self._start()
            self._show(started.tokenizer, encoding)

        self._job.run(started.answer, receive)

    def _show(self, tokenizer: Tokenizer, encoding: Encoding) -> None:
        self.tokenizer, self.encoding = tokenizer, encoding
        self.changed.emit()
