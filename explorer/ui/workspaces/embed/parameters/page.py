"""The token table's share, memory and tying, for published models and for typed numbers."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit

from explorer.analysis.embed.parameters import (
    BITS,
    ModelSize,
    memory,
    read_count,
    size_table,
    written_bytes,
    written_count,
    written_share,
)
from explorer.core.errors import ExplorerError
from explorer.state.embedding import Embeddings
from explorer.state.session import Session
from explorer.storage.catalog.model_sizes import published_sizes
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.control_row import ControlRow
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.text import make_button, plain_tooltip
from explorer.ui.widgets.workspace import Parts
from explorer.ui.workspaces.embed.parameters.bars import ModelBars, PartedBar
from explorer.ui.workspaces.embed.parameters.wording import size_finding, tying_caption

_OWN, _OWN_TITLE = "own", "Your numbers"
_CHARTS = {
    "share": Tab("Share", "How much of each model its token table is"),
    "memory": Tab("Memory", "The room that each token table takes"),
    "tying": Tab("Weight tying", "The model with one table, and with two"),
}
_PARTS = "Token table", "Everything else", "Output table"


class _CountField(QLineEdit):
    def __init__(self, widest: str) -> None:
        super().__init__()
        self._widest = widest

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._widest) + theme().px(24)
        return QSize(width, super().sizeHint().height())


class ParametersPage(Page):
    """Its inputs are chart (share, memory, tying), model (gpt2, gpt3, llama2-7b, llama3-70b, own),
    precision (float32, float16, int8, int4), vocabulary, width, total and tables (tied, untied).

    A published model fills in the last four; changing one of them makes the numbers the user's.
    """

    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__(session, "Parameters")
        self.published = published_sizes()
        titles = {name: model.title for name, model in self.published.items()}
        self.chart = self.add_control("chart", "", Tabs(_CHARTS))
        self.chart.setAccessibleName("What to show")
        self.controls.add_gap()
        self.model = self.add_control("model", "", Choice("Model", titles | {_OWN: _OWN_TITLE}))
        self.precision = self.add_control(
            "precision", "stored as", Choice("Precision", {name: name for name in BITS})
        )
        self.change_button = make_button("Change the numbers", "link")
        self.controls.add(self.change_button)
        self._numbers = ControlRow()
        self.vocabulary = self._add_field("vocabulary", "Vocabulary", "000,000")
        self.table_width = self._add_field("width", "Width", "00,000")
        self.total = self._add_field("total", "Whole model", "000,000,000,000")
        self.total.setToolTip(plain_tooltip("All its parameters, such as 124M or 7B"))
        counted = {"tied": "with one table, tied", "untied": "with two tables"}
        self.tables = self.register("tables", Choice("Tables in that total", counted))
        self._numbers.add(self.tables)
        self.body.insertWidget(self.body.indexOf(self.controls) + 1, self._numbers)
        self._numbers.hide()
        self.bars = ModelBars()
        self.set_picture(column(self.bars))

        self._own: tuple[str, ...] | None = None
        self._filling = self._unfolded = False
        self._fill()
        self.model.chosen.connect(self._fill)
        self.tables.chosen.connect(self._take_over)
        for field in self._fields():
            field.textChanged.connect(self._take_over)
        self.change_button.clicked.connect(self._unfold)
        self.bars.picked.connect(self._pick)

    def parts(self) -> Parts:
        return {**super().parts(), "controls": [self.controls, self._numbers]}

    def refresh(self) -> None:
        """A few multiplications: nothing here needs the background."""
        # On a stage, the step says which controls are seen.
        unfolded = self._unfolded or self.model.value() == _OWN or self.only is not None
        self._numbers.setVisible(unfolded)
        self.change_button.setVisible(not unfolded)
        models, problem = dict(self.published), ""
        if self._own is not None:
            try:
                models[_OWN] = _typed_model(*self._own)
            except ExplorerError as error:
                problem = str(error)
        listed, chosen = list(models.values()), models.get(self.model.value())
        self._draw(listed, chosen)
        self.note.setText(f"Source: {chosen.source}" if chosen and chosen.source else "")
        if chosen is None:
            self.say_problem(problem)
            return
        self.say(*size_finding(chosen, self.chart.current, self.precision.value()))
        self.set_table(size_table(listed, self.precision.value()))

    def _draw(self, models: list[ModelSize], chosen: ModelSize | None) -> None:
        precision, place = self.precision.value(), models.index(chosen) if chosen else None
        if self.chart.current == "share":
            bars = [
                PartedBar(
                    model.title,
                    f"{written_share(model.share)} of {written_count(model.total)} parameters",
                    (model.share, 1 - model.share),
                )
                for model in models
            ]
            axis = "share of the model's parameters", written_share
            self.bars.show_bars(bars, place, axis, _PARTS[:2])
        elif self.chart.current == "memory":
            sizes = ((model.title, memory(model.table, precision)) for model in models)
            bars = [PartedBar(title, written_bytes(size), (size,)) for title, size in sizes]
            self.bars.show_bars(bars, place, (f"the token table in {precision}", written_bytes))
        else:
            bars = [
                PartedBar(
                    *tying_caption(model, precision, tied=tied),
                    (model.table, model.rest, 0 if tied else model.table),
                )
                for model in filter(None, [chosen])
                for tied in (True, False)
            ]
            self.bars.show_bars(bars, None, ("parameters", written_count), _PARTS)

    def _add_field(self, name: str, label: str, widest: str) -> QLineEdit:
        field = self.register(name, _CountField(widest))
        self._numbers.add(field, label)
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

    def _unfold(self) -> None:
        self._unfolded = True
        self.refresh()
        self.vocabulary.setFocus()

    def _pick(self, place: int) -> None:
        if self.chart.current != "tying":
            self.model.setCurrentIndex(place)
            self.model.chosen.emit(self.model.value())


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
