"""A word's WordPiece encoding, candidate by candidate."""

from functools import partial

from PySide6.QtCore import QRectF

from explorer.analysis.explain.wordpiece import Matching, WordPieceExplainer
from explorer.core.text.labels import plural, visible
from explorer.core.tokenizer import Tokenizer
from explorer.ui.explain.stepped_replay import ReplayMove, SteppedReplay
from explorer.ui.explain.subject import NO_TEXT, Subject
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import Drawing

_ADDED = "This token is found by its spelling: nothing to replay."


class WordPieceReplay(SteppedReplay):
    """`index` is the attempt on show; one past the last is the result."""

    def __init__(self) -> None:
        super().__init__("candidate", "Result")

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
    counter = f"{sum(tries[: index + 1]):,} of {plural(sum(tries), 'candidate')}"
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
    colors, gap, unknown = theme().colors, 2 * drawing.gap, tokenizer.model.spelling.unknown_id
    assert unknown is not None
    if not played.attempts:
        width = drawing.width_of(tokenizer.label(unknown))
        drawing.piece(QRectF(0, 0, width, drawing.row), tokenizer, unknown)
        return
    labels = [visible(character) for character in played.word]
    pitch = max(drawing.width_of("##" + label) for label in set(labels)) + gap

    def box(start: int, end: int, line: int) -> QRectF:
        top = line * (drawing.row + 2 * gap)
        return QRectF(start * pitch, top, (end - start) * pitch - gap, drawing.row)

    drawing.reserve(box(0, len(labels), 0).united(box(0, 1, 2)).adjusted(-gap, -gap, gap, 0))
    attempt = played.attempts[min(index, len(played.attempts) - 1)]
    ended = index == len(played.attempts)
    if not (ended and played.finished):
        halo, tried = gap * 0.7, box(attempt.start, attempt.end, 0)
        around = tried.adjusted(-halo, -halo, halo, halo)
        drawing.frame(around, colors.highlight, colors.highlight_soft, 2)
        drawing.focus = box(attempt.end - 1, attempt.end, 1)
        if not attempt.hit:
            missed = box(attempt.start, attempt.end, 1)
            drawing.frame(missed, colors.control_border, colors.card)
            drawing.text(missed, played.candidate(attempt), drawing.font, colors.muted)
        if not ended:
            verdict = "hit" if attempt.hit else "miss"
            under = box(attempt.start, attempt.end, 2).translated(0, -2 * gap)
            drawing.text(under, verdict, drawing.strong, colors.highlight_text)
    for place, label in enumerate(labels):
        drawing.tile(box(place, place + 1, 0), label)
    for taken in played.attempts[: index + 1]:
        if taken.hit and taken.piece is not None:
            drawing.piece(box(taken.start, taken.end, 1), tokenizer, taken.piece)
    if ended and not played.finished:
        whole = box(0, len(labels), 2)
        whole.setWidth(max(whole.width(), drawing.width_of(tokenizer.label(unknown))))
        drawing.piece(whole, tokenizer, unknown)
