"""The selected word at each stage, from text to ids."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.findings import Cell, Stage
from explorer.core.text.labels import standalone
from explorer.core.tokenizer import Tokenizer
from explorer.state.session import Session
from explorer.ui.explain.subject import NO_TEXT, Follower, Subject
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.widgets.tiles.canvas import Canvas
from explorer.ui.widgets.tiles.drawing import LEFT, Drawing, text_width
from explorer.ui.widgets.tiles.tile import shorten

_LONGEST_NOTE = 48


class PipelineView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.stages: list[Stage] = []
        self.canvas = Canvas("Pipeline stages", largest=22)
        self.message = PlainLabel(NO_TEXT, "muted", wrap=True)
        self.setLayout(column(self.message, (self.canvas, 1), gap=0, margin=2))
        Follower(session, session.chosen_text, self, self._show)

    def _show(self, subject: Subject) -> None:
        explainer, _, position = subject
        self.stages = stages = [] if position is None else explainer.stages(position)
        self.message.setVisible(not stages)
        described = " ".join(
            f"{name} ({note}): {' | '.join(cell.label for cell in cells)}."
            for name, note, cells in stages
        )
        self.canvas.show_drawing(
            (lambda drawing: _draw(drawing, explainer.tokenizer, stages)) if stages else None,
            described,
        )


def _draw(drawing: Drawing, tokenizer: Tokenizer, stages: list[Stage]) -> None:
    look, gap = theme(), drawing.gap
    size = min(max(12, drawing.size * 0.85), 16)
    heading, plain, colors = look.font(size, bold=True), look.font(size), look.colors
    names = [f"{number}  {stage.name}" for number, stage in enumerate(stages, 1)]
    notes = [shorten(stage.note, _LONGEST_NOTE) for stage in stages]
    notes_at = max(text_width(name, heading) for name in names) + look.px(14)
    cells_at = round(notes_at + max(text_width(note, plain) for note in notes) + look.px(18))
    spanning = [(cell.label, cell.span) for stage in stages for cell in stage.cells if cell.span]
    pitch = max(-(-(drawing.width_of(text) + gap) // (b - a)) for text, (a, b) in spanning)
    drawing.reserve(QRectF(0, 0, drawing.room, 1))
    for index, stage in enumerate(stages):
        x, y = cells_at, index * (drawing.row + 2 * gap)
        drawing.text(QRectF(0, y, notes_at, drawing.row), names[index], heading, colors.text, LEFT)
        box = QRectF(notes_at, y, cells_at - notes_at, drawing.row)
        drawing.text(box, notes[index], plain, colors.muted, LEFT)
        for cell in stage.cells:
            if cell.span is None:
                width = drawing.width_of(cell.label)
            else:
                x, width = cells_at + cell.span[0] * pitch, (cell.span[1] - cell.span[0]) * pitch
                width -= gap
            _draw_cell(drawing, QRectF(x, y, width, drawing.row), tokenizer, cell)
            x += width + gap


def _draw_cell(drawing: Drawing, box: QRectF, tokenizer: Tokenizer, cell: Cell) -> None:
    colors, label = theme().colors, shorten(standalone(cell.label))
    if cell.piece is not None:
        drawing.piece(box, tokenizer, cell.piece)
    elif cell.span is not None:
        drawing.text(box, label, drawing.font, colors.text)
    elif cell.faint:
        drawing.frame(box, colors.border, colors.card)
        drawing.text(box, label, drawing.font, colors.muted)
    else:
        drawing.tile(box, cell.label, selected=True)
