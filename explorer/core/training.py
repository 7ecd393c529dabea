"""From a corpus and settings to a run. This is the one table of the algorithms."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from explorer.core.bpe import fast
from explorer.core.bpe import training as bpe
from explorer.core.corpus.corpus import Corpus
from explorer.core.model import Model
from explorer.core.run import Run, Script, Stop
from explorer.core.settings import Algorithm, Settings
from explorer.core.unigram import training as unigram
from explorer.core.wordpiece import training as wordpiece

_Start = Callable[[str, Settings, Mapping[str, int], Sequence[str]], Run]


class _Trainer(NamedTuple):
    start: Callable[[str, Settings, Mapping[str, int], Sequence[str], Script | None], Run]
    learn: Callable[[Any, Script | None], Iterator[Any]]
    model_of: Callable[[Settings, Iterable[str], Script], Model]


def _merging(start: _Start) -> Callable[..., Run]:
    """Step 0 of an algorithm that merges does not depend on the script."""
    return lambda name, settings, counts, notes, _script: start(name, settings, counts, notes)


_TRAINERS = {
    Algorithm.BPE: _Trainer(_merging(bpe.start), fast.learn, bpe.model_of),
    Algorithm.WORDPIECE: _Trainer(_merging(wordpiece.start), wordpiece.learn, wordpiece.model_of),
    Algorithm.UNIGRAM: _Trainer(unigram.start, unigram.learn, unigram.model_of),
}


def prepare(corpus: Corpus, settings: Settings, script: Script | None = None) -> Run:
    """Count and spell the words: the run at step 0. `script` is the one `learn` will get."""
    counts, notes = corpus.words(settings.split, settings.normalization)
    return _TRAINERS[settings.algorithm].start(corpus.name, settings, counts, notes, script)


def learn(run: Run, script: Script | None = None) -> Iterator[Any]:
    """Yield each step, then why training stopped. Pass each to `record`, on any one thread."""
    return _TRAINERS[run.settings.algorithm].learn(run, script)


def record(run: Run, event: object) -> None:
    if isinstance(event, Stop):
        run.stop = event
    else:
        run.append(event)


def train(corpus: Corpus, settings: Settings, script: Script | None = None) -> Run:
    """A whole run, on this thread."""
    run = prepare(corpus, settings, script)
    for event in learn(run, script):
        record(run, event)
    return run


def model_of(settings: Settings, characters: Iterable[str], script: Script) -> Model:
    """The model of a saved run on a corpus with these characters, without any training."""
    return _TRAINERS[settings.algorithm].model_of(settings, characters, script)
