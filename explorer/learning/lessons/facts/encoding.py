"""Facts about a text under a tokenizer. With no text given, it is the scene's."""

from collections.abc import Iterable

from explorer.analysis.naming import named
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import listed
from explorer.core.tokens import Encoding, Token
from explorer.learning.lessons.fact_source import FactSource
from explorer.learning.lessons.facts.table import fact

_MOST_LISTED = 30


def encoded(setting: FactSource, text: str | None) -> Encoding:
    scene = setting.scene
    return setting.tokenizer.encode(
        setting.text if text is None else text,
        allow_special=scene.allow_special,
        add_special=scene.add_special,
    )


def in_a_row(setting: FactSource, ids: Iterable[int]) -> str:
    tokenizer = setting.tokenizer
    return " ".join(named(tokenizer, one) for one in ids)


def _token_at(setting: FactSource, number: int, text: str | None) -> Token:
    encoding = encoded(setting, text)
    if not 1 <= number <= len(encoding):
        raise ExplorerError(f"There is no token {number}: the text has {len(encoding):,}.")
    return encoding[number - 1]


@fact
def tokens(setting: FactSource, text: str | None = None) -> int:
    """How many tokens the text has."""
    return len(encoded(setting, text))


@fact
def pieces(setting: FactSource, text: str | None = None) -> str:
    """Its tokens."""
    return in_a_row(setting, encoded(setting, text).ids)


@fact
def ids(setting: FactSource, text: str | None = None) -> str:
    """Its ids."""
    return " ".join(map(str, encoded(setting, text).ids))


@fact
def token(setting: FactSource, number: int, text: str | None = None) -> str:
    """One of its tokens, counting from 1."""
    return named(setting.tokenizer, _token_at(setting, number, text).id)


@fact
def token_id(setting: FactSource, number: int, text: str | None = None) -> str:
    """That token's id, written as the window writes it."""
    return str(_token_at(setting, number, text).id)


@fact
def token_step(setting: FactSource, number: int, text: str | None = None) -> int:
    """The merge that made that token; 0 for a base symbol."""
    return setting.tokenizer.step_of(_token_at(setting, number, text).id)


@fact
def piece_at(setting: FactSource, number: int) -> str:
    """The piece that has this id."""
    if not setting.tokenizer.has(number):
        raise ExplorerError(f"This tokenizer has no id {number}: use one from its vocabulary.")
    return named(setting.tokenizer, number)


@fact
def partial_tokens(setting: FactSource, text: str | None = None) -> int:
    """How many of its tokens hold part of a character."""
    encoding = encoded(setting, text)
    return sum(map(encoding.holds_partial_character, range(len(encoding))))


@fact
def unknowns(setting: FactSource, text: str | None = None) -> int:
    """How many of its tokens are unknown."""
    return len(encoded(setting, text).unknown_tokens)


@fact
def decoded(setting: FactSource, text: str | None = None) -> str:
    """What comes back when it is encoded and then decoded."""
    return setting.tokenizer.decode(encoded(setting, text).ids)


@fact
def characters(setting: FactSource, text: str | None = None) -> int:
    """How many characters it has."""
    return len(setting.text if text is None else text)


@fact
def bytes_(setting: FactSource, text: str | None = None) -> int:
    """How many bytes it has in UTF-8."""
    return len((setting.text if text is None else text).encode())


@fact
def hex_(setting: FactSource, text: str | None = None) -> str:
    """Those bytes, in hexadecimal."""
    return (setting.text if text is None else text).encode().hex(" ").upper()


@fact
def vocabulary(setting: FactSource) -> int:
    """How many pieces the tokenizer has."""
    return setting.tokenizer.vocab_size


@fact
def learned(setting: FactSource) -> str:
    """Its pieces that are longer than a base symbol."""
    tokenizer = setting.tokenizer
    ids = tokenizer.model.ids_at(tokenizer.step)[len(tokenizer.model.spelling.alphabet) :]
    if not 0 < len(ids) <= _MOST_LISTED:
        raise ExplorerError(f"This fact needs a tokenizer with 1 to {_MOST_LISTED} learned pieces.")
    return listed([named(tokenizer, one) for one in ids])


@fact
def tokens_holding(setting: FactSource, part: str, text: str | None = None) -> int:
    """How many of the text's tokens have this in them."""
    return sum(part in label for label in encoded(setting, text).labels)
