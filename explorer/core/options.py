"""Settings from plain names and numbers, as a command line or a notebook gives them."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Literal, TypeVar

from explorer.core.algorithms import ALGORITHMS, Algorithm
from explorer.core.errors import ExplorerError, whole_number
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.split import Split
from explorer.core.settings import Settings, Ties
from explorer.core.text.spelling import Scheme

_Value = TypeVar("_Value")
_Choice = TypeVar("_Choice", bound=StrEnum)
_FORMS: dict[str, Literal["NFC", "NFKC"] | None] = {"nfc": "NFC", "nfkc": "NFKC", "none": None}


def with_options(
    settings: Settings,
    *,
    algorithm: str | None = None,
    scheme: str | None = None,
    split: str | None = None,
    pattern: str | None = None,
    ties: str | None = None,
    merges: int | None = None,
    vocab_size: int | None = None,
    min_count: int | None = None,
    lowercase: bool | None = None,
    normalize: str | None = None,
    byte_fallback: bool | None = None,
) -> Settings:
    """`settings`, changed by each option that is given."""
    if split is not None and pattern is not None:
        raise ExplorerError("Give a named split or a pattern, not both.")
    if merges is not None and vocab_size is not None:
        raise ExplorerError("Give a number of merges or a vocabulary size, not both.")
    if algorithm is not None:
        settings = _with_algorithm(settings, algorithm_named(algorithm))
    if scheme is not None:
        settings = settings.with_scheme(choice(Scheme, scheme, "scheme"))
    if split is not None:
        settings = replace(settings, split=Split.named(split))
    if pattern is not None:
        settings = replace(settings, split=Split.custom(pattern))
    if ties is not None:
        settings = replace(settings, ties=choice(Ties, ties, "tie rule"))
    if merges is not None:
        settings = replace(
            settings, merges=whole_number(merges, "The number of merges"), vocab_size=None
        )
    if vocab_size is not None:
        settings = replace(settings, vocab_size=whole_number(vocab_size, "The vocabulary size"))
    if min_count is not None:
        settings = replace(settings, min_count=whole_number(min_count, "The minimum count"))
    return replace(
        settings,
        normalization=_normalization(settings, lowercase, normalize),
        byte_fallback=settings.byte_fallback if byte_fallback is None else byte_fallback,
    )


def _with_algorithm(settings: Settings, algorithm: Algorithm) -> Settings:
    """Another algorithm starts from its own default scheme."""
    if algorithm is settings.algorithm:
        return settings
    return settings.with_algorithm(algorithm).with_scheme(algorithm.schemes[0])


def _normalization(settings: Settings, lowercase: bool | None, form: str | None) -> Normalization:
    chosen = settings.normalization
    if lowercase is not None:
        chosen = replace(chosen, lowercase=lowercase)
    if form is None:
        return chosen
    if form.lower() not in _FORMS:
        raise ExplorerError(f"There is no Unicode form named {form!r}: use {', '.join(_FORMS)}.")
    return replace(chosen, form=_FORMS[form.lower()])


def algorithm_named(name: str) -> Algorithm:
    return _named(ALGORITHMS, name, "algorithm")


def choice(kind: type[_Choice], name: str, noun: str) -> _Choice:
    return _named({member.value: member for member in kind}, name, noun)


def _named(known: Mapping[str, _Value], name: str, noun: str) -> _Value:
    if not isinstance(name, str) or name not in known:
        raise ExplorerError(f"There is no {noun} named {name!r}: use {', '.join(known)}.")
    return known[name]
