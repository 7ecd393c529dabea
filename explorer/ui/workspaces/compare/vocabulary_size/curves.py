"""The four things that change with the size of a vocabulary, and what to say of each."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.vocabulary_size import RARE_BELOW, Curves, Usage, roughly
from explorer.analysis.table import Table
from explorer.core.text.labels import plural
from explorer.ui.widgets.panels.tabs import Tab

CURVES = {
    "length": Tab("Length", "How many tokens a text takes"),
    "table": Tab("Table size", "How many numbers the model's embedding table holds"),
    "rare": Tab("Rare pieces", "How many pieces are seldom seen in training"),
    "work": Tab("Work", "How much arithmetic the model does to read a text"),
}
AXES = {
    "length": "Tokens in the text",
    "table": "Parameters in the table",
    "rare": "Rare pieces, in percent",
    "work": "Multiplications",
}


class Sizing(NamedTuple):
    """A tokenizer's curves, for a model of some shape that reads one text."""

    contender: Contender
    curves: Curves
    usage: Usage | None
    """None if the tokenizer does not know the text, or the text is not there."""
    layers: int
    width: int

    def values(self, curve: str) -> Sequence[float] | None:
        """None where the data cannot support the curve."""
        curves = self.curves
        if curve == "table":
            return [size * self.width for size in curves.sizes]
        if curve == "rare":
            return curves.training and [100 * part for part in curves.rare_shares(curves.training)]
        if self.usage is None:
            return None
        if curve == "work":
            return curves.work(self.layers, self.width, self.usage)
        return self.usage.tokens

    def cheapest(self) -> int:
        return self.curves.cheapest(self.curves.work(self.layers, self.width, self.usage))

    def table(self) -> Table:
        curves = self.curves
        columns = {
            "Step": curves.steps,
            "Pieces": curves.sizes,
            "Tokens": self.values("length"),
            "Training tokens": curves.training and curves.training.tokens,
            "Multiplications": self.values("work"),
            "Embedding parameters": self.values("table"),
            "Rare pieces (%)": self.values("rare"),
        }
        kept = {title: values for title, values in columns.items() if values}
        return Table(list(kept), list(zip(*kept.values(), strict=True)))

    def finding(self, curve: str, at: int) -> tuple[str, str]:
        """With the marker on the point `at`. The curve has values."""
        sizes, values = self.curves.sizes, self.values(curve) or ()
        size, name = plural(sizes[at], "piece"), self.contender.name
        # Rounded down, so that a share just short of all does not read as 100.
        value = int(values[at])
        if curve == "table":
            return (
                f"With {size}, the model's table holds {plural(value, 'parameter')}.",
                f"Every piece adds a row of {self.width:,} numbers, whether it is used or not.",
            )
        if curve == "rare":
            return (
                f"With {size}, {value}% of them are rare in the text that {name} learned from.",
                f"A rare piece is seen fewer than {RARE_BELOW} times, too seldom to learn much of.",
            )
        if curve == "work":
            more = values[at] / values[self.cheapest()] - 1
            return self._of_work(), (
                f"The dot marks the least work. At the marker, with {size}, it is {more:.0%} more."
            )
        headline = f"With {size}, {name} cuts this text into {plural(value, 'token')}."
        if len(sizes) == 1:
            return headline, "It has no steps to go back through, so it has one size only."
        wanted = sizes[at] / 10 if sizes[at] > 2 * min(sizes) else max(sizes)
        other = min(range(len(sizes)), key=lambda place: abs(sizes[place] - wanted))
        return headline, (
            f"With {sizes[other]:,} it would take {int(values[other]):,}. "
            "Drag the marker to try other sizes."
        )

    def _of_work(self) -> str:
        sizes = self.curves.sizes
        best = sizes[self.cheapest()]
        model = f"{plural(self.layers, 'layer')} of width {self.width:,}"
        if len(sizes) == 1:
            return f"{self.contender.subject} has no steps, so it has one size: {best:,} pieces."
        if best == max(sizes):
            return f"For {model}, more pieces still pay where the curve ends, at {best:,}."
        if best == min(sizes):
            return f"For {model}, this text is cheapest where the curve starts, at {best:,} pieces."
        return f"For {model}, a larger vocabulary stops paying at about {roughly(best):,} pieces."
