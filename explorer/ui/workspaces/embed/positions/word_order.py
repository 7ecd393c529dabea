"""Why positions are needed: two sentences that are the same bag of vectors without them."""

from typing import ClassVar

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLineEdit

from explorer.analysis.embed.tables import EmbeddingTable
from explorer.analysis.embed.word_order import Bag, order_finding, order_table, waves_to_match
from explorer.analysis.table import Table
from explorer.core.errors import ExplorerError
from explorer.state.embedding import Embeddings
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.tiles.sentence import SentenceLabel
from explorer.ui.workspaces.embed.positions.bags import DIMENSIONS_DRAWN, Bags
from explorer.ui.workspaces.embed.positions.kind import PositionKind

# The words that trade places are both in lower case and both follow a space.
_SENTENCES = "The dog bit the man", "The man bit the dog"
MAX_TOKENS = 32


class WordOrder(PositionKind):
    title = "Word order"
    tooltip = "Why a model needs positions"
    footnote = (
        "Sinusoidal and learned positions are added to the vectors like this. "
        "RoPE and ALiBi leave them alone, and act inside attention."
    )
    charts: ClassVar = {"vectors": "The vectors", "sums": "The vectors and their sums"}

    def __init__(self, page: Page, chart: Choice[str], embeddings: Embeddings) -> None:
        super().__init__(page, chart)
        self._embeddings = embeddings
        self.first = self.add_control("first", "Above", QLineEdit(_SENTENCES[0]), 1)
        self.second = self.add_control("second", "Below", QLineEdit(_SENTENCES[1]), 1)
        self.placed = self.add_control("positions", "", QCheckBox("Add positions"))
        self.bags, self.key = Bags(), SentenceLabel("", "muted")
        self.setLayout(column((self.bags, 1), self.key, gap=8))

    def refresh(self) -> None:
        table, placed = self._embeddings.table, self.placed.isChecked()
        texts = self.first.text(), self.second.text()
        if table is None:
            self._clear()
            self.page.say("Reading the table…")
            self.page.set_table(Table((), ()))
            return

        def look_up() -> list[Bag] | str:
            try:
                bags = [_bag(table, text) for text in texts]
            except ExplorerError as error:
                return str(error)
            if not placed:
                return bags
            own = table.positions
            positions = waves_to_match(bags[0], MAX_TOKENS) if own is None else own
            return [bag.placed(positions) for bag in bags]

        self.page.compute(look_up, lambda bags: self._show(table, bags, placed))

    def _show(self, table: EmbeddingTable, bags: list[Bag] | str, placed: bool) -> None:
        if isinstance(bags, str):
            self._clear()
            self.page.say_problem(bags)
            return
        self.bags.show_bags(*bags, placed=placed, sums=self.chart.value() == "sums")
        drawn = min(DIMENSIONS_DRAWN, table.width)
        notes = [
            f"A strip shows the first {drawn} of {table.width:,} numbers.",
            "A line joins two vectors that are equal in all of them.",
        ]
        if not table.trained:
            notes.append("The table is untrained.")
        if placed and table.positions is None:
            notes.append("The positions are sinusoidal, scaled to the size of the rows.")
        self.key.setText(" ".join(notes))
        self.page.say(*order_finding(*bags, placed=placed))
        self.page.set_table(order_table(*bags))

    def _clear(self) -> None:
        self.bags.clear()
        self.key.clear()


def _bag(table: EmbeddingTable, text: str) -> Bag:
    encoding = table.tokenizer.encode(text)
    most = MAX_TOKENS if table.positions is None else min(MAX_TOKENS, len(table.positions))
    if not len(encoding):
        raise ExplorerError("A sentence has no tokens: type a few words in both boxes.")
    if len(encoding) > most:
        raise ExplorerError(
            f"A sentence has {len(encoding):,} tokens, and {most} can be shown: shorten it."
        )
    if len(encoding.unknown_tokens):
        raise ExplorerError(
            "This tokenizer does not know some of these characters, and would give them all one "
            "vector: type other words, or choose another table."
        )
    ids = encoding.id_array.tolist()
    return Bag(ids, list(map(encoding.label, ids)), table.rows(ids).astype(np.float64))
