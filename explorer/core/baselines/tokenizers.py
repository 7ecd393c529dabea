"""Making the two from a corpus."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import regex

from explorer.core.baselines.models import CharacterModel, WordModel
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.pipeline import Pipeline, PlainSplitter
from explorer.core.pipeline.split import Split, Words
from explorer.core.progress import checkpoint
from explorer.core.text.alignment import Aligned
from explorer.core.text.spelling import UNKNOWN, Scheme, Spelling
from explorer.core.tokenizer import Tokenizer

_WORD_OR_MARK = regex.compile(r"\w+|[^\w\s]")


class _WordSplitter:
    name = "white space and punctuation"
    may_be_slow = False

    def __call__(self, source: Aligned) -> tuple[Aligned, Words]:
        matches = list(_WORD_OR_MARK.finditer(source.text))
        starts = np.array([match.start() for match in matches], np.int64)
        return source, Words([match[0] for match in matches], starts)


def character_tokenizer(counts: Mapping[str, int], normalization: Normalization) -> Tokenizer:
    """Every character of the corpus, and the space and line feed that a split may have dropped."""
    characters = set(" \n")
    for word in counts:
        checkpoint()
        characters.update(word)
    model = CharacterModel(Spelling.of_characters(Scheme.CHARS, characters, spaceless=False))
    splitter = PlainSplitter(Split.named("whitespace"), keep_space=True)
    pipeline = Pipeline(splitter, (normalization,) if normalization else ())
    return Tokenizer("Characters", pipeline, model)


def word_tokenizer(counts: Mapping[str, int], normalization: Normalization) -> Tokenizer:
    """Every word and punctuation mark of the corpus, the most frequent first."""
    words: Counter[str] = Counter()
    for passage, times in counts.items():
        checkpoint()
        for word in _WORD_OR_MARK.findall(passage):
            words[word] += times
    pieces = [UNKNOWN, *(word.encode() for word, _ in words.most_common())]
    model = WordModel(Spelling(Scheme.CHARS, pieces, spaceless=True))
    model.id_of(UNKNOWN)  # Builds the index here, in the background.
    pipeline = Pipeline(
        _WordSplitter(),
        (normalization,) if normalization else (),
        decoder=lambda row: b" ".join(map(model.spelling.written, row)),
    )
    return Tokenizer("Words", pipeline, model)
