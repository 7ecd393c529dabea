"""At which merges a text loses tokens."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from explorer.analysis.naming import named
from explorer.core.errors import ExplorerError
from explorer.core.model import History, HistoryModel, MergeModel
from explorer.core.text.labels import plural
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding

MOST_CHARACTERS = 4_000


class Condensing:
    """Of a long text only the first words are followed, and `whole` is False."""

    def __init__(self, tokenizer: Tokenizer, encoding: Encoding) -> None:
        model, room = tokenizer.model, MOST_CHARACTERS
        self.last = model.steps
        self.whole = True
        saved: Counter[int] = Counter()
        at_start = 0
        for index, word in enumerate(encoding.words):
            room -= len(word)
            if room < 0 or not isinstance(model, HistoryModel):
                self.whole = False
                break
            if index in encoding.added_words:
                at_start += 1
            else:
                history = model.history(word, self.last)
                at_start += len(history.symbols)
                saved.update(step for step in _closings(history) if step <= self.last)
        at_start -= saved.pop(0, 0)
        self.steps = sorted(saved)
        self._tokens = list(accumulate((-saved[step] for step in self.steps), initial=at_start))

    def tokens_at(self, step: int) -> int:
        return self._tokens[bisect_right(self.steps, step)]

    def after(self, step: int) -> int:
        """The next step that changes the text, or else the last of all."""
        index = bisect_right(self.steps, step)
        return self.steps[index] if index < len(self.steps) else self.last

    def before(self, step: int) -> int:
        index = bisect_left(self.steps, step)
        return self.steps[index - 1] if index else 0


def step_sentence(tokenizer: Tokenizer, unit: str) -> str:
    """What the step at which the tokenizer stands has done. `unit` is the name of a step."""
    model, step = tokenizer.model, tokenizer.step
    if not model.steps:
        return "This tokenizer lists its pieces, so there are no merges to step through."
    if not step:
        return f"This is your text before the first {unit}."
    if step == model.steps and model.is_published:
        return "Press Play to watch the merges build these tokens."
    if not isinstance(model, MergeModel):
        return f"After {unit} {step:,}, the vocabulary has {plural(tokenizer.vocab_size, 'piece')}."
    try:
        left, right, piece = (named(tokenizer, part) for part in model.merges[step - 1])
    except ExplorerError:
        return f"Step {step:,} adds a piece that no two others make."
    return f"Merge {step:,} joins {left} and {right} into {piece}."


def last_change(tokenizer: Tokenizer, condensing: Condensing) -> str:
    """Of the merges so far, the last one that can be seen in the text."""
    step = condensing.before(tokenizer.step + 1)
    if step == tokenizer.step:
        return step_sentence(tokenizer, "merge")
    if not step:
        return "No merge so far has changed this text."
    return f"{step_sentence(tokenizer.at(step), 'merge')} No later one has changed this text."


def _closings(history: History) -> Iterator[int]:
    """The step at which each seam closes. A join waits for those before it."""
    steps = list(accumulate((join[0] for join in history.joins), max))
    if history.whole is None:
        yield from steps
    else:
        looked_up = history.whole[0]
        yield from (min(step, looked_up) for step in steps)
        yield from [looked_up] * (len(history.symbols) - 1 - len(steps))
