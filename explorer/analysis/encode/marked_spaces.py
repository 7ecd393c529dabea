"""Which space a leading `▁` stands for, where the split dropped the space and then wrote the mark.

An encoding gives such a mark no text, as Hugging Face's offsets do. A picture that lines tokens
up with the text gives it the space, as SentencePiece does.
"""

from dataclasses import replace

import numpy as np

from explorer.core.text.offsets import code_points
from explorer.core.text.spelling import Scheme
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding

_MARKS = {Scheme.SENTENCEPIECE: "▁", Scheme.BYTES: "␣"}


def with_marked_spaces(encoding: Encoding, tokenizer: Tokenizer) -> Encoding:
    """The same tokens. One that starts with a mark takes in the dropped space just before it."""
    mark = _MARKS.get(tokenizer.model.spelling.scheme)
    if mark is None:
        return encoding
    starts = encoding.char_starts
    if not (starts[1:] > encoding.char_ends[:-1]).any() and not starts[:1].any():
        return encoding
    reach = np.maximum.accumulate(np.append(0, encoding.char_ends))
    after_gap = np.flatnonzero(starts > reach[:-1])
    if not len(after_gap):
        return encoding
    ids, points = encoding.id_array[after_gap], code_points(encoding.text + "\0")
    marked = [piece for piece in np.unique(ids).tolist() if encoding.label(piece).startswith(mark)]
    before, own = points[starts[after_gap] - 1], points[starts[after_gap]]
    spaces = [point for point in np.unique(before).tolist() if chr(point).isspace()]
    # A token that starts on a space, or on a typed mark, has its text already.
    typed = np.isin(own, [ord(" "), ord("▁")]) & (starts < encoding.char_ends)[after_gap]
    takers = after_gap[np.isin(ids, marked) & np.isin(before, spaces) & ~typed]
    char_starts, byte_starts = starts.copy(), encoding.byte_starts.copy()
    char_starts[takers] -= 1
    byte_starts[takers] = encoding.offsets.chars_to_bytes(char_starts[takers])
    return replace(encoding, char_starts=char_starts, byte_starts=byte_starts)
