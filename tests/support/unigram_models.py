"""Unigram tokenizers with probabilities given by hand."""

import numpy as np

from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.pipeline import Pipeline
from explorer.core.pipeline.split import Split
from explorer.core.text.spelling import FALLBACK, UNKNOWN, Scheme, Spelling
from explorer.core.tokenizer import Tokenizer
from explorer.core.unigram.model import UnigramModel

HUGS = {" ": 0.2, "h": 0.1, "u": 0.1, "g": 0.1, "s": 0.1, " hug": 0.2, "ug": 0.2, "ugs": 0.1}


def unigram_tokenizer(*rounds, byte_fallback=False):
    """Each round maps pieces to probabilities, and keeps the first pieces of the one before."""
    fixed = [UNKNOWN, *(FALLBACK + bytes([byte]) for byte in range(256 * byte_fallback))]
    pieces = [*fixed, *(piece.encode() for piece in rounds[0])]
    scores = [np.log([1e-9] * len(fixed) + list(kept.values())) for kept in rounds]
    model = UnigramModel(Spelling(Scheme.SENTENCEPIECE, fixed, spaceless=True), pieces, scores)
    pipeline = Pipeline.plain(Split.named("whitespace"), Scheme.SENTENCEPIECE, Normalization())
    return Tokenizer("By hand", pipeline, model)
