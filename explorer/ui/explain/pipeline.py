"""The selected word at each stage, from text to ids."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.findings import Cell, Stage
from explorer.core.text.sentences import plain
from explorer.core.tokenizer import Tokenizer
from explorer.state.session import Session
from explorer.ui.explain.columns import Need, column_edges
from explorer.ui.explain.subject import NO_TEXT, Follower, Subject
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.widgets.tiles.canvas import Canvas
from explorer.ui.widgets.tiles.drawing import Drawing
from explorer.ui.widgets.tiles.tile import shorten

_NARROW, _NOTES_SHARE = 520, 0.37


class PipelineView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.stages: list[Stage] = []
        self.canvas = Canvas("Pipeline stages", largest=26)
        self.message = PlainLabel(NO_TEXT, "muted", wrap=True)
        self.setLayout(column(self.message, (self.canvas, 1), gap=0, margin=2))
        Follower(session, session.chosen_text, self, self._show)

    def _show(self, subject: Subject) -> None:
        explainer, _, position = subject
        self.stages = stages = [] if position is None else explainer.stages(position)
        self.message.setVisible(not stages)
        described = " ".join(
            f"{name}. {plain(note)} {' | '.join(cell.label for cell in cells)}."
            for name, note, cells, _ in stages
        )
        self.canvas.show_drawing(
            (lambda drawing: _draw(drawing, explainer.tokenizer, stages)) if stages else None,
            described,
        )


def _draw(drawing: Drawing, tokenizer: Tokenizer, stages: list[Stage]) -> None:
    """Spare height is shared out between the stages."""
    trial = Drawing(drawing.size, drawing.room)
    _draw_stages(trial, tokenizer, stages, 0)
    spare = max(0, drawing.depth - trial.bounds.height()) // (2 * len(stages))
    _draw_stages(drawing, tokenizer, stages, min(spare, drawing.row / 2))


def _draw_stages(drawing: Drawing, tokenizer: Tokenizer, stages: list[Stage], air: float) -> None:
    """Each stage's words stand beside its tiles, or over them if room is short."""
    look, gap = theme(), drawing.gap
    size = min(max(min(drawing.size, 13), drawing.size * 0.74), 17)
    heading, body, colors = look.font(size + 1, bold=True), look.font(size), look.colors
    beside = drawing.room >= look.px(_NARROW)
    indent = look.px(size * 1.6)
    notes_end = round(drawing.room * _NOTES_SHARE) if beside else drawing.room
    left = notes_end + look.px(16) if beside else indent
    cells = [cell for stage in stages for cell in stage.cells]
    needs = [Need(*cell.span, drawing.width_of(cell.label) + gap) for cell in cells if cell.span]
    edges, y = column_edges(needs), 0.0
    in_columns = left + edges[-1] <= drawing.room
    drawing.wrapped = not in_columns

    def width_of(cell: Cell) -> float:
        """A token and its id are equally wide, so that they wrap alike."""
        if cell.span is None:
            return drawing.width_of(cell.label)
        if in_columns:
            return edges[cell.span[1]] - edges[cell.span[0]] - gap
        return max(need.width for need in needs if need[:2] == cell.span) - gap

    drawing.reserve(QRectF(0, 0, drawing.room, 1))
    for number, stage in enumerate(stages, 1):
        if number > 1:
            y += gap + air
            drawing.line(QPointF(1, round(y)), QPointF(drawing.room - 1, round(y)), colors.border)
            y += gap + air
        room = notes_end - indent
        drawing.sentence(QPointF(0, y), indent, str(number), heading, colors.muted)
        name = drawing.sentence(QPointF(indent, y), room, stage.name, heading, colors.text)
        note = drawing.sentence(name.bottomLeft(), room, stage.note, body, colors.muted)
        drawing.tips.append((name.united(note), stage.tip))
        top = y + max(0, note.bottom() - y - drawing.row) // 2 if beside else note.bottom() + gap
        boxes = drawing.flow(QPointF(left, top), drawing.room - left, map(width_of, stage.cells))
        for cell, box in zip(stage.cells, boxes, strict=True):
            _draw_cell(drawing, box, tokenizer, cell)
        y = max([note.bottom(), *(box.bottom() for box in boxes)])


def _draw_cell(drawing: Drawing, box: QRectF, tokenizer: Tokenizer, cell: Cell) -> None:
    colors, label = theme().colors, shorten(cell.label)
    if cell.piece is not None:
        drawing.piece(box, tokenizer, cell.piece)
    elif cell.sign:
        drawing.text(box, label, drawing.font, colors.text)
    elif cell.faint:
        drawing.frame(box, colors.border, colors.card)
        drawing.text(box, label, drawing.font, colors.muted)
    else:
        drawing.tile(box, cell.label)
