"""What a Unigram run makes of one piece, in sentences."""

from explorer.analysis.train.evidence import Evidence, Source
from explorer.analysis.train.origin import Origin
from explorer.analysis.train.unigram.narration import symbol_noun
from explorer.analysis.train.unigram.rounds import (
    chance,
    evidence_of,
    is_fixed,
    loss_text,
    scores_on_show,
)
from explorer.core.unigram.trace import UnigramTrace

_NAMED_WORDS = 3
_EFFORT = 2_000
"""How many symbols are cut in search of those words, at each move of the playhead."""


def fate(run: UnigramTrace, piece: int) -> Origin:
    if piece == run.model.spelling.unknown_id:
        lacking = "It stands for characters that never occur in this corpus."
        return Origin([lacking, "Decoding cannot bring them back."], None)
    if piece not in run.text_ids:
        return Origin(["It is one byte of a character that never occurs in this corpus."], None)
    if is_fixed(run, piece):
        return Origin([f"It is a single {symbol_noun(run)}, so it always stays."], None)
    number = run.model.removed_at(piece)
    if number is None:
        return Origin(["No round removes it." if run.stop else "No round so far removes it."], None)
    loss = loss_text(run.evidence(number).losses[piece])
    return Origin([f"Round {number:,} removes it, at a loss of {loss}."], number)


def standing(run: UnigramTrace, piece: int, number: int, step: int) -> list[str]:
    """Its numbers while round `number` is on show and `step` rounds have pruned."""
    if piece not in run.text_ids or piece not in run.model.ids_at(step):
        return []
    numbers = f"Its probability is {chance(scores_on_show(run, number, step)[piece])}"
    if number and not is_fixed(run, piece):
        numbers += f", and its loss is {loss_text(evidence_of(run, number).losses[piece])}"
    return [f"{numbers}.", _uses(run, piece, step)]


def _uses(run: UnigramTrace, piece: int, step: int) -> str:
    uses = run.words_using(piece, step, _NAMED_WORDS + 1, _EFFORT)
    searched_all = len(run.layout.symbols) <= _EFFORT
    if not uses:
        return f"No {'' if searched_all else 'frequent '}word's best cut uses it."
    sources = [Source(run.layout.words[word], times) for word, times in uses[:_NAMED_WORDS]]
    more = ", and in other words" * (len(uses) > _NAMED_WORDS)
    return f"It is used {Evidence(sources, 0, 0).phrase()}{more}."
