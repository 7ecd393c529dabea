"""Blocks of bytes as slices of text with LF line ends, and those as lines."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from explorer.core.errors import ExplorerError
from explorer.storage.corpus.files import encodings
from explorer.storage.corpus.files.choices import (
    BadBytesError,
    ChoiceNeededError,
    EncodingUnsureError,
    ReadOptions,
)
from explorer.storage.corpus.files.encodings import UTF8, WESTERN
from explorer.storage.corpus.files.limits import MAX_RECORD_CHARACTERS
from explorer.storage.reading import has_binary_signature, is_mostly_controls, not_text


class BlockDecoder:
    """Reads on past a doubt, so that a preview has something to show, and keeps it in `problem`.

    A file is UTF-8 until a byte says otherwise, however late that comes. Unless it is `alone`,
    a chosen encoding only replaces a guess, so that it cannot garble the Unicode files beside it.
    """

    def __init__(self, name: str, options: ReadOptions, *, alone: bool) -> None:
        self.likely: tuple[str, ...] = (UTF8,)
        self.problem: ChoiceNeededError | None = None
        self.notes: list[str] = []
        self._name, self._options, self._alone = name, options, alone
        self._settled = False
        self._guessed_on_line = 0
        self._line = 1

    @property
    def encoding(self) -> str:
        return self.likely[0]

    def slices(self, head: bytes, blocks: Iterator[bytes]) -> Iterator[str]:
        self._judge_head(head)
        decoder = codecs.getincrementaldecoder(self.encoding)()
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        mark = "\ufeff"
        for block in chain([head], blocks, [b""]):
            if self._guessed_on_line and self.encoding == WESTERN:
                self._doubt_if_utf8(block)
            pending = decoder.getstate()[0]
            try:
                text = decoder.decode(block, not block)
            except UnicodeError:
                # The next block too, since the telling bytes may have only just begun.
                decoder, text = self._recover(pending + block + next(blocks, b""), not block)
            self._settled = self._settled or not text.isascii()
            text, mark = line_ends.decode(text.lstrip(mark), not block), ""
            self._line += text.count("\n")
            if text:
                yield text

    def _judge_head(self, head: bytes) -> None:
        if has_binary_signature(head):
            raise not_text(self._name)
        found = encodings.marked(head) or encodings.wide(head)
        if self._options.encoding and self._alone:
            found = encodings.named(self._options.encoding, head)
        elif not found and head.isascii() and b"\x1b$B" in head:
            found = "iso2022_jp"
        if not (found or "").startswith(("utf-16", "utf-32", "iso2022")) and is_mostly_controls(
            head
        ):
            raise not_text(self._name)
        if found:
            self.likely, self._settled = (found,), True

    def _recover(self, content: bytes, final: bool) -> tuple[codecs.IncrementalDecoder, str]:
        if not self._settled:
            self._settled = True
            self._guess(content)
        if fault := self._first_fault(content, final):
            self._report_bad_bytes(*fault)
        decoder = codecs.getincrementaldecoder(self.encoding)("replace" if fault else "strict")
        return decoder, decoder.decode(content, final)

    def _guess(self, content: bytes) -> None:
        byte, line = self._first_fault(content, final=True) or (0, self._line)
        likely, sure = encodings.guess(content)
        if likely[0] == UTF8:
            self.likely = likely
        elif self._options.encoding:
            self.likely = (encodings.named(self._options.encoding, content), *likely)
        elif sure:
            self.likely, self._guessed_on_line = likely, line
            self.notes.append(f"{self._name} is read as {encodings.label(self.encoding)}.")
        elif not self._options.replace_bad_bytes:
            self.likely = likely
            self.problem = EncodingUnsureError(
                f"{self._name} is not UTF-8 (byte {byte:02X} on line {line:,}), "
                "and its encoding is not certain",
                f"name it, as in --encoding {self.encoding}, or use --replace-bad-bytes",
            )

    def _doubt_if_utf8(self, block: bytes) -> None:
        good, bad = (0, 0) if block.isascii() else encodings.utf8_evidence(block)
        if good > bad and not self.problem:
            self.problem = EncodingUnsureError(
                f"{self._name} is not UTF-8 on line {self._guessed_on_line:,}, but is further on",
                f"use --encoding utf-8 with --replace-bad-bytes, or --encoding {WESTERN}",
            )

    def _first_fault(self, content: bytes, final: bool) -> tuple[int, int] | None:
        """The first byte that does not fit the encoding, and its line."""
        try:
            codecs.getincrementaldecoder(self.encoding)().decode(content, final)
        except UnicodeDecodeError as error:
            before = content[: error.start].decode(self.encoding, "replace")
            line_ends = before.count("\n") + before.count("\r") - before.count("\r\n")
            return content[error.start], self._line + line_ends
        return None

    def _report_bad_bytes(self, byte: int, line: int) -> None:
        cause = (
            f"{self._name} has bytes that are not {encodings.label(self.encoding)}, "
            f"the first ({byte:02X}) on line {line:,}"
        )
        if self._options.replace_bad_bytes:
            self.notes.append(f"{cause}; they are replaced by \ufffd.")
        elif not self.problem:
            self.problem = BadBytesError(cause, "use --replace-bad-bytes, or another --encoding")


def lines(slices: Iterable[str], name: str) -> Iterator[str]:
    """Lines without their ends, or the marks that joining files with `cat` or `copy` leaves."""
    unfinished: list[str] = []
    for text in slices:
        *finished, rest = text.split("\n")
        if finished:
            finished[0] = "".join((*unfinished, finished[0]))
            unfinished.clear()
            yield from (line.lstrip("\ufeff") for line in finished)
        unfinished.append(rest)
        if sum(map(len, unfinished)) > MAX_RECORD_CHARACTERS:
            raise ExplorerError(
                f"{name} has a line of over {MAX_RECORD_CHARACTERS:,} characters; "
                "save it as plain text, or with one record to a line."
            )
    if last := "".join(unfinished).strip("\ufeff\x1a"):
        yield last
