"""The token table's size, share and memory, for published models and for typed numbers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from explorer.analysis.embed.parameters import (
    BITS,
    ModelSize,
    memory,
    read_count,
    size_finding,
    size_table,
    written_bytes,
    written_share,
)
from explorer.core.errors import ExplorerError
from explorer.state.embedding import Embeddings
from explorer.state.session import Session
from explorer.storage.catalog.model_sizes import published_sizes
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.plots.grouped_bars import GroupedBars, Series
from explorer.ui.widgets.text import PlainLabel, plain_tooltip
from explorer.ui.workspaces.embed.parameters.strips import TyingStrips

_OWN, _OWN_TITLE = "own", "Your numbers"


class ParametersPage(Page):
    """Its inputs are model (gpt2, gpt3, llama2-7b, llama3-70b, own), precision (float32, float16,
    int8, int4), vocabulary, width, total and tables (tied, untied).

    A published model fills in the last four; changing one of them makes the numbers the user's.
    """

    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__(session, "Parameters")
        self.published = published_sizes()
        titles = {name: model.title for name, model in self.published.items()}
        self.model = self.add_control("model", "", Choice("Model", titles | {_OWN: _OWN_TITLE}))
        self.precision = self.add_control(
            "precision", "stored as", Choice("Precision", {name: name for name in BITS})
        )
        self._numbers = row(gap=8)
        self.vocabulary = self._add_field("vocabulary", "Vocabulary")
        self.table_width = self._add_field("width", "× width")
        self.total = self._add_field("total", "Whole model")
        self.total.setToolTip(plain_tooltip("All its parameters, such as 124M or 7B"))
        counted = {"tied": "with one table (tied)", "untied": "with two tables"}
        self.tables = self.register("tables", Choice("Tables in that total", counted))
        self._numbers.addWidget(self.tables)
        self._numbers.addStretch(1)
        self.body.insertLayout(self.body.indexOf(self.controls) + 1, self._numbers)

        self.strips = TyingStrips()
        self.shares = GroupedBars("Shares", "The token table's share of the model")
        self.memories = GroupedBars("Memory", "Its memory", labels=False)
        self.source = PlainLabel("", "muted", wrap=True)
        self.source.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        charts = row((self.shares, 3), (self.memories, 2))
        self.set_picture(column((self.strips, 3), (charts, 4), self.source, gap=14))
        self.picture.setContentsMargins(0, theme().px(6), 0, 0)

        self._own: tuple[str, ...] | None = None
        self._filling = False
        self._fill()
        self.model.chosen.connect(self._fill)
        self.tables.chosen.connect(self._take_over)
        for field in self._fields():
            field.textChanged.connect(self._take_over)
        for chart in (self.shares, self.memories):
            chart.room_for = 2
            chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            chart.picked.connect(self._pick)
        self._scale()
        theme().changed.connect(self._scale)

    def refresh(self) -> None:
        """A few multiplications: nothing here needs the background."""
        precision, models, problem = self.precision.value(), dict(self.published), ""
        if self._own is not None:
            try:
                models[_OWN] = _typed_model(*self._own)
            except ExplorerError as error:
                problem = str(error)
        listed = list(models.values())
        titles = [model.title for model in listed]
        self.shares.show_bars(titles, [Series("Share", [m.share for m in listed])], written_share)
        sizes = Series("Memory", [memory(model.table, precision) for model in listed])
        self.memories.set_title(f"Its memory in {precision}")
        self.memories.show_bars(titles, [sizes], written_bytes)
        chosen = models.get(self.model.value())
        self.strips.show_model(chosen, precision)
        self.source.setText(f"Source: {chosen.source}" if chosen and chosen.source else "")
        if chosen is None:
            self.say_problem(problem)
            return
        for chart in (self.shares, self.memories):
            chart.select(listed.index(chosen))
        self.say(*size_finding(chosen, precision))
        self.set_table(size_table(listed, precision))

    def _add_field(self, name: str, label: str) -> QLineEdit:
        field = self.register(name, QLineEdit())
        field.setAccessibleName(label.removeprefix("× "))
        self._numbers.addWidget(PlainLabel(label, "muted"))
        self._numbers.addWidget(field)
        return field

    def _fields(self) -> tuple[QLineEdit, ...]:
        return self.vocabulary, self.table_width, self.total

    def _typed(self) -> tuple[str, ...]:
        return *(field.text() for field in self._fields()), self.tables.value()

    def _fill(self) -> None:
        if model := self.published.get(self.model.value()):
            *numbers, tables = _as_typed(model)
        else:
            self._own = self._own or self._typed()
            *numbers, tables = self._own
        self._filling = True
        for field, number in zip(self._fields(), numbers, strict=True):
            field.setText(number)
        self.tables.set_value(tables)
        self._filling = False

    def _take_over(self) -> None:
        model = self.published.get(self.model.value())
        if not self._filling and (model is None or _as_typed(model) != self._typed()):
            self._own = self._typed()
            self.model.set_value(_OWN)

    def _pick(self, place: int) -> None:
        self.model.setCurrentIndex(place)
        self.model.chosen.emit(self.model.value())

    def _scale(self) -> None:
        for field, width in zip(self._fields(), (90, 80, 155), strict=True):
            field.setMinimumWidth(theme().px(width * 0.85))
            field.setMaximumWidth(theme().px(width))


def _as_typed(model: ModelSize) -> tuple[str, ...]:
    numbers = (f"{number:,}" for number in (model.vocabulary, model.width, model.total))
    return *numbers, "tied" if model.tied else "untied"


def _typed_model(vocabulary: str, width: str, total: str, tables: str) -> ModelSize:
    return ModelSize(
        _OWN_TITLE,
        read_count(vocabulary, "vocabulary size"),
        read_count(width, "width"),
        read_count(total, "size of the whole model"),
        tables == "tied",
    )
