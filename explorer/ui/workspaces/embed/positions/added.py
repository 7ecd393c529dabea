"""The two kinds that add a vector to each token: sinusoidal and learned."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.positions import frequencies, similarity_to, sinusoidal, wavelengths
from explorer.analysis.table import Table
from explorer.state.embedding import POSITION_NAMES, Embeddings
from explorer.ui.files.tokenizers.offer import DownloadOffer
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.workspaces.embed.heat_map import HeatMap, signed
from explorer.ui.workspaces.embed.positions.curves import Curve, CurvePlot
from explorer.ui.workspaces.embed.positions.kind import PositionKind

_LENGTH = 101
_WIDTHS = (16, 64, 128, 512)
_SMOOTH = 0.125
"""Waves are drawn between the positions too, or the fastest would look jagged."""
_FURTHEST = 1279
"""A quarter past GPT-2's end, so that the end can be seen and overstepped."""
_WAVY_DIMENSION = 724
"""Most of GPT-2's dimensions stay near zero; this one shows a learned wave."""


class _Added(PositionKind):
    """The table, one of its columns, and how alike its rows are."""

    def __init__(self, page: Page, title: str) -> None:
        super().__init__(page)
        self.map = HeatMap(title, "position")
        self.waves = CurvePlot("Single dimensions", "position")
        self.similarity = CurvePlot("Similarity by distance", "position")
        self.body = QWidget()
        plots = column((self.waves, 1), (self.similarity, 1), gap=4)
        pictures = row((self.map, 1), (plots, 1), gap=20)
        self.body.setLayout(column(self.controls, (pictures, 1), gap=8))
        self.whole = column((self.body, 1))
        self.setLayout(self.whole)


