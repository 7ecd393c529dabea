"""The record of a Unigram run: the vocabulary of each round, and the evidence for each pruning.

Every round renumbers the pieces. Ids here are always those of `trace.model` as it is now, so
remember a piece by its bytes (`model.pieces`, `model.id_of`) while training goes on.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

import numpy as np

from explorer.core.corpus.layout import Layout
from explorer.core.run import Run, Stop
from explorer.core.settings import Settings
from explorer.core.text.labels import plural
from explorer.core.text.offsets import Ints
from explorer.core.text.spelling import Scheme, Spelling
from explorer.core.unigram import script
from explorer.core.unigram.batch import STRETCH
from explorer.core.unigram.matching import Spelled
from explorer.core.unigram.model import Floats, UnigramModel
from explorer.core.unigram.plan import LONGEST_PIECE, Plan
from explorer.core.unigram.rounds import Round as Round
from explorer.core.unigram.rounds import Seeds, after, reserved_count

_CONTEXT = 256
"""How many symbols on each side settle the cuts within a part of a very long word."""
_NAMED = 20
_CUT_NOTE = (
    f"Very long words are read in stretches of about {STRETCH} symbols, so the likelihood and "
    "the length of the corpus are close estimates. A finer split makes them exact."
)


class PruningEvidence(NamedTuple):
    """What one round knew, by id, of the pieces that it started with."""

    scores: Floats
    """Log probabilities after EM, before pruning."""
    counts: Floats
    """How often EM expects the corpus to use each piece."""
    losses: Floats
    """About how many nats of log-likelihood go with it. Infinite for the alphabet."""
    removed: range
    """The ids that the round removes, by falling loss."""


class Use(NamedTuple):
    word: int
    """An index into `layout.words`."""
    times: int
    """In all copies of the word."""


class UnigramTrace(Run):
    unit: ClassVar[str] = "round"
    model: UnigramModel

    def __init__(
        self,
        name: str,
        settings: Settings,
        spelling: Spelling,
        layout: Layout,
        seeds: Seeds,
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(name, settings, layout, [*notes, _CUT_NOTE] if seeds.estimated else notes)
        self.seeds = seeds
        self.model = UnigramModel(spelling, seeds.pieces, [seeds.scores])
        self.plan = Plan.of(settings, len(spelling.alphabet), len(seeds.pieces))
        self.limit = self.plan.rounds
        self.steps: list[Round] = []
        self.text_ids = range(reserved_count(spelling), len(seeds.pieces))
        """Leaves out the unknown piece and the fallback bytes, which have no probability."""
        self.handover: list[Any] = []
        """What seeding leaves for the trainer, which takes it away."""
        self._seed_numbers: list[Ints] = [np.arange(len(seeds.pieces))]
        self._seed_of_id = np.arange(len(seeds.pieces))

    def __len__(self) -> int:
        return len(self.steps)

    def append(self, step: Round) -> None:
        self.model, order = after(self.model, step)
        self._seed_of_id[: len(order)] = self._seed_of_id[order]
        self._seed_numbers.append(self._seed_of_id[: step.size].copy())
        self.steps.append(step)

    def step(self, number: int) -> Round:
        """Round `number`, counting from 1."""
        if number < 1:
            raise IndexError(number)
        return self.steps[number - 1]

    def tokens_at(self, step: int) -> int:
        return (self.step(step) if step else self.seeds).tokens

    def log_likelihood_at(self, step: int) -> float:
        return (self.step(step) if step else self.seeds).log_likelihood

    def size_at(self, step: int) -> int:
        return len(self.model.ids_at(step))

    def evidence(self, number: int) -> PruningEvidence:
        """For round `number`, which leads from step `number` - 1 to step `number`."""
        step, then = self.step(number), self._seed_numbers[number - 1]
        id_then = np.empty_like(self._seed_of_id)
        id_then[then] = np.arange(len(then))
        ids = id_then[self._seed_of_id[: len(then)]]
        scores, losses = step.scores[ids], step.losses[ids].astype(np.float64)
        return PruningEvidence(
            scores, np.exp(scores) * step.uses, losses, range(step.size, len(then))
        )

    def word_length(self, word: int) -> int:
        """In base symbols."""
        return int(self.layout.starts[word + 1] - self.layout.starts[word]) - 1

    def word_tokens(
        self, word: int, step: int, start: int = 0, limit: int = 200
    ) -> list[tuple[int, int]]:
        """The best segmentation of a corpus word at a step, as (first base symbol, id).

        At most `limit` tokens, from the one that holds base symbol `start`. Of a very long word
        only the part around them is read.
        """
        origin, first = int(self.layout.starts[word]), max(0, start - _CONTEXT)
        last = min(self.word_length(word), start + limit * LONGEST_PIECE + _CONTEXT)
        ids = self.layout.symbols[origin + first : origin + last].tolist()
        symbols = [self.model.pieces[symbol] for symbol in ids]
        bounds = list(accumulate(map(len, symbols), initial=0))
        path = self.model.best_path(Spelled(b"".join(symbols), bounds, bounds), step)
        return [(first + at, piece) for at, end, piece in path if first + end > start][:limit]

    def words_using(
        self, piece: int, step: int, limit: int = 10, effort: int = 20_000
    ) -> list[Use]:
        """The words whose best segmentation holds the piece most often, counting their copies.

        Words that could hold it most are cut first, up to `effort` symbols in all, to stay quick.
        """
        if piece not in self.text_ids or piece not in self.model.ids_at(step) or limit < 1:
            return []
        owners = np.searchsorted(self.layout.starts, self._places(piece), "right") - 1
        words, held = np.unique(owners, return_counts=True)
        at_most = held * self.layout.counts[words]
        uses: list[Use] = []
        for index in np.argsort(-at_most, kind="stable"):
            if effort <= 0 or (len(uses) == limit and uses[-1].times >= at_most[index]):
                break
            word = int(words[index])
            length = self.word_length(word)
            tokens = self.word_tokens(word, step, 0, min(length, max(200, effort // LONGEST_PIECE)))
            effort -= length
            if times := sum(used == piece for _, used in tokens):
                uses.append(Use(word, times * int(self.layout.counts[word])))
                uses = sorted(uses, key=lambda use: -use.times)[:limit]
        return uses

    def _places(self, piece: int) -> Ints:
        """Where the piece's symbols stand in the layout."""
        spelling, data = self.model.spelling, self.model.pieces[piece]
        if spelling.scheme is Scheme.BYTES:
            parts = [bytes([byte]) for byte in data]
        else:
            parts = [character.encode() for character in data.decode()]
        first, *rest = map(spelling.alphabet.index, parts)
        places = np.flatnonzero(self.layout.symbols == first)
        for offset, symbol in enumerate(rest, 1):
            places = places[self.layout.symbols[places + offset] == symbol]
        return places

    def summary(self) -> str:
        size = self.size_at(len(self))
        done = f"{plural(len(self), self.unit)} · {plural(size, 'piece')} left"
        if self.stop is None:
            return done
        if self.stop is Stop.STOPPED:
            return f"{done} · {self.stop.reason(self.settings)}"
        if size == self.plan.size:
            return f"{done} · {Stop.VOCAB_SIZE.reason(self.settings)}"
        if self.plan.drops_idle:
            return f"{done} · the corpus needs no more"
        return f"{done} · no more pieces occur {plural(self.settings.min_count, 'time')}"

    def script(self) -> list[dict[str, Any]]:
        """The seeds, then each round: `script()[: k + 1]` is the run as far as step k."""
        return script.write(self.model.spelling, self.seeds, list(self.steps))

    def step_fields(self, number: int) -> dict[str, Any]:
        """One round for a report. Of the pieces removed, it names those that were missed most."""
        step = self.step(number)
        removed = range(step.size, step.size + step.removed)
        return {
            "step": number,
            "pieces": step.size,
            "removed": step.removed,
            "removed_pieces": [self.label(piece) for piece in removed[:_NAMED]],
            "em_log_likelihoods": list(step.likelihoods),
            "log_likelihood": step.log_likelihood,
            "tokens": step.tokens,
        }
