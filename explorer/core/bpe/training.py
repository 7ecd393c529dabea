"""Starting a BPE run, and bringing back the model of a saved one."""

from collections.abc import Iterable, Mapping, Sequence

from explorer.core.bpe.model import BpeModel
from explorer.core.corpus.layout import Layout
from explorer.core.progress import report
from explorer.core.settings import Settings
from explorer.core.trace import Trace


def start(name: str, settings: Settings, counts: Mapping[str, int], notes: Sequence[str]) -> Trace:
    """The trace at step 0."""
    report("Spelling words")
    spelling = settings.spelling(counts)
    return Trace(name, settings, spelling, Layout(counts, spelling), notes)


def model_of(
    settings: Settings, characters: Iterable[str], pairs: Sequence[tuple[int, int]]
) -> BpeModel:
    return BpeModel(settings.spelling(characters), pairs)
