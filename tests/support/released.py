"""The names that released lesson files and `screenshot --page` may hold. None may stop working."""

_OF_A_PAGE = "finding", "picture", "controls", "views", "settings"
PARTS = {
    "train": [
        "settings",
        "narration",
        "corpus",
        "pairs",
        "merges",
        "inspector",
        "transport",
        "text",
        "ruler",
    ],
    "encode": ["settings", "text", "ruler", "transport", "details", "why"],
    "compare": _OF_A_PAGE,
    "embed": _OF_A_PAGE,
}
VIEWS = {
    ("train", "bpe"): (
        "Pair counts, Plots, Pair count, Corpus length, Piece lengths, Merges, Vocabulary"
    ),
    ("train", "wordpiece"): "Pair scores, pair-score, piece-lengths",
    ("train", "unigram"): "Pieces, Likelihood, Size",
    ("encode", "bpe"): "Pipeline, Replay, Tokens, Decode, Vocabulary, Special, Lost",
    ("compare", "bpe"): "tokenizers, languages, vocabulary-size, cost, cache, blind-spots",
    ("embed", "bpe"): "lookup, neighbours, positions, parameters",
}
