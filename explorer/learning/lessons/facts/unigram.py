"""Facts about the ways in which a Unigram model can cut the first word of a text."""

from explorer.analysis.explain.unigram import chances
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import listed
from explorer.core.unigram.lattice import Lattice, Path
from explorer.core.unigram.model import UnigramModel
from explorer.learning.lessons.fact_source import FactSource
from explorer.learning.lessons.facts.encoding import encoded, in_a_row
from explorer.learning.lessons.facts.table import fact

_MOST_RANKED = 20


def _lattice(setting: FactSource, text: str | None) -> Lattice:
    tokenizer, words = setting.tokenizer, encoded(setting, text).words
    if not isinstance(tokenizer.model, UnigramModel) or not words:
        raise ExplorerError("This needs a word and a Unigram tokenizer, such as t5-small.")
    return Lattice(tokenizer.model, words[0], tokenizer.step)


def _ranked(setting: FactSource, rank: int, text: str | None) -> Path:
    best = _lattice(setting, text).n_best(_MOST_RANKED)
    if not 1 <= rank <= len(best):
        raise ExplorerError(f"There is no segmentation {rank}: use 1 to {len(best)}.")
    return best[rank - 1]


@fact
def segmentations(setting: FactSource, text: str | None = None) -> int:
    """In how many ways it can be cut."""
    return _lattice(setting, text).path_count


@fact
def segmentation(setting: FactSource, rank: int, text: str | None = None) -> str:
    """One of those ways; 1 is the most probable."""
    return in_a_row(setting, _ranked(setting, rank, text).pieces)


@fact
def segmentation_percent(setting: FactSource, rank: int, text: str | None = None) -> float:
    """Its share of the probability of them all."""
    return 100 * _ranked(setting, rank, text).probability


@fact
def segmentation_working(setting: FactSource, rank: int, text: str | None = None) -> str:
    """The probabilities of its pieces, and their product."""
    return chances.working([arc.score for arc in _ranked(setting, rank, text).arcs])


@fact
def probability(setting: FactSource, text: str) -> str:
    """The probability of the piece that is this text."""
    lattice = _lattice(setting, text)
    for arc in lattice.arcs:
        if (arc.start, arc.end) == (0, lattice.length):
            return chances.probability(arc.score)
    raise ExplorerError(f"{text} is no piece of this tokenizer: name one that is.")


@fact
def probabilities(setting: FactSource, text: str | None = None) -> str:
    """Every piece that fits the word, the shortest first, with its probability."""
    arcs = sorted(_lattice(setting, text).arcs, key=lambda arc: arc.end - arc.start)
    each = {in_a_row(setting, [arc.piece]): chances.probability(arc.score) for arc in arcs}
    return listed([f"{piece}\u00a0{chance}" for piece, chance in each.items()])
