"""What is said about an encoding, and what is copied."""

import json
import unicodedata
from collections.abc import Callable

from explorer.core.run import Run
from explorer.core.text.labels import invisible_name, listed, plural, shortened, visible
from explorer.core.text.sentences import piece as as_tile
from explorer.core.text.spelling import FALLBACK
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.marks import ByteSpan, shares_a_character

_TOKENS_READ_OUT = 24
_CHARACTERS_DESCRIBED = 12
_UNKNOWNS_NAMED = 5
_UNKNOWNS_SEARCHED = 2000


def counts(encoding: Encoding) -> str:
    """Such as "11 characters · 8 tokens, 4 unknown". What follows the dot can stand alone."""
    unknown = len(encoding.unknown_tokens)
    return (
        f"{plural(len(encoding.text), 'character')} · {plural(len(encoding), 'token')}"
        f"{f', {unknown:,} unknown' if unknown else ''}"
    )


def unknown_hint(
    encoding: Encoding, unseen: Callable[[str], list[str]], *, whole_words: bool = False
) -> str:
    """Names the characters, or the words, that became unknown tokens; empty if none did.

    A token may stand for more than what is unknown: `unseen` picks those characters from its text.
    """
    unknown = encoding.unknown_tokens[:_UNKNOWNS_SEARCHED]
    starts, ends = encoding.char_starts[unknown].tolist(), encoding.char_ends[unknown].tolist()
    texts = dict.fromkeys(encoding.text[start:end] for start, end in zip(starts, ends, strict=True))
    texts.pop("", None)
    lacking = dict.fromkeys(
        part
        for text in texts
        for part in ([text] if whole_words or len(text) == 1 else unseen(text))
    )
    if lacking:
        verb = "occurs" if len(lacking) == 1 else "occur"
        return f"{_named(list(lacking))} never {verb} in this corpus."
    return f"No pieces spell {_named(list(texts))}." if texts else ""


def unseen_by(run: Run) -> Callable[[str], list[str]]:
    """Finds the characters of a text, as the run rewrites it, that are not in the run's corpus."""
    symbols = (s for s in run.model.spelling.alphabet if not s.startswith(FALLBACK))
    seen = set(b"".join(symbols).decode(errors="ignore"))
    rewrite = run.settings.normalization.plain
    return lambda text: [char for char in rewrite(text[:_UNKNOWNS_SEARCHED]) if char not in seen]


def _named(texts: list[str]) -> str:
    names = [as_tile(visible(shortened(text))) for text in texts[:_UNKNOWNS_NAMED]]
    return listed([*names, "others"] if len(texts) > _UNKNOWNS_NAMED else names)


def describe_token(encoding: Encoding, index: int) -> str:
    token = encoding[index]
    text = shortened(visible(encoding.text[token.char_start : token.char_end][:30]))
    about = f"Token {index + 1:,} of {len(encoding):,}: {shortened(token.label)}, id {token.id}"
    if token.id == encoding.unknown_id:
        return f"{about}, in place of {text}"
    if encoding.word_of(index) in encoding.added_words:
        found = token.byte_start < token.byte_end
        return f"{about}, {'found by its spelling' if found else 'put around every text'}"
    if token.byte_start == token.byte_end:
        return f"{about}, a marker that stands for no text"
    if encoding.holds_partial_character(index):
        return f"{about}, part of {text}"
    if shares_a_character(encoding, index):
        return f"{about}, one of the tokens made from {text}"
    return f"{about}, {plural(token.byte_end - token.byte_start, 'byte')}"


def describe_boundary(encoding: Encoding, after: int) -> str:
    left, right = (shortened(encoding[index].label) for index in (after, after + 1))
    return f"The boundary between {left} and {right}"


def describe_tokens(encoding: Encoding) -> str:
    """The ruler as text, for a screen reader."""
    tokens = encoding.id_array[:_TOKENS_READ_OUT].tolist()
    spoken = "; ".join(f"{shortened(encoding.label(piece))}, id {piece}" for piece in tokens)
    more = "; and more" if len(encoding) > len(tokens) else ""
    if not tokens:
        return "No tokens."
    return f"{plural(len(encoding), 'token')}: {spoken}{more}. The arrow keys select a token."


def describe_characters(encoding: Encoding, span: ByteSpan) -> str:
    """A line for each character that holds some of these bytes."""
    first, last = map(encoding.offsets.byte_to_char, (span[0], span[1] - 1))
    return "\n".join(
        f"U+{ord(char):04X} {unicodedata.name(char, None) or invisible_name(char) or 'unnamed'}"
        f": {char.encode().hex(' ').upper()}"
        for char in encoding.text[first : last + 1][:_CHARACTERS_DESCRIBED]
    )


def ids_as_json(encoding: Encoding) -> str:
    return json.dumps(encoding.ids)


def tokens_as_json(encoding: Encoding, tokenizer: Tokenizer) -> str:
    r"""Real spaces and newlines, not their signs. A byte that makes no character is `\xc3`."""
    ids, spell = encoding.ids, tokenizer.model.spelling.written
    written = {
        piece: spell(tokenizer.piece_bytes(piece)).decode("utf-8", "backslashreplace")
        for piece in set(ids)
    }
    return json.dumps([written[piece] for piece in ids], ensure_ascii=False)
