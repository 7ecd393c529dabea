"""The pieces of the round on show, as bars; on further tabs, the curves of the run."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from explorer.analysis.train.unigram.narration import symbol_noun
from explorer.analysis.train.unigram.rounds import loss_text, share
from explorer.state.playhead import Beat
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.panels.lazy_stack import LazyStack
from explorer.ui.widgets.panels.tabs import Tab, TabbedCard
from explorer.ui.workspaces.train.speech import Caption
from explorer.ui.workspaces.train.unigram.bars import (
    PieceChart,
    loss_bars,
    probability_bars,
    probability_notes,
)
from explorer.ui.workspaces.train.unigram.run import run_of
from explorer.ui.workspaces.train.words.pose import pose_of

if TYPE_CHECKING:
    from explorer.ui.workspaces.train.charts.run_plots import RunPlot

_TABS = {
    "pieces": Tab("Pieces", "Probabilities and losses in this round"),
    "likelihood": Tab(
        "Likelihood", "How well each round's vocabulary fits the corpus. Click to go to a round."
    ),
    "size": Tab("Size", "How many pieces each round leaves. Click to go to a round."),
}


def _likelihood(session: Session) -> "RunPlot":
    from explorer.ui.workspaces.train.unigram.plots import LikelihoodPlot

    return LikelihoodPlot(session)


def _size(session: Session) -> "RunPlot":
    from explorer.ui.workspaces.train.unigram.plots import PruningPlot

    return PruningPlot(session)


_PLOTS = {"likelihood": _likelihood, "size": _size}
"""Their library is slow to load, so it waits until one is wanted."""


class PiecesCard(TabbedCard):
    def __init__(self, session: Session) -> None:
        super().__init__(_TABS)
        self._session = session
        self.setAccessibleName("Pieces and curves")
        self.chart = PieceChart()
        self.chart.setAccessibleName("Pieces of this round")
        self.caption = Caption()
        self.pages: LazyStack[RunPlot] = LazyStack(session, _PLOTS)
        self.pages.addWidget(self.chart)
        self.body.addWidget(self.pages, 1)
        self.body.addWidget(self.caption)
        self.tabs.currentChanged.connect(self._refresh)
        self.chart.picked.connect(self._select)
        self.chart.rows_changed.connect(self._refresh)
        session.training.replaced.connect(self._refresh)
        session.training.advanced.connect(self._refresh)
        session.playhead.moved.connect(self._refresh)
        session.playhead.ticked.connect(self._pose)
        theme().changed.connect(self._refresh)
        self._refresh()

    def set_staged(self, staged: bool) -> None:
        """On a stage the bars have one figure each, which the title names."""
        super().set_staged(staged)
        self._refresh()

    @property
    def _ranking(self) -> bool:
        playhead = self._session.playhead
        return bool(playhead.merge) and playhead.beat is not Beat.COUNT

    def _select(self, piece: int) -> None:
        self._session.trained_text.select(PickedPiece(piece))

    def _refresh(self) -> None:
        if self.view in _PLOTS:
            self._show_plot(self.pages.turn_to(self.view))
        else:
            self._show_bars()

    def _show_plot(self, plot: "RunPlot") -> None:
        plot.draw_run()
        self.caption.say(plot.mark())
        plot.setAccessibleDescription(self.caption.text())

    def _show_bars(self) -> None:
        run, number, chart = run_of(self._session), self._session.playhead.merge, self.chart
        self.pages.setCurrentWidget(chart)
        write: Callable[[float], str]
        if self._ranking:
            bars, write = loss_bars(run, number, chart.rows), loss_text
            longer = run.size_at(number - 1) - run.plan.alphabet
            some = f" for {len(bars)} of {longer:,} pieces" if len(bars) < longer else ""
            caption = f"Probability, then loss as a bar{some}."
            if self.staged:
                caption = f"Loss{some}." * bool(some)
        else:
            bars, write = probability_bars(run, number, chart.rows), share
            whole = len(bars) == len(run.model.ids_at(max(number - 1, 0))) - run.text_ids.start
            caption = "Each piece's probability." if whole else "The highest probabilities."
        noted = self._ranking and not self.staged
        chart.notes = probability_notes(run, number, bars) if noted else {}
        if self.staged:
            self.title_label.setText("Loss of each piece" if self._ranking else "Probability")
        chart.set_bars(bars, write, f"Only single {symbol_noun(run)}s are left.")
        self.caption.say(caption)
        chart.setAccessibleDescription(
            ", ".join(f"{b.tiles[0].label}: {write(b.value)} {b.verdict}".rstrip() for b in bars)
        )
        self._pose()

    def _pose(self) -> None:
        if self.tabs.currentIndex():
            return
        pose = pose_of(self._session.playhead)
        self.chart.pruned = pose.join
        if self._ranking:
            self.chart.set_pose(pose.choose, max(0.0, pose.choose * 4 - 3))
        else:
            self.chart.set_pose(pose.count if self._session.playhead.merge else 1, 1)
