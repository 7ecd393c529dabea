"""Why a text takes as many tokens as it does: its bytes, the vocabulary, and the split."""

import unicodedata

import numpy as np
import regex

from explorer.analysis.compare.contender import TOO_LOW, not_known
from explorer.analysis.compare.cuts import Reading
from explorer.analysis.compare.languages import Count, factors, times
from explorer.analysis.naming import named
from explorer.core.text.labels import plural
from explorer.core.tokens import Encoding

_AT_A_MARK = regex.compile(r"(?<=[\p{L}\p{M}])(?=\p{M})|(?<=\p{M})(?=\p{L})")
_JUDGED_CHARACTERS = 100_000
_OPENING_TOKENS = 14
_ALIKE = 0.05


def partial_tokens(encoding: Encoding) -> list[int]:
    """The indexes of the tokens that hold part of a character."""
    edges = encoding.offsets.byte_edges
    partial = edges[encoding.char_starts] != encoding.byte_starts
    partial |= edges[encoding.char_ends] != encoding.byte_ends
    return np.flatnonzero(partial).tolist()


def cuts_at_marks(encoding: Encoding) -> int:
    """How often the split parts a letter from a vowel sign or an accent."""
    starts = encoding.char_starts[encoding.word_tokens[:-1].clip(max=len(encoding) - 1)]
    text = encoding.text
    places = np.unique(starts[starts < _JUDGED_CHARACTERS]).tolist()
    # Emoji carry marks too, but are no words.
    return sum(
        bool(_AT_A_MARK.match(text, place)) and "VARIATION" not in unicodedata.name(text[place], "")
        for place in places
    )


def opening(reading: Reading) -> str:
    contender, encoding = reading
    first = encoding.id_array[:_OPENING_TOKENS].tolist()
    tiles = " ".join(named(contender.tokenizer, piece) for piece in first)
    if len(first) < len(encoding):
        return f"Its {len(encoding):,} tokens begin with {tiles}"
    return f"It becomes {tiles}" if first else "It has no tokens."


def causes(reading: Reading, name: str, count: Count, baseline: tuple[str, Count] | None) -> str:
    """A paragraph for each. `baseline` is another text that says the same."""
    contender, encoding = reading
    if unknown := not_known(contender, encoding, name):
        return f"{unknown}\n{TOO_LOW}"
    if not count.tokens:
        return ""
    found = _against(name, count, *baseline) if baseline else _alone(count)
    if partial := partial_tokens(encoding):
        share = f"{len(partial):,} of its {count.tokens:,} tokens"
        example = named(contender.tokenizer, encoding.id_array.item(partial[0]))
        verb = "holds" if len(partial) == 1 else "hold"
        found.append(f"{share} {verb} only part of a character, as {example} does.")
    if cuts := cuts_at_marks(encoding):
        least = "at least " * (count.characters > _JUDGED_CHARACTERS)
        found.append(
            f"The split cuts its words at vowel signs or accents, {least}{plural(cuts, 'time')}. "
            "No merge can mend that."
        )
    if count.unknown:
        found.append(f"It loses a little text in {plural(count.unknown, 'unknown token')}.")
    return "\n".join(found)


def _alone(count: Count) -> list[str]:
    return [
        f"A character takes {count.bytes / count.characters:.1f} bytes on average.",
        f"A token holds {count.bytes / count.tokens:.1f} bytes.",
    ]


def _against(name: str, count: Count, other: str, base: Count) -> list[str]:
    _, size, density = factors(count, base)
    if density is None:
        return _alone(count)
    each = f"{count.bytes / count.characters:.1f} bytes a character"
    held, base_held = count.bytes / count.tokens, base.bytes / base.tokens
    more = "about as many bytes as" if abs(size - 1) < _ALIKE else f"{times(size)} the bytes of"
    return [
        f"{name} takes {more} {other}, at {each}.",
        (
            f"Each byte costs {times(density)} the tokens. A token holds {held:.1f} bytes, "
            f"against {base_held:.1f} in {other}."
        ),
    ]
