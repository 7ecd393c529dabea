"""What a text costs and how much of it fits: in each language, or one's own."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QLineEdit

from explorer.analysis.compare.amounts import read_price, read_window
from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.cost import (
    SENDS,
    Order,
    cost_table,
    language_finding,
    megabyte_tokens,
    own_finding,
    per_byte_finding,
)
from explorer.analysis.compare.languages import Count, count_text
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import plural
from explorer.core.tokens import Encoding
from explorer.learning.lessons.scene import Value
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.storage.corpus.held_out import held_out_sample
from explorer.storage.corpus.passages import ENGLISH, built_in_passage
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.workspaces.compare.cost.bars import WindowBars
from explorer.ui.workspaces.compare.cut_editor import CutEditor
from explorer.ui.workspaces.compare.languages.passage_page import OWN, CountedTexts, PassagePage
from explorer.ui.workspaces.compare.page import in_turn
from explorer.ui.workspaces.compare.tokenizers.examples import is_a_sample

# Both are of a usual order, and neither is quoted from any provider.
_FIRST_PRICE, _FIRST_WINDOW = "$2.50", "8,192"
_COPIES = {"paragraph": 1, "page": 5, "report": 40, "book": 1_000}
_MODES = {
    "languages": Tab("Languages", "The same content in each language"),
    "text": Tab("Your text", "What your own text costs, and where it is cut off"),
}
_TEXT_SIZE = 17


class CostPage(PassagePage):
    """Its inputs are mode, price, window, length, texts (passage, own), language and tokenizer.

    An essay stands in for the window's text while that is a preset's sample.
    """

    def __init__(self, session: Session, comparison: Comparison) -> None:
        chart, built_in = WindowBars(), {"passage": built_in_passage()}
        super().__init__(session, comparison, "Cost and context", built_in, chart)
        self.chart = chart
        self.mode = self.add_control("mode", "", Tabs(_MODES))
        self.mode.setAccessibleName("What to price")
        self.price = self.add_control("price", "Price per million tokens", QLineEdit(_FIRST_PRICE))
        self.price.setPlaceholderText("Your price")
        self.price.setToolTip(plain_tooltip("Type your provider's price, in any currency"))
        self.window_size = self.add_control("window", "Window", QLineEdit(_FIRST_WINDOW))
        self.window_size.setToolTip(plain_tooltip("In tokens, such as 8192 or 128k"))
        self.controls.add(self.tokenizer)
        lengths = Choice("Length", {noun: f"A {noun}" for noun in _COPIES})
        lengths.set_value("report")
        self.length = self.add_control("length", "", lengths)
        self.controls.add_gap()
        for control in (self.texts, self.translations, self.load_button):
            self.controls.add(control)
        self.editor = CutEditor()
        self.editor.set_type_size(_TEXT_SIZE)
        self.editor.setAccessibleName("Your text")
        self.editor.setPlaceholderText("Type or paste any text")
        self.set_picture(column((self.both, 1), (self.editor, 1)))
        self._shared: str | None = None
        self._given = ""
        """The window's text when it was last looked at, and what the editor was given for it."""
        self.editor.text_changed.connect(self._share_text)
        self.editor.refused.connect(session.problem)
        self.watch(session.document.text_changed, theme().changed)
        self._arrange()

    def completed(self, controls: Mapping[str, Value]) -> Mapping[str, Value]:
        """A scene's figures were those of one paragraph before there were lengths."""
        older = "length" not in controls and not controls.keys().isdisjoint(("price", "window"))
        return {"length": "paragraph", **controls} if older else controls

    def clear(self) -> None:
        super().clear()
        self.editor.cut_point = None
        self.editor.viewport().update()

    def refresh(self) -> None:
        self._arrange()
        super().refresh()

    def measure(self, contenders: list[Contender]) -> None:
        if not contenders:
            self.say_none_ready()
            return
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
        noun = "text" if self.length.isHidden() else self.length.value()
        order = Order(noun, _COPIES.get(noun, 1), window, price)
        if self.mode.current == "text":
            self._measure_text(contenders, order, problem)
        else:
            self.count(contenders, partial(self._show_languages, order, problem))

    def _measure_text(self, contenders: list[Contender], order: Order, problem: str) -> None:
        text, lead = self.editor.text(), contenders[self.tokenizer.place_among(contenders)]

        def task() -> tuple[list[Count], Encoding]:
            counts = count_text(text, [contender.tokenizer for contender in contenders])
            return counts, lead.tokenizer.encode(text)

        def show(measured: tuple[list[Count], Encoding]) -> None:
            counts, encoding = measured
            self._say(*own_finding(encoding, lead, order.window, order.price), problem)
            titles = [contender.title for contender in contenders]
            self.set_table(cost_table({"Your text": counts}, titles, order, per_byte=False))
            own = text == self.session.document.text
            source = "" if own else "Text: a model-written sample. Paste your own over it."
            self.note.setText(in_turn(source, self._about_price()))
            self.editor.show_cut(encoding, lead.tokenizer, order.window)
            # Never take the caret from someone who is typing.
            if not self.editor.hasFocus():
                self.editor.scroll_to_cut()

        self.compute(task, show)

    def _show_languages(self, order: Order, problem: str, counted: CountedTexts) -> None:
        texts, contenders, counts, place, chosen, _ = counted
        lead, price, per_byte = contenders[place], order.price, texts.per is not None
        if per_byte:
            headline, detail = per_byte_finding(counts, place, lead, order.window)
            tokens = [megabyte_tokens(row[place]) for row in counts.values()]
            axis, sends, cost = "Tokens in a million bytes", 1, "their cost"
        else:
            headline, detail = language_finding(counts, place, lead, order, chosen)
            tokens = [order.tokens(row[place]) for row in counts.values()]
            axis, sends, cost = (
                f"Tokens in the {order.noun}",
                SENDS,
                f"what {SENDS:,} requests cost",
            )
        self._say(headline, in_turn(detail, "" if chosen else "Click one to see why."), problem)
        self.set_table(cost_table(counts, counted.titles, order, per_byte=per_byte))
        figures = [
            f"{size or 0:,}" if price is None else price.written(price.of((size or 0) * sends))
            for size in tokens
        ]
        self.chart.set_bars(tokens, figures, None if per_byte else order.window)
        self.chart.show_rows(list(counts), f"{axis}, and {cost}" if price else axis, chosen)
        baseline = ENGLISH if ENGLISH in counts else next(iter(counts))
        self.show_cause(counted, baseline, order.window if order.copies == 1 else None)
        length = ""
        if order.copies > 1:
            words = plural((counts[ENGLISH][place].words or 0) * order.copies, "word")
            length = f"The {order.noun} repeats it {order.copies:,} times, for {words} in English."
        self.show_source(counted, length, self._about_price())

    def _say(self, headline: str, detail: str, problem: str) -> None:
        self.say(headline, problem or detail)
        if problem:
            self.detail.set_role("error")

    def _about_price(self) -> str:
        return "The price is only an example." if self.price.text() == _FIRST_PRICE else ""

    def _arrange(self) -> None:
        languages, own = self.mode.current == "languages", self.texts.value() == OWN
        self.both.setVisible(languages)
        self.editor.setVisible(not languages)
        self.length.setVisible(languages and not own)
        self.texts.setVisible(languages and self.texts.count() > 1)
        self.translations.setVisible(languages and own and len(self.text_set.texts) > 1)
        self.load_button.setVisible(languages)
        for name, field in (("price", self.price), ("window", self.window_size)):
            field.setFixedWidth(theme().px(160 if name in (self.only or ()) else 96))
        text = self.session.document.text
        if not languages and text != self._shared:
            self._shared, self._given = text, held_out_sample() if is_a_sample(text) else text
            self.editor.set_text(self._given)

    def _share_text(self) -> None:
        if self.editor.text() != self._given:
            self._shared = self._given = self.editor.text()
            self.session.document.set_text(self._shared)
            self.invalidate()