class Sinusoidal(_Added):
    title = "Sinusoidal"
    tooltip = "Fixed waves, as in the first transformer"
    footnote = (
        "Past the trained length: the formula gives a vector for any position, "
        "but the model has never met those vectors and tends to break down."
    )

    def __init__(self, page: Page) -> None:
        super().__init__(page, "One row for each position")
        self.position = self.add_number("position", "Position", (0, _LENGTH - 1), 30, slider=True)
        self.dimensions = self.add_control(
            "width", "Width", Choice("Width", {width: str(width) for width in _WIDTHS})
        )
        self.dimensions.set_value(64)
        self.pair = self.add_number("pair", "Pair of dimensions", (0, 31), 6)
        self.controls.addStretch(1)
        self.dimensions.chosen.connect(self._limit_pair)
        self.map.plot.picked.connect(self._pick)
        for plot in (self.waves, self.similarity):
            plot.picked.connect(self.position.setValue)

    def refresh(self) -> None:
        width, pair, position = self.dimensions.value(), self.pair.value(), self.position.value()
        table, last = sinusoidal(_LENGTH, width), _LENGTH - 1
        cosines, lengths = similarity_to(table, position), wavelengths(width)
        self.map.show_values(table, 1)
        self.map.plot.light_row(position)
        angles = np.arange(0, last + _SMOOTH, _SMOOTH) * frequencies(width)[pair]
        waves = [
            Curve(np.sin(angles), f"{2 * pair}: sine", "main", _SMOOTH),
            Curve(np.cos(angles), f"{2 * pair + 1}: cosine", "other", _SMOOTH),
        ]
        heading = f"Pair {pair} repeats every {lengths[pair]:,.1f} positions"
        self.waves.show_curves(heading, waves, last, position, levels=(-1, 1))
        heading = f"Similarity to position {position} (cosine)"
        self.similarity.show_curves(heading, [Curve(cosines)], last, position, levels=(0, 1))
        apart = similarity_to(table, 0)
        self.page.say(
            f"Each position is read off {width // 2} pairs of waves, which repeat every "
            f"{lengths[0]:.1f} to {lengths[-1]:,.0f} positions.",
            f"Similarity depends on distance alone: {signed(apart[1], 2)} at 1 apart, "
            f"{signed(apart[10], 2)} at 10 and {signed(apart[50], 2)} at 50, wherever you start.",
        )
        columns = ["Position", f"Cosine with position {position}"]
        columns += [f"Dimension {dimension}" for dimension in range(width)]
        rows = [(at, float(cosines[at]), *values) for at, values in enumerate(table.tolist())]
        self.page.set_table(Table(columns, rows))

    def _limit_pair(self) -> None:
        self.pair.setMaximum(self.dimensions.value() // 2 - 1)

    def _pick(self, position: int, dimension: int) -> None:
        self.position.setValue(position)
        self.pair.setValue(dimension // 2)


class Learned(_Added):
    title = "Learned"
    tooltip = "GPT-2's trained table of positions"
    footnote = (
        "Past the trained length: there is no row to look up. "
        "A longer text must be cut, or the table extended and trained again."
    )

    def __init__(self, page: Page, embeddings: Embeddings) -> None:
        super().__init__(page, "GPT-2's position table")
        self._embeddings = embeddings
        self.position = self.add_number("row", "Position", (0, _FURTHEST), 300, slider=True)
        self.dimension = self.add_number("dimension", "Dimension", (0, 767), _WAVY_DIMENSION)
        self.controls.addStretch(1)
        self.offer = DownloadOffer(page.session, POSITION_NAMES)
        self.offer.label.setWordWrap(False)
        self.absent = QWidget()
        reason = PlainLabel("These vectors come from training: no formula gives them.", "heading")
        reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.absent.setLayout(column(None, reason, row(None, self.offer, None), None))
        self.whole.addWidget(self.absent, 1)
        self.absent.hide()
        self.map.plot.picked.connect(self._pick)
        for plot in (self.waves, self.similarity):
            plot.picked.connect(self.position.setValue)

    def refresh(self) -> None:
        table = self._embeddings.learned_positions()
        self.body.setVisible(table is not None)
        self.absent.setVisible(table is None)
        if table is None:
            self._explain_absence()
            return
        position = self.position.value()
        self.dimension.setMaximum(table.shape[1] - 1)
        self.page.compute(
            lambda: similarity_to(table, position) if position < len(table) else np.zeros(0),
            lambda cosines: self._show(table, position, cosines),
        )

    def _explain_absence(self) -> None:
        self.page.set_table(Table((), ()))
        if self.offer.missing:
            self.page.say(
                "GPT-2 learned one vector for each position. Download its table to see them.",
                "The other kinds are computed, and need no download.",
            )
        elif self._embeddings.damaged.intersection(POSITION_NAMES):
            self.page.say_problem(
                "GPT-2's position table is damaged: choose it in the list of tables to mend it."
            )
        else:
            self.page.say("Reading GPT-2's position table…")

    def _show(
        self, table: NDArray[np.float32], position: int, cosines: NDArray[np.float64]
    ) -> None:
        (length, width), dimension = table.shape, self.dimension.value()
        if self.map.plot.values is not table:
            self.map.show_values(table)
        self.map.plot.light_row(position)
        void, values = f"No rows\nfrom {length:,}", table[:, dimension]
        heading = f"Dimension {dimension}, as training left it"
        self.waves.show_curves(heading, [Curve(values)], _FURTHEST, position, void=void)
        if position < length:
            heading = f"Similarity to position {position:,} (cosine)"
            near = position - 1 if position else 1
            far = int(cosines.argmin())
            self.page.say(
                f"GPT-2 learned {length:,} position vectors of {width} numbers each, "
                f"and the table ends at position {length - 1:,}.",
                f"Position {position:,} has cosine {signed(cosines[near])} with its neighbour "
                f"{near:,}, and is least like {far:,} ({signed(cosines[far])}).",
            )
        else:
            heading = f"Position {position:,} has no vector to compare"
            self.page.say(
                f"GPT-2 has no vector for position {position:,}: its table has {length:,} rows.",
                f"Positions count from 0, so the last is {length - 1:,}. "
                f"It cannot read more than {length:,} tokens at once.",
            )
        curves = [Curve(cosines)] if len(cosines) else []
        self.similarity.show_curves(heading, curves, _FURTHEST, position, levels=(-1, 1), void=void)
        columns = "Position", f"Dimension {dimension}", f"Cosine with position {position}"
        alike = cosines.tolist() or [None] * length
        rows = list(zip(range(length), values.tolist(), alike, strict=True))
        self.page.set_table(Table(columns, rows))

    def _pick(self, position: int, dimension: int) -> None:
        self.position.setValue(position)
        self.dimension.setValue(dimension)
