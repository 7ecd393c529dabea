"""What the Neighbours view says."""

from collections.abc import Sequence
from statistics import fmean

from explorer.analysis.embed.neighbours import Analogy, Neighbourhood, NextIds
from explorer.analysis.embed.similarity import Match
from explorer.analysis.embed.tables import EmbeddingTable
from explorer.analysis.embed.words import Word
from explorer.core.text.labels import listed, shortened
from explorer.ui.widgets.text import in_reading_order
from explorer.ui.workspaces.embed.heat_map import signed

Finding = tuple[str, str]

_CHANCE = "The rows are random, so what lies near is chance: meaning comes from training."
_NOTHING = "There is no other piece in this table.", "Choose a larger one."


def nearest_finding(table: EmbeddingTable, found: Neighbourhood) -> Finding:
    if not found.matches[0]:
        return _NOTHING
    headline = f"Nearest to {_named(found.words[0])} is {_scored(found.matches[0][0])}."
    detail = f"Of {table.size:,} rows, these point most nearly the same way."
    if found.words[0].label.startswith("␣"):
        detail += " ␣ is a space, and part of the piece."
    return _finding(table, headline, detail, _averaged(table, found.words))


def analogy_finding(table: EmbeddingTable, found: Analogy, leave_out: bool) -> Finding:
    if not found.without_inputs:
        return _NOTHING
    first, other = found.with_inputs[0], found.without_inputs[0]
    lands = "{} − {} + {} is nearest to".format(*(shortened(word.label) for word in found.words))
    if first == other:
        headline, detail = f"{lands} {_scored(first)}.", "It leads with or without the inputs."
    elif leave_out:
        headline = f"With the inputs left out, {lands} {_scored(other)}."
        detail = f"With them in, {_scored(first)} comes first."
    else:
        headline = f"{lands} {_scored(first)}, one of the inputs."
        detail = f"Leave the inputs out, and {_scored(other)} comes first."
    return _finding(table, headline, detail, _averaged(table, found.words))


def next_ids_finding(table: EmbeddingTable, found: NextIds) -> Finding:
    by_id, by_cosine = (
        signed(fmean(one.cosine for one in matches), 2)
        for matches in (found.by_id, found.by_cosine)
    )
    headline = (
        f"The ids next to {_named(found.centre)} have a mean cosine of {by_id} with it; "
        f"its nearest pieces, {by_cosine}."
    )
    detail = (
        f"Over all pieces the mean is {signed(found.usual, 2)}. An id is a row number, "
        f"here {found.centre.id:,}, and no measure of meaning."
    )
    several = len(found.word.ids) > 1
    note = f"{_several(table, found.word)}: the longest is shown." if several else ""
    return _finding(table, headline, detail, note)


def _finding(table: EmbeddingTable, headline: str, detail: str, note: str) -> Finding:
    if not table.trained:
        headline, detail = f"Untrained: {headline[0].lower()}{headline[1:]}", _CHANCE
    return in_reading_order(headline), in_reading_order(f"{detail} {note}".strip())


def _named(one: Word | Match) -> str:
    return f"“{shortened(one.label)}”"


def _scored(one: Match) -> str:
    return f"{_named(one)} (cosine {signed(one.cosine)})"


def _several(table: EmbeddingTable, word: Word) -> str:
    pieces = shortened(" | ".join(map(table.tokenizer.label, word.ids)), 48)
    return f"{_named(word)} is {len(word.ids)} tokens ({pieces})"


def _averaged(table: EmbeddingTable, words: Sequence[Word]) -> str:
    several = [_several(table, word) for word in words if len(word.ids) > 1]
    notes = [f"{listed(several)}: the mean of the rows stands in."] if several else []
    if any(table.tokenizer.model.spelling.unknown_id in word.ids for word in words):
        notes.append("Text that this tokenizer does not know gets the unknown token's row.")
    return " ".join(notes)
