"""A word's WordPiece encoding, candidate by candidate."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.wordpiece import Attempt, Matching, WordPieceExplainer
from explorer.core.text.labels import plural, visible
from explorer.core.tokenizer import Tokenizer
from explorer.ui.explain.columns import Need, column_edges
from explorer.ui.explain.stepped_replay import ReplayMove, SteppedReplay
from explorer.ui.explain.subject import NO_TEXT, Subject
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import Drawing, text_width
from explorer.ui.widgets.tiles.tile import Tile, shorten

_ADDED = "This token is found by its spelling, so there is nothing to replay."


class WordPieceReplay(SteppedReplay):
    """`index` is the attempt on show; one past the last is the result."""

    def __init__(self) -> None:
        super().__init__("try", "Result")

    def show_subject(self, subject: Subject) -> None:
        explainer, _, position = subject
        assert isinstance(explainer, WordPieceExplainer)
        played = None if position is None else explainer.matching(position)
        if played is None:
            self.show_nothing(NO_TEXT if position is None else _ADDED)
        else:
            last = len(played.attempts)
            self.show_moves(played.word, last, partial(_move, explainer, played), latest=last)


def _move(explainer: WordPieceExplainer, played: Matching, index: int) -> ReplayMove:
    tries = [1 + attempt.skipped for attempt in played.attempts]
    counter = f"{sum(tries[: index + 1]):,} of {plural(sum(tries), 'try', 'tries')}"
    if index < len(played.attempts):
        caption = explainer.narrate(played, played.attempts[index])
    else:
        caption = explainer.ending(played)
    return ReplayMove(
        counter,
        caption,
        lambda drawing: _draw(drawing, explainer.tokenizer, played, index),
        caption,
    )


def _draw(drawing: Drawing, tokenizer: Tokenizer, played: Matching, index: int) -> None:
    """The word's characters; under them, the pieces taken and the candidate being tried."""
    colors, gap, unknown = theme().colors, drawing.gap, tokenizer.model.spelling.unknown_id
    assert unknown is not None
    lost = QRectF(0, 0, drawing.width_of(tokenizer.label(unknown)), drawing.row)
    if not played.attempts:
        drawing.piece(lost, tokenizer, unknown)
        return
    labels = [visible(character) for character in played.word]
    ended, attempt = index == len(played.attempts), played.attempts[: index + 1][-1]
    shown = [one for one in played.attempts[: index + 1] if one.hit or one is attempt]

    def need(one: Attempt) -> Need:
        return Need(one.start, one.end, drawing.width_of(played.candidate(one)) + gap)

    needs = [Need(at, at + 1, drawing.width_of(label) + gap) for at, label in enumerate(labels)]
    edges = column_edges([*needs, *map(need, played.attempts)])
    if edges[-1] <= drawing.room:
        top = drawing.row + 4 * gap
        letters = [QRectF(a, 0, b - a - gap, drawing.row) for a, b in pairwise(edges)]
        spans = ((edges[one.start], edges[one.end]) for one in shown)
        boxes = [QRectF(a, top, b - a - gap, drawing.row) for a, b in spans]
    else:
        drawing.wrapped = True
        letters = drawing.flow(QPointF(), drawing.room, (one.width - gap for one in needs))
        corner = QPointF(0, letters[-1].bottom() + 4 * gap)
        boxes = drawing.flow(corner, drawing.room, (need(one).width - gap for one in shown))
    lost.moveTop(boxes[-1].bottom() + 2 * gap)
    lost.setWidth(max(lost.width(), *(box.right() for box in letters)))
    drawing.reserve(lost)
    trying = range(0) if ended and played.finished else range(attempt.start, attempt.end)
    for place, (label, box) in enumerate(zip(labels, letters, strict=True)):
        drawing.add(
            box, partial(Tile(label).paint, box=box, font=drawing.font, lit=place in trying)
        )
    for one, box in zip(shown, boxes, strict=True):
        if one.hit and one.piece is not None:
            drawing.piece(box, tokenizer, one.piece)
        else:
            drawing.frame(box, colors.control_border, colors.card)
            drawing.text(box, shorten(played.candidate(one)), drawing.font, colors.muted)
    drawing.focus = boxes[-1]
    if not ended:
        verdict = "a piece" if attempt.hit else "no such piece"
        under = QRectF(0, lost.top(), text_width(verdict, drawing.strong) + 2, drawing.line_height)
        left = min(boxes[-1].center().x() - under.width() / 2, lost.right() - under.width())
        under.moveLeft(max(0, left))
        drawing.text(under, verdict, drawing.strong, colors.highlight_text)
    elif not played.finished:
        drawing.piece(lost, tokenizer, unknown)
