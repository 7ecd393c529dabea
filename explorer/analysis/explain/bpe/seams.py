"""Why BPE left a seam of a word open."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.analysis.explain.bpe.replay import Replay, join_of, replay
from explorer.analysis.explain.findings import Boundary, Join, Reason, Tree
from explorer.core.bpe.model import BpeModel
from explorer.core.text.labels import shortened

_REACH = 24
"""How many symbols on each side of a seam are searched for a piece that would lie across it."""

Name = Callable[[int], str]


class _Taking(NamedTuple):
    join: Join
    taken: int
    """The one of its two pieces that lay inside the span."""


def pair_name(join: Join, name: Name) -> str:
    return f"{name(join.left)} + {name(join.right)}"


def _later(step: int) -> str:
    return f"merge {step:,} comes later"


def _first_taking(played: Replay, start: int, end: int) -> _Taking | None:
    """The first merge that reached across an edge of the symbols start:end."""
    for frame in played.frames:
        if frame.best is not None and frame.join is not None:
            seam = frame.tokens[frame.best].end
            if seam in (start, end):
                return _Taking(frame.join, frame.join.right if seam == start else frame.join.left)
    return None


class Seams:
    """`played` is the word at the playhead, and `future` the same with every merge.

    `whole` is the (step, piece) at which a look-up finds the whole word. A window has neither,
    because what lies outside it may reach in later.
    """

    def __init__(
        self,
        model: BpeModel,
        played: Replay,
        future: Replay | None = None,
        whole: tuple[int, int] | None = None,
    ) -> None:
        self._model, self._played, self._future, self._whole = model, played, future, whole

    def boundary(self, index: int) -> Boundary:
        """The boundary after the word's token `index`."""
        left, right = self._played.trees[index : index + 2]
        return (
            self._closing(left, right)
            or self._forestalled(left, right)
            or self._taken(left, right)
            or by_pair(self._model, left.piece, right.piece)
        )

    def _name(self, piece: int) -> str:
        return shortened(self._model.label(piece))

    def _closing(self, left: Tree, right: Tree) -> Boundary | None:
        """The seam does close, further along."""
        found, step, name = None, 0, self._name
        for frame in self._future.frames if self._future else ():
            if frame.best is None or (join := frame.join) is None:
                break
            # In a published list a merge may have to wait for a later one to make its parts.
            step = max(step, join.rank)
            if frame.tokens[frame.best].end == left.end:
                waits = f" once merge {step:,} has been made" if step > join.rank else ""
                sentence = (
                    f"Merge {join.rank:,} joins {pair_name(join, name)} here{waits}, but that "
                    f"comes after the playhead, which is at step {self._played.step:,}."
                )
                found = Boundary(
                    Reason.LATER, left.piece, right.piece, sentence, _later(step), join, step
                )
                break
        if self._whole is not None and (found is None or self._whole[0] < step):
            step, piece = self._whole
            sentence = (
                f"From step {step:,} the whole word is looked up as the piece {name(piece)}, "
                f"but that comes after the playhead, which is at step {self._played.step:,}."
            )
            return Boundary(
                Reason.LATER, left.piece, right.piece, sentence, _later(step), None, step, piece
            )
        return found

    def _forestalled(self, left: Tree, right: Tree) -> Boundary | None:
        """A later merge is for this very pair, and yet never gets to join it."""
        join, name = join_of(self._model, left.piece, right.piece), self._name
        if join is None:
            return None
        taking = self._future and _first_taking(self._future, left.start, right.end)
        if not taking:
            return by_pair(self._model, left.piece, right.piece)
        sentence = (
            f"Merge {join.rank:,} would join {pair_name(join, name)}, but it comes after the "
            f"playhead, and merge {taking.join.rank:,} ({pair_name(taking.join, name)}) will take "
            f"the {name(taking.taken)} first."
        )
        return Boundary(
            Reason.LATER,
            left.piece,
            right.piece,
            sentence,
            _later(join.rank),
            join,
            taker=taking.join,
        )

    def _taken(self, left: Tree, right: Tree) -> Boundary | None:
        """The longest piece across the seam that its symbols would make if they stood alone."""
        model, step, name = self._model, self._played.step, self._name
        symbols = [leaf.piece for leaf in self._played.frames[0].tokens]
        spelled = [model.pieces[symbol] for symbol in symbols]
        seam, spans = left.end, []
        for start in range(max(seam - _REACH, 0), seam):
            data = b"".join(spelled[start:seam])
            for end in range(seam + 1, min(seam + _REACH, len(symbols)) + 1):
                data += spelled[end - 1]
                if (piece := model.id_of(data)) is not None and model.step_of(piece) <= step:
                    spans.append((start - end, model.step_of(piece), start, end))
        for _, _, start, end in sorted(spans):
            alone = replay(model, symbols[start:end], step).trees
            if len(alone) == 1 and (taking := _first_taking(self._played, start, end)):
                wanted, (join, taken) = alone[0], taking
                where = ", further left" if join.rank == wanted.rank else ""
                sentence = (
                    f"No merge joins {name(left.piece)} + {name(right.piece)}, and the piece "
                    f"{name(wanted.piece)} (merge {wanted.rank:,}) needed the {name(taken)} that "
                    f"merge {join.rank:,} ({pair_name(join, name)}) took first{where}."
                )
                brief = f"merge {join.rank:,} took the {name(taken)} of {name(wanted.piece)}"
                return Boundary(
                    Reason.TAKEN,
                    left.piece,
                    right.piece,
                    sentence,
                    brief,
                    wanted=wanted.piece,
                    taker=join,
                )
        return None


def by_pair(model: BpeModel, left: int, right: int) -> Boundary:
    """What can be said of two neighbouring tokens without looking at the rest of their word."""
    pair = f"{shortened(model.label(left))} + {shortened(model.label(right))}"
    if join := join_of(model, left, right):
        sentence = f"Merge {join.rank:,} would join {pair}, but it comes after the playhead."
        return Boundary(Reason.LATER, left, right, sentence, _later(join.rank), join)
    sentence = f"No merge of this tokenizer joins {pair}."
    return Boundary(Reason.NO_MERGE, left, right, sentence, "no merge joins them")
