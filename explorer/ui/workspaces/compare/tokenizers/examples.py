"""Texts to compare tokenizers on, and two plain tokenizers that can read English."""

from functools import cache
from typing import NamedTuple

from explorer.analysis.compare.contender import Contender
from explorer.core.baselines.tokenizers import character_tokenizer, word_tokenizer
from explorer.core.settings import Settings
from explorer.core.training import prepare
from explorer.state.shelf import CHARACTERS, WORDS
from explorer.storage.corpus.presets import load_preset


class Example(NamedTuple):
    title: str
    text: str


EXAMPLES = {
    "sentence": Example("A sentence", "She read about ChatGPT, tokenization and unhappiness."),
    "unseen": Example("Unseen words", "Okonkwo runs robotics, and is runnning late."),
    "code": Example("Code", 'if total >= 1000:\n        console.log("hello")'),
    "numbers": Example("Numbers", "Pay $1234567.89 by 2031-04-15, or 3.14159%."),
    "scripts": Example("Other scripts", "café, привет, 今天天气很好 🦙"),
}


@cache
def english_baselines() -> tuple[Contender, Contender]:
    """Listed from the English preset: those of a four-word corpus would know next to nothing."""
    run = prepare(load_preset("english").corpus, Settings())
    counts = dict(zip(run.layout.words, run.layout.counts.tolist(), strict=True))
    normalization = run.settings.normalization
    return (
        Contender(CHARACTERS, "English characters", character_tokenizer(counts, normalization)),
        Contender(WORDS, "English words", word_tokenizer(counts, normalization)),
    )
