"""The ruler from its first column, for a picture."""

from itertools import islice

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from explorer.ui.text.ruler.columns import Columns, Lane
from explorer.ui.text.ruler.lines import Blocks, RulerLines
from explorer.ui.text.ruler.looks import RulerStyle
from explorer.ui.text.ruler.paint import PlacedLine, RulerPainter
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import MOST_HEIGHT, Figure, first_of


def ruler_figure(columns: Columns, style: RulerStyle, width: int) -> Figure:
    look = style.usual()
    lines = RulerLines(Blocks(columns), look, width).starting_at(0)
    placed = [
        PlacedLine(line, look.head + number * look.pitch, look)
        for number, line in enumerate(islice(lines, look.lines_in(theme().px(MOST_HEIGHT))))
    ]
    total, rest = len(columns.encoding), next(lines, None)
    unseen = columns.cells(Lane.TOKENS, rest.first, rest.after) if rest else []
    shown = next((cell.token for cell in unseen if cell.token is not None), total)

    def paint(painter: QPainter) -> None:
        RulerPainter(painter, columns, None, None, None, None, follows_text=False).paint(placed)

    size = QSize(width + look.tile_gap, look.height_of(len(placed)))
    return Figure(size, paint, first_of(shown, total, "tokens"))
