"""A word's Unigram encoding: its lattice with the best paths, and paths drawn at random."""

from PySide6.QtCore import QEvent, QModelIndex, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from explorer.analysis.explain.unigram.explainer import UnigramExplainer
from explorer.analysis.explain.unigram.paths import WordPaths
from explorer.core.text.labels import plural, shortened
from explorer.core.tokenizer import Tokenizer
from explorer.core.unigram.lattice import Arc, Path
from explorer.ui.explain.replay_page import ReplayPage
from explorer.ui.explain.subject import NO_TEXT, Subject
from explorer.ui.explain.unigram.lattice_drawing import describe_lattice, draw_lattice
from explorer.ui.explain.unigram.sample_panel import SamplePanel
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import ANY_SIZE, column, row
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.text import ElidedLabel, in_reading_order
from explorer.ui.widgets.tiles.canvas import Canvas
from explorer.ui.widgets.tiles.drawing import Drawing
from explorer.ui.widgets.tiles.table import Column, Content, TileModel, TileTable

_LISTED = 20
_MOST_IN_TILES = 10
_ADDED = "This token is found by its spelling, so it has no lattice."
_LEAST_PITCH, _LIST_WIDTH, _STACKED_HEIGHT = 35, 360, 400


class _PathModel(TileModel):
    columns = (
        Column("Segmentation", 70, "The best paths, the most probable first"),
        Column("Probability", 30, "The product of its pieces', as a share of all paths'"),
    )
    paths: WordPaths
    best: list[Path]

    def content(self, row: int, column: int) -> Content:
        paths, path = self.paths, self.best[row]
        if column:
            return paths.share_of(path)
        # Tiles for a long word would not fit, and its end is as telling as its start.
        long = paths.lattice.length > _MOST_IN_TILES
        return in_reading_order(paths.spelled(path, "|")) if long else paths.ids(path)


class PathTable(TileTable):
    hovered = Signal(object)
    """The row under the pointer, or None."""

    def __init__(self, rows: TileModel) -> None:
        super().__init__(rows)
        self.setAccessibleName("Best segmentations")
        self.setMouseTracking(True)
        self.entered.connect(self._enter)

    def _enter(self, index: QModelIndex) -> None:
        self.hovered.emit(index.row())

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)


class LatticePanel(QWidget):
    """`lit` is the path under the pointer, or else the one chosen in the list."""

    narrated = Signal()

    def __init__(self, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.caption = ""
        self.lit: Path | None = None
        self._chosen, self._length = 0, 0
        self._rows = _PathModel(tokenizer)
        self.canvas = Canvas("Lattice", largest=22)
        self.table = PathTable(self._rows)
        self._layout = row((self.canvas, 1), self.table, gap=6)
        self.setLayout(self._layout)
        self.table.chosen.connect(self._choose)
        self.table.hovered.connect(self._hover)

    def show_paths(self, tokenizer: Tokenizer, paths: WordPaths, focus: Arc) -> None:
        rows, best = self._rows, paths.best(_LISTED)
        with rows.becoming(len(best)):
            rows.tokenizer, rows.paths, rows.best = tokenizer, paths, best
        self._chosen, self._length = 0, paths.lattice.length
        self.table.mark(range(1))
        self._arrange()
        self._light(0, focus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        """The list goes under a long word, if there is height to spare."""
        px, directions = theme().px, QBoxLayout.Direction
        long = px(self._length * _LEAST_PITCH + _LIST_WIDTH) > self.width()
        stacked = long and self.height() >= px(_STACKED_HEIGHT)
        self._layout.setDirection(directions.TopToBottom if stacked else directions.LeftToRight)
        width = max(min(px(_LIST_WIDTH), self.width() * 9 // 20), self.width() // 4)
        self.table.setMaximumSize(
            ANY_SIZE if stacked else width, self.height() // 3 if stacked else ANY_SIZE
        )
        self._layout.setStretch(1, 1)

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.table.mark(range(index, index + 1))
        self._light(index)

    def _hover(self, index: int | None) -> None:
        if self._rows.rowCount():
            self._light(self._chosen if index is None else index)

    def _light(self, index: int, focus: Arc | None = None) -> None:
        paths = self._rows.paths
        self.lit = path = self._rows.best[index]
        count, chance = paths.lattice.path_count, paths.share_of(path)
        self.caption = (
            f"Path {index + 1} of {count:,} has probability {chance}; "
            f"the best has {paths.share_of(paths.taken)}."
            if index
            else f"The best of {plural(count, 'path')} has probability {chance}. "
            "Each arc is a piece, with its own probability."
        )

        def compose(drawing: Drawing) -> None:
            draw_lattice(drawing, paths, path.arcs if index else (), focus)

        shown = f"{shortened(paths.spelled(path), 200)}. {self.caption}"
        self.canvas.show_drawing(compose, f"{shown} {describe_lattice(paths.lattice)}")
        self.narrated.emit()


class LatticeReplay(ReplayPage):
    """Its panels are built, and kept up to date, only when they are shown."""

    def __init__(self) -> None:
        super().__init__()
        self.lattice: LatticePanel | None = None
        self.sample: SamplePanel | None = None
        self._shown: tuple[Tokenizer, WordPaths, Arc] | None = None
        self.caption = ElidedLabel()
        self.tabs = Tabs(
            {
                "lattice": Tab("Lattice", "Every way to cut the word"),
                "sample": Tab("Sample", "Draw segmentations at random"),
            }
        )
        self.tabs.setProperty("variant", "compact")
        self.tabs.setAccessibleName("Lattice or Sample")
        self._stack = QStackedWidget()
        heading = row((self.caption, 1), self.tabs, gap=6)
        self.setLayout(column(heading, (self._stack, 1), gap=2))
        self.tabs.currentChanged.connect(self._refresh)

    def show_subject(self, subject: Subject) -> None:
        explainer, _, position = subject
        assert isinstance(explainer, UnigramExplainer)
        if position is None or explainer.is_added(position):
            self._shown = None
            self.caption.setText(NO_TEXT if position is None else _ADDED)
        else:
            paths = explainer.paths(position)
            self._shown = explainer.tokenizer, paths, paths.arc_of(position)
        self._refresh()

    def _refresh(self) -> None:
        self._stack.setVisible(self._shown is not None)
        self.tabs.setVisible(self._shown is not None)
        if self._shown is None:
            return
        if self.lattice is None:
            self.lattice = LatticePanel(self._shown[0])
            self.lattice.narrated.connect(self._narrate)
            self._stack.addWidget(self.lattice)
        if not self.tabs.currentIndex():
            self._stack.setCurrentWidget(self.lattice)
            self.lattice.show_paths(*self._shown)
            return
        if self.sample is None:
            self.sample = SamplePanel()
            self.sample.narrated.connect(self._narrate)
            self._stack.addWidget(self.sample)
        self._stack.setCurrentWidget(self.sample)
        self.sample.show_paths(self._shown[1])

    def _narrate(self) -> None:
        panel = self.sample if self.tabs.currentIndex() else self.lattice
        if panel is not None and self._shown is not None:
            window = "" if self._shown[1].whole else "Part of a longer stretch. "
            self.caption.setText(window + panel.caption)
