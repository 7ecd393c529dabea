"""A word's BPE encoding, merge by merge, ending in its merge tree."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.bpe.explainer import BpeExplainer
from explorer.analysis.explain.bpe.replay import Replay, ReplayFrame
from explorer.analysis.explain.findings import Join
from explorer.core.text.labels import plural
from explorer.core.tokenizer import Tokenizer
from explorer.state.selection import PickedPiece
from explorer.ui.explain.stepped_replay import ReplayMove, SteppedReplay
from explorer.ui.explain.subject import NO_TEXT, Subject
from explorer.ui.explain.tree import describe_trees, draw_trees
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import Drawing, text_width

_NOTHING = "This token is found by its spelling, or is too long to take apart: nothing to replay."


class MergeReplay(SteppedReplay):
    """`index` counts the merges made; one past the last frame is the tree."""

    def __init__(self) -> None:
        super().__init__("merge", "Tree")

    def show_subject(self, subject: Subject) -> None:
        explainer, picked, position = subject
        assert isinstance(explainer, BpeExplainer)
        if isinstance(picked, PickedPiece):
            played = explainer.piece_replay(picked.piece)
        else:
            played = None if position is None else explainer.replay(position)
        if played is None:
            self.show_nothing(NO_TEXT if picked is None else _NOTHING)
        else:
            word, last = played.frames[0].tokens, len(played.frames)
            self.show_moves(word, last, partial(_move, explainer, played), latest=last - 1)


def _move(explainer: BpeExplainer, played: Replay, index: int) -> ReplayMove:
    tokenizer, merges = explainer.tokenizer, len(played.joins)
    counter = f"{min(index, merges)} of {plural(merges, 'merge')}"
    window = "" if played.whole else "Part of a long word. "
    if index == len(played.frames):
        return ReplayMove(
            counter,
            f"{window}The merge tree: each piece lies over its parts, with its rank.",
            lambda drawing: draw_trees(drawing, tokenizer, played.trees),
            describe_trees(tokenizer, played.trees),
        )
    frame = played.frames[index]
    caption = explainer.narrate(played, frame)
    return ReplayMove(
        counter,
        window + caption,
        lambda drawing: _draw_frame(drawing, tokenizer, played, frame),
        f"{caption} {_describe_frame(tokenizer, played, frame)}",
    )


def _rank(pair: Join | None, step: int) -> str:
    if pair is None:
        return "none"
    return f"{pair.rank:,}" if pair.rank <= step else f"({pair.rank:,})"


def _describe_frame(tokenizer: Tokenizer, played: Replay, frame: ReplayFrame) -> str:
    labels = [tokenizer.label(token.piece) for token in frame.tokens]
    return "; ".join(
        f"{labels[index]} + {labels[index + 1]}: {_rank(pair, played.step)}"
        for index, pair in enumerate(frame.pairs)
    )


def _draw_frame(drawing: Drawing, tokenizer: Tokenizer, played: Replay, frame: ReplayFrame) -> None:
    """Every symbol keeps its column in all frames, so that only the joined pair changes."""
    look, gap = theme(), 2 * drawing.gap
    colors, symbols = look.colors, played.frames[0].tokens
    pairs = set[Join | None]().union(*(each.pairs for each in played.frames))
    ranks = {_rank(pair, played.step) for pair in pairs}
    chip = max((text_width(rank, drawing.strong) for rank in ranks), default=0) + look.px(10)
    widest = max(drawing.width_of(tokenizer.label(symbol.piece)) for symbol in symbols)
    pitch = round(max(widest + gap, chip + look.px(3)))
    chip_top, chip_height = drawing.row + 3 * gap, look.px(max(11, drawing.size * 0.7) + 9)
    drawing.reserve(
        QRectF(-gap, -gap, len(symbols) * pitch + gap, chip_top + 2 * chip_height + gap)
    )
    boxes = [
        QRectF(token.start * pitch, 0, (token.end - token.start) * pitch - gap, drawing.row)
        for token in frame.tokens
    ]
    if frame.best is not None:
        halo = gap * 0.7
        both = boxes[frame.best].united(boxes[frame.best + 1]).adjusted(-halo, -halo, halo, halo)
        drawing.frame(both, colors.highlight, colors.highlight_soft, 2)
        drawing.focus = both
    for token, box in zip(frame.tokens, boxes, strict=True):
        drawing.piece(box, tokenizer, token.piece)
    for index, pair in enumerate(frame.pairs):
        x, best = boxes[index].right() + gap / 2, index == frame.best
        box, rank = QRectF(x - chip / 2, chip_top, chip, chip_height), _rank(pair, played.step)
        stem = QPointF(x, drawing.row + gap * 0.7), QPointF(x, chip_top)
        drawing.line(*stem, colors.highlight if best else colors.control_border, 2 if best else 1)
        if best:
            drawing.frame(box, colors.highlight, colors.highlight_soft, 2)
            drawing.text(box, rank, drawing.strong, colors.highlight_text)
            under = box.translated(0, chip_height).adjusted(-pitch / 2, 0, pitch / 2, 0)
            drawing.text(under, "lowest rank", drawing.strong, colors.highlight_text)
        elif pair is not None and pair.rank <= played.step:
            drawing.frame(box, colors.control_border, colors.card)
            drawing.text(box, rank, drawing.small, colors.text)
        else:
            drawing.text(box, rank, drawing.small, colors.muted)
