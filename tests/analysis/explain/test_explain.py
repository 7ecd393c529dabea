import pytest

from explorer.analysis.explain.excerpt import WINDOW_BYTES
from explorer.analysis.explain.explainers import explainer_for
from explorer.analysis.explain.findings import Reason
from explorer.core.baselines.tokenizers import character_tokenizer, word_tokenizer
from explorer.core.pipeline.normalize import Normalization
from explorer.core.text.sentences import quoted
from tests.support.runs import CLASSIC, run


def explain(tokenizer, text):
    return explainer_for(tokenizer, tokenizer.encode(text, allow_special=True))


def classic(step=None, **options):
    return run(CLASSIC, scheme="chars", **options).tokenizer(step)


def rows(stages):
    return {stage.name: [cell.label for cell in stage.cells] for stage in stages}


@pytest.mark.parametrize(
    ("text", "step", "after", "sentence"),
    [
        ("lowest", 2, 1, "Merge 4 will join `lo` and `w`. Only the first 2 merges are in use"),
        ("lowest", 4, 0, "No merge joins `low` and `est`."),
        ("lowest", 12, 0, "But merge 1 came first, and joined that `e` to the `s` after it."),
        ("nes", 0, 0, "but never here. Merge 1 will come first, and join that `e` to the `s`"),
        ("low low", 4, 0, "White space ends a word."),
        ("lowé", 4, 0, "`é` is not in the vocabulary."),
        ("low<s>", 4, 0, "`<s>` is a special token."),
    ],
)
def test_the_sentences(text, step, after, sentence):
    boundary = explain(classic(step).with_special(["<s>"]), text).boundary(after)
    assert sentence in quoted(boundary.text)


def test_the_stages_of_a_word():
    assert rows(explain(classic(4, lowercase=True), "low LOWEST").stages(1)) == {
        "Normalise": ["LOWEST", "→", "lowest"],
        "Split into words": ["low", "lowest"],
        "Base symbols": list("lowest"),
        "Merges": ["low", "est"],
        "Ids": ["14", "12"],
    }


def test_a_very_long_word_is_explained_through_a_window():
    explainer = explain(classic(), "lowest" * 5_000)
    played = explainer.replay(5_000)
    assert not played.whole
    assert len(played.frames[0].tokens) <= WINDOW_BYTES
    assert explainer.boundary(5_000) == explain(classic(), "lowest").boundary(0)
    assert explainer.moves(0) is None
    assert explainer.stages(5_000)[-1].note.endswith("of the word's 10,000 ids.")


def test_a_very_long_token_is_not_taken_apart():
    tokenizer = run({"a" * 1024: 2}).tokenizer()
    explainer = explain(tokenizer, "a" * 2048)
    assert explainer.token_tree(0) is explainer.replay(0) is None
    assert explainer.boundary(0).reason is Reason.NO_MERGE
    assert explainer.stages(0)[2].note == "It is too long to take apart."


def test_the_plain_tokenizers():
    characters = explain(character_tokenizer(CLASSIC, Normalization()), "lo w")
    assert {characters.boundary(after).reason for after in range(3)} == {Reason.CHARACTERS}
    assert rows(characters.stages(0))["Look up"] == ["l", "o"]
    words = explain(word_tokenizer(CLASSIC, Normalization()), "low lowest")
    assert words.boundary(0).reason is Reason.SPLIT
    assert rows(words.stages(1))["Look up"] == ["<UNK>"]
