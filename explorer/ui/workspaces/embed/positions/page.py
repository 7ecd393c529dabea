"""How a model is told where a token stands: one kind, and one chart of it, at a time."""

from explorer.state.embedding import Embeddings
from explorer.state.session import Session
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.workspace import Parts
from explorer.ui.workspaces.embed.positions.added import Learned, Sinusoidal
from explorer.ui.workspaces.embed.positions.alibi import Alibi
from explorer.ui.workspaces.embed.positions.kind import PositionKind
from explorer.ui.workspaces.embed.positions.rotary import Rotary
from explorer.ui.workspaces.embed.positions.word_order import WordOrder


class PositionsPage(Page):
    """Its input `kind` is one of these, each with inputs and choices of `chart` of its own:

    Word order: first, second, positions. Sinusoidal: position, width, pair.
    Learned: row, dimension. RoPE: query, key, slide. ALiBi: heads, head.
    """

    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__(session, "Positions")
        self.chart: Choice[str] = Choice("Chart", {})
        self.word_order = WordOrder(self, self.chart, embeddings)
        self.sinusoidal = Sinusoidal(self, self.chart)
        self.learned = Learned(self, self.chart, embeddings)
        self.rotary, self.alibi = Rotary(self, self.chart), Alibi(self, self.chart)
        kinds = {
            "word-order": self.word_order,
            "sinusoidal": self.sinusoidal,
            "learned": self.learned,
            "rope": self.rotary,
            "alibi": self.alibi,
        }
        self._kinds = list(kinds.values())
        self.kind = self.add_control(
            "kind", "", Tabs({name: Tab(kind.title, kind.tooltip) for name, kind in kinds.items()})
        )
        self.kind.setAccessibleName("Kind of position")
        self.controls.add_gap()
        # Last of the inputs, since the others can change it.
        self.add_control("chart", "Show", self.chart)
        for kind in self._kinds:
            self.body.insertWidget(self.body.indexOf(self.picture), kind.controls)
        # Not a stack, which would make every kind as large as the largest.
        self.set_picture(column(*((kind, 1) for kind in self._kinds)))
        self._show_kind()
        self.kind.currentChanged.connect(self._show_kind)
        # A position table that cannot be read is announced only as a problem.
        self.watch(embeddings.changed, session.shelf.listing_changed, session.problem)

    @property
    def current(self) -> PositionKind:
        return self._kinds[self.kind.currentIndex()]

    def parts(self) -> Parts:
        return {**super().parts(), "controls": [self.controls, self.current.controls]}

    def refresh(self) -> None:
        self.note.setText(self.current.footnote)
        self.current.refresh()

    def _show_kind(self) -> None:
        for kind in self._kinds:
            if kind is not self.current:
                kind.hide()
                kind.controls.hide()
        self.current.show()
        self.current.controls.show()
        self.chart.set_options(self.current.charts)
        self.chart.setEnabled(True)
