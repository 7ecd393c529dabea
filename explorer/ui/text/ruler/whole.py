"""The ruler laid out for a picture."""

from itertools import islice

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from explorer.ui.text.ruler.columns import Columns, Lane
from explorer.ui.text.ruler.lines import Blocks, RulerLines
from explorer.ui.text.ruler.looks import RulerStyle
from explorer.ui.text.ruler.paint import PlacedLine, RulerPainter
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import MOST_HEIGHT, Figure, part_of


def ruler_figure(columns: Columns, style: RulerStyle, width: int, top: int) -> Figure:
    """If it is too long, from the line with the column `top`, or so that it ends with the text."""
    look = style.usual()
    lines, most = RulerLines(Blocks(columns), look, width), look.lines_in(theme().px(MOST_HEIGHT))
    last = lines.moved(lines.holding(top), most - 1)
    first = lines.moved(last, 1 - most).first
    placed = [
        PlacedLine(line, look.head + number * look.pitch, look)
        for number, line in enumerate(islice(lines.starting_at(first), most))
    ]
    tokens = [cell.token or 0 for cell in columns.cells(Lane.TOKENS, first, last.after)]
    shown = range(tokens[0], tokens[-1] + 1) if tokens else range(0)

    def paint(painter: QPainter) -> None:
        RulerPainter(painter, columns, None, None, None, None, follows_text=False).paint(placed)

    size = QSize(width + look.tile_gap, look.height_of(len(placed)))
    return Figure(size, paint, part_of(shown, len(columns.encoding), "tokens"))
