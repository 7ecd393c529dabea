"""Texts to compare tokenizers on, and two plain tokenizers that can read English."""

from functools import cache
from typing import NamedTuple

from explorer.analysis.compare.contender import Contender
from explorer.core.baselines.tokenizers import character_tokenizer, word_tokenizer
from explorer.core.settings import Settings
from explorer.core.training import prepare
from explorer.state.compare.comparison import SPOKEN
from explorer.state.shelf import CHARACTERS, WORDS
from explorer.storage.corpus.presets import list_presets, load_preset


class Example(NamedTuple):
    title: str
    text: str


EXAMPLES = {
    "sentence": Example("A sentence", "ChatGPT wished Giuseppe a buon viaggio."),
    "everyday": Example("Everyday words", "The children walked through the village."),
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
    characters = character_tokenizer(counts, normalization)
    return (
        Contender(CHARACTERS, "English characters", characters, SPOKEN[CHARACTERS]),
        Contender(WORDS, "English words", word_tokenizer(counts, normalization), SPOKEN[WORDS]),
    )


def is_a_sample(text: str) -> bool:
    """Whether it came with a preset, so that a view may open on a better example."""
    return any(text == preset.sample for preset in list_presets())
