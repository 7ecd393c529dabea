"""The leading pairs at the playhead, as bars; on a second tab, the plots of the run."""

from PySide6.QtWidgets import QStackedWidget

from explorer.analysis.train.criteria import criterion_of, pair_name
from explorer.core.algorithms import DEFAULT_ALGORITHM
from explorer.core.text.labels import plural
from explorer.core.trace import Leader, Step, Trace
from explorer.state.session import Session
from explorer.ui.widgets.panels.tabs import Tab, TabbedCard
from explorer.ui.widgets.tiles.tile import tile_of
from explorer.ui.workspaces.train.charts.ranked_bars import TIED, WINNER, RankedBar, RankedBars
from explorer.ui.workspaces.train.merging.plots_page import PLOT_TABS, PlotsPage
from explorer.ui.workspaces.train.words.pose import pose_of


def _listed(step: Step) -> list[Leader]:
    """The leaders, and BPE's choice even if it is not among them."""
    if step.contest is None or step.contest.most_frequent in step.leaders:
        return list(step.leaders)
    return [*step.leaders, step.contest.most_frequent]


def counted_bars(trace: Trace, merge: int) -> list[RankedBar]:
    """The leaders of a merge, each starting from where the merge before left it."""
    step, criterion = trace.step(merge), criterion_of(trace)
    if merge > 1:
        previous = trace.step(merge - 1)
        starts = {
            (pair.left, pair.right): (float(pair.score), rank)
            for rank, pair in enumerate(_listed(previous))
        }
    else:
        previous = None
        starts = {pair: (0, rank) for rank, pair in enumerate(_first_pairs(trace))}
    bars, best = [], step.chosen.score
    for leader in _listed(step):
        pair, score = (leader.left, leader.right), leader.score
        is_new = previous is not None and previous.piece in pair
        # An older pair that was not among the leaders rises from below them.
        value, rank = starts.get(pair, (0, None) if is_new else (float(score), len(starts)))
        won = pair == (step.left, step.right)
        verdict = WINNER if won else TIED if score == best else ""
        tiles = tile_of(trace.model, leader.left), tile_of(trace.model, leader.right)
        rival = step.contest and leader == step.contest.most_frequent
        mark = DEFAULT_ALGORITHM.title if rival else ""
        bars.append(
            RankedBar(
                pair, tiles, float(score), verdict, value, rank, criterion.captions(leader), mark
            )
        )
    return bars


def uncounted_bars(trace: Trace) -> list[RankedBar]:
    return [
        RankedBar(
            (left, right),
            (tile_of(trace.model, left), tile_of(trace.model, right)),
            0,
            start_rank=rank,
        )
        for rank, (left, right) in enumerate(_first_pairs(trace))
    ]


def _first_pairs(trace: Trace) -> list[tuple[int, int]]:
    """The leaders of the first merge, in an order that does not give the winner away."""
    return sorted((p.left, p.right) for p in _listed(trace.step(1))) if len(trace) else []


class PairCard(TabbedCard):
    def __init__(self, session: Session) -> None:
        super().__init__(
            {"pair-counts": Tab("Pair counts"), "plots": Tab("Plots", "The whole run")}
        )
        self.setAccessibleName("Pair counts and plots")
        self.plots: PlotsPage | None = None
        """Built when it is first shown."""
        self._session = session
        self.chart = RankedBars()
        self.chart.hovered.connect(session.document.set_hovered_pair)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.chart)
        self.body.addWidget(self._pages, 1)
        self.tabs.currentChanged.connect(self._show_page)
        session.training.replaced.connect(self._refresh)
        session.training.advanced.connect(self._on_advanced)
        session.playhead.moved.connect(self._refresh)
        session.playhead.ticked.connect(self._pose)
        self._refresh()

    @property
    def view(self) -> str:
        plots = self.plots if self.tabs.current == "plots" else None
        return plots.tabs.current if plots and plots.tabs.currentIndex() else self.tabs.current

    def views(self) -> list[str]:
        return [*self.tabs.ids, *PLOT_TABS]

    def show_view(self, view: str) -> None:
        self.tabs.choose("plots" if view in PLOT_TABS else view)
        if self.plots is not None:
            self.plots.tabs.choose(view if view in PLOT_TABS else self.plots.tabs.ids[0])

    def withhold_plots(self, withheld: bool) -> None:
        """The plots show the counts of merges that are still to be predicted."""
        if withheld:
            self.tabs.setCurrentIndex(0)
        if self.tabs.isTabVisible(1) == withheld:
            self.tabs.setTabVisible(1, not withheld)

    def _show_page(self, index: int) -> None:
        if self.plots is None:
            self.plots = PlotsPage(self._session)
            self.plots.reading_changed.connect(self.set_note)
            self._pages.addWidget(self.plots)
        self._pages.setCurrentIndex(index)
        self._refresh()

    def _on_advanced(self) -> None:
        if not self._session.playhead.merge and not self.chart.placed:
            self._refresh()

    def _refresh(self) -> None:
        if self.tabs.currentIndex():
            return
        trace, playhead = self._session.trace, self._session.playhead
        criterion = criterion_of(trace)
        self.tabs.setTabText(0, f"Pair {criterion.noun}s")
        self.tabs.setTabToolTip(0, f"{criterion.best} at this merge")
        self.chart.setAccessibleName(criterion.best)
        if playhead.merge:
            step = trace.step(playhead.merge)
            self.chart.set_bars(counted_bars(trace, playhead.merge), criterion.moving)
            when = " before this merge" if playhead.step == playhead.merge else ""
            self.set_note(plural(step.pairs, "pair") + when)
            described = ", ".join(
                f"{pair_name(trace, p.left, p.right)}: {criterion.captions(p)[0]}"
                for p in _listed(step)
            )
        else:
            empty = "Counting pairs…" if trace.stop is None else "No merge was learned."
            self.chart.set_bars(uncounted_bars(trace), lambda _: "?", empty)
            described = "not counted yet" if len(trace) else ""
            self.set_note(described)
        self.chart.setAccessibleDescription(described)
        self._pose()

    def _pose(self) -> None:
        if not self.tabs.currentIndex():
            pose = pose_of(self._session.playhead)
            self.chart.set_pose(pose.count, pose.choose)
