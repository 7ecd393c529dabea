"""Text that was rewritten, and remembers where each of its characters came from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from explorer.core.text.offsets import Ints, Offsets, code_points, ranges

Change = tuple[int, int, str]
"""Put this text in place of the characters start:end."""


class Aligned(NamedTuple):
    """Character i of `text` came from the characters starts[i]:ends[i] of the original.

    Both are None while every character still stands where it stood. Text that was only inserted
    has an empty span.
    """

    text: str
    starts: Ints | None = None
    ends: Ints | None = None

    def spans(self) -> tuple[Ints, Ints]:
        if self.starts is None or self.ends is None:
            positions = np.arange(len(self.text) + 1, dtype=np.int64)
            return positions[:-1], positions[1:]
        return self.starts, self.ends

    def changed(self, changes: Iterable[Change]) -> "Aligned":
        """Apply changes that are in order and do not overlap.

        >>> aligned = Aligned("aﬁb").changed([(1, 2, "fi")])
        >>> aligned.text, aligned.starts.tolist(), aligned.ends.tolist()
        ('afib', [0, 1, 1, 2], [1, 2, 2, 3])
        """
        parts: list[str] = []
        bounds = [0]
        for start, end, new in changes:
            parts += self.text[bounds[-1] : start], new
            bounds += start, end
        if not parts:
            return self
        parts.append(self.text[bounds[-1] :])
        # Parts alternate: kept, new, kept, ... and part p stands for cuts[p]:cuts[p + 1].
        cuts = np.array([*bounds, len(self.text)], np.int64)
        lengths = np.fromiter(map(len, parts), np.int64, len(parts))
        is_new = np.repeat(np.arange(len(parts)) % 2 == 1, lengths)
        kept = ranges(cuts[:-1], lengths)
        first = np.where(is_new, np.repeat(cuts[:-1], lengths), kept)
        after = np.where(is_new, np.repeat(cuts[1:], lengths), kept + 1)
        return Aligned("".join(parts), *self.origin(first, after))

    def section(self, start: int, end: int) -> "Aligned":
        if (start, end) == (0, len(self.text)):
            return self
        positions = np.arange(start, end + 1, dtype=np.int64)
        if self.starts is None or self.ends is None:
            return Aligned(self.text[start:end], positions[:-1], positions[1:])
        return Aligned(self.text[start:end], self.starts[start:end], self.ends[start:end])

    def origin(self, first: Ints, after: Ints) -> tuple[Ints, Ints]:
        """Where spans of this text's characters came from."""
        if self.starts is None or self.ends is None:
            return first, after
        starts = np.append(self.starts, self.ends[-1] if len(self.ends) else 0)[first]
        return starts, np.where(after > first, np.append(self.ends, 0)[after - 1], starts)


def joined(parts: Sequence[Aligned]) -> Aligned:
    if not parts:
        return Aligned("")
    starts, ends = zip(*(part.spans() for part in parts), strict=True)
    return Aligned(
        "".join(part.text for part in parts), np.concatenate(starts), np.concatenate(ends)
    )


def source_spans(
    source: Offsets, aligned: Aligned, normal: Offsets, byte_starts: Ints, byte_ends: Ints
) -> tuple[Ints, Ints, Ints, Ints]:
    """Byte spans of the rewritten text, as byte and character spans of the text as given.

    A span may end inside a character that was left as it was. One that was rewritten has other
    bytes now, so a span that reaches into it takes all of it.
    """
    first, after = normal.covering_chars(byte_starts, byte_ends)
    if normal is source:
        return byte_starts, byte_ends, first, after
    char_starts, char_ends = aligned.origin(first, after)
    starts, ends = aligned.spans()
    originals = np.append(code_points(source.text), 0)[starts]
    unchanged = np.append((ends - starts == 1) & (originals == code_points(normal.text)), False)
    into_first = (byte_starts - normal.chars_to_bytes(first)) * unchanged[first]
    short_of_last = (normal.chars_to_bytes(after) - byte_ends) * unchanged[after - 1]
    byte_starts, byte_ends = source.chars_to_bytes(char_starts), source.chars_to_bytes(char_ends)
    return byte_starts + into_first, byte_ends - short_of_last, char_starts, char_ends
