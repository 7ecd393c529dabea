"""Starting a BPE run, and bringing back the model of a saved one. `fast.py` learns the merges."""

from collections.abc import Iterable, Mapping, Sequence

from explorer.core.bpe.by_pair import BpeByPair
from explorer.core.bpe.fast import learn
from explorer.core.corpus.layout import Layout
from explorer.core.progress import report
from explorer.core.run import Script
from explorer.core.settings import Settings
from explorer.core.text.spelling import Spelling
from explorer.core.trace import Trace

__all__ = ["learn", "model_of", "start"]


class BpeTrace(Trace):
    model: BpeByPair

    def _empty_model(self, spelling: Spelling) -> BpeByPair:
        return BpeByPair(spelling)

    def _grow_model(self, left: int, right: int) -> None:
        self.model.add_merge(left, right)


def start(
    name: str,
    settings: Settings,
    counts: Mapping[str, int],
    notes: Sequence[str] = (),
    _script: Script | None = None,
) -> BpeTrace:
    """The trace at step 0, which no script changes."""
    report("Spelling words")
    spelling = settings.spelling(counts)
    return BpeTrace(name, settings, spelling, Layout(counts, spelling), notes)


def model_of(
    settings: Settings, characters: Iterable[str], pairs: Sequence[tuple[int, int]]
) -> BpeByPair:
    return BpeByPair(settings.spelling(characters), pairs)
