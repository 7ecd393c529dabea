"""The price of a text, how much of each language fits a window, and where the cut falls."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.analysis.compare.amounts import Price, read_price, read_window
from explorer.analysis.compare.cost import (
    SENDS,
    bytes_fitting,
    cost_table,
    language_finding,
    megabyte_tokens,
    own_finding,
    per_byte_finding,
    share,
    where_cut,
    with_per_byte,
)
from explorer.analysis.compare.languages import Count, unknown_warning
from explorer.core.errors import ExplorerError
from explorer.core.tokens import Encoding
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.storage.corpus.passages import built_in_passage
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, holder, row
from explorer.ui.widgets.panels.panes import Panes
from explorer.ui.widgets.plots.grouped_bars import GroupedBars, Series
from explorer.ui.widgets.text import PlainLabel, plain_tooltip
from explorer.ui.workspaces.compare.cost.cut_editors import CutEditor, OwnCutEditor
from explorer.ui.workspaces.compare.languages.charts import ChartRow
from explorer.ui.workspaces.compare.languages.passage_page import CountedTexts, PassagePage

# Neither is any real model's: the unit is made up, and the window is about one paragraph.
_FIRST_PRICE, _FIRST_WINDOW = "100 credits", "100"


class CostPage(PassagePage):
    """Its inputs are price, window, texts (passage, own), language and tokenizer."""

    def __init__(self, session: Session, comparison: Comparison) -> None:
        fit = GroupedBars("How much fits", "How much fits", legend=False)
        cost = GroupedBars("Cost", labels=False, legend=False)
        charts = ChartRow((fit, 1), (cost, 1))
        super().__init__(
            session, comparison, "Cost and context", {"passage": built_in_passage()}, charts
        )
        self.fit_chart, self.cost_chart = fit, cost
        self.price = self.add_control("price", "Price per million tokens", QLineEdit(_FIRST_PRICE))
        self.price.setPlaceholderText("Your price")
        self.price.setToolTip(plain_tooltip("Type your provider's price, in any currency"))
        self.window_size = self.add_control("window", "Window in tokens", QLineEdit(_FIRST_WINDOW))
        self.window_size.setToolTip(plain_tooltip("Such as 8192 or 128k"))
        self.controls.add(self.tokenizer)
        self.controls.add_gap()

        self.editor, self.viewer = OwnCutEditor(session), CutEditor()
        self.viewer.setReadOnly(True)
        self.viewer.setAccessibleName("Where the chosen language is cut off")
        self.own_cut = PlainLabel("", "muted", wrap=True)
        self.passage_cut = PlainLabel("", "muted", wrap=True)
        side = holder(
            column(
                row(PlainLabel("Your text", "heading"), (self.own_cut, 1)),
                (self.editor, 1),
                row(self.language, (self.passage_cut, 1)),
                (self.viewer, 1),
                gap=6,
            )
        )
        languages = QWidget()
        sources = row(self.texts, self.load_button, self.translations, None, gap=8)
        languages.setLayout(column(sources, (self.charts, 1), gap=6))
        panes = Panes("cost", Qt.Orientation.Horizontal, (side, 4), (languages, 5))
        self.set_picture(column((panes, 1), self.notes, gap=4))
        self.watch(session.document.text_changed)
        self._scale()
        theme().changed.connect(self._scale)

    def clear(self) -> None:
        super().clear()
        self.editor.cut_point = None
        self.editor.viewport().update()
        self.viewer.set_text("")
        self.own_cut.clear()
        self.passage_cut.clear()

    def show_counted(self, counted: CountedTexts, place: int) -> None:
        try:
            window = read_window(self.window_size.text())
        except ExplorerError as error:
            self.say_problem(str(error))
            return
        # The cut needs no price, so a bad one takes away only the costs.
        price, problem = None, ""
        try:
            price = read_price(self.price.text())
        except ExplorerError as error:
            problem = str(error)
        self.notes.setVisible(bool(self.notes.text()))
        self._draw(counted, window, price)
        self.mark_selection(counted, place)
        own, passage = self.session.document.text, counted.texts.texts[self.language.value()]
        _, title, tokenizer = counted.contenders[place]

        def measure() -> tuple[list[Encoding], Encoding]:
            encodings = [contender.tokenizer.encode(own) for contender in counted.contenders]
            return encodings, tokenizer.encode(passage)

        def show(measured: tuple[list[Encoding], Encoding]) -> None:
            encodings, of_passage = measured
            mine = encodings[place]
            warning = unknown_warning(len(mine.unknown_tokens) + len(of_passage.unknown_tokens))
            finding = per_byte_finding if counted.texts.per else language_finding
            detail = f"{finding(counted.counts, place, window)} {warning}".strip()
            self.say(own_finding(mine, title, window, price), problem or detail)
            if problem:
                self.detail.set_role("error")
            rows = [(name, [one.tokens for one in row]) for name, row in counted.counts.items()]
            rows.insert(0, ("Your text", list(map(len, encodings))))
            table = cost_table(rows, counted.titles, window, price)
            if counted.texts.per:
                table = with_per_byte(table, counted.counts, window, price)
            self.set_table(table)
            self.viewer.set_text(passage)
            self.viewer.clear_history()
            panes = (self.editor, self.own_cut, mine), (self.viewer, self.passage_cut, of_passage)
            for editor, label, encoding in panes:
                editor.show_cut(encoding, tokenizer, window)
                label.setText(where_cut(encoding, window) if encoding.text else "")
                # Never take the caret from someone who is typing.
                if not editor.hasFocus():
                    editor.scroll_to_cut()

        self.compute(measure, show)

    def _draw(self, counted: CountedTexts, window: int, price: Price | None) -> None:
        def series(figure: Callable[[Count], float | None]) -> list[Series]:
            return [
                Series(title, [figure(row[place]) for row in counted.counts.values()])
                for place, title in enumerate(counted.titles)
            ]

        def tokens(count: Count) -> int:
            return megabyte_tokens(count) if per_byte else count.tokens

        names, per_byte = list(counted.counts), counted.texts.per is not None
        self.fit_chart.set_title("Bytes that fit" if per_byte else "How much fits")
        if per_byte:
            fits = series(lambda count: bytes_fitting(count, window))
            self.fit_chart.show_bars(names, fits, "{:,.0f}".format)
        else:
            fits = series(lambda count: window / count.tokens if count.tokens else None)
            self.fit_chart.show_bars(names, fits, share, reference=1)
        if price is None:
            what = "Tokens in a million bytes" if per_byte else "Tokens (type a price for the cost)"
            self.cost_chart.set_title(what)
            self.cost_chart.show_bars(names, series(tokens))
            return
        unit = (price.before + price.after).strip()
        what, sends = ("a million bytes", 1) if per_byte else (f"{SENDS:,} requests", SENDS)
        self.cost_chart.set_title(f"Cost of {what}" + (f", in {unit}" if unit else ""))
        costs = series(lambda count: float(price.of(tokens(count) * sends)))
        self.cost_chart.show_bars(names, costs, lambda cost: price.written(cost, unit=False))

    def _scale(self) -> None:
        for field in (self.price, self.window_size):
            field.setFixedWidth(theme().px(110))
