"""Tokens for the same content in each language, split into bytes and tokens per byte."""

from PySide6.QtCore import Qt

from explorer.analysis.compare.languages import (
    Baseline,
    Per,
    all_factors,
    cause,
    finding,
    language_table,
    times,
)
from explorer.core.text.labels import plural
from explorer.core.tokens import Encoding
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.storage.corpus.passages import ENGLISH, built_in_passage, built_in_samples
from explorer.ui.text.token_editor import TokenEditor
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column, holder, row
from explorer.ui.widgets.panels.panes import Panes
from explorer.ui.widgets.plots.grouped_bars import GroupedBars, Series
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.workspaces.compare.languages.charts import ChartRow
from explorer.ui.workspaces.compare.languages.passage_page import (
    CountedTexts,
    PassagePage,
    list_names,
)

_TITLES_PER = {
    Per.CHARACTER: ("Tokens per character", "= Bytes per character", "× Tokens per byte"),
    Per.BYTE: ("Tokens per byte", "= Characters per byte", "× Tokens per character"),
}


class LanguagesPage(PassagePage):
    """Its inputs are texts (passage, samples, own), baseline, language and tokenizer."""

    def __init__(self, session: Session, comparison: Comparison) -> None:
        tokens = GroupedBars("Tokens", legend=False)
        size = GroupedBars("Bytes", labels=False, legend=False, plain=True)
        density = GroupedBars("Tokens per byte", labels=False, legend=False)
        super().__init__(
            session,
            comparison,
            "Languages",
            {"passage": built_in_passage(), "samples": built_in_samples()},
            ChartRow((tokens, 10), (size, 5), (density, 5)),
        )
        self.token_chart, self.byte_chart, self.density_chart = tokens, size, density
        self.controls.add(self.texts)
        self.baseline: Choice[str] = self.add_control("baseline", "Relative to", Choice("", {}))
        self.controls.add(self.load_button)
        self.controls.add(self.translations)
        self.controls.add(self.notes, stretch=1)
        self.viewer = TokenEditor()
        self.viewer.setReadOnly(True)
        self.viewer.setAccessibleName("The tokens of the chosen text")
        self.caption = PlainLabel("", "muted", wrap=True)
        side = holder(
            column(
                row(self.language, self.tokenizer, None, gap=6), self.caption, self.viewer, gap=6
            )
        )
        panes = Panes("languages", Qt.Orientation.Horizontal, (self.charts, 2), (side, 1))
        self.set_picture(row(panes))
        self.texts.chosen.connect(self._list_baselines)
        self.own.judged.connect(self._list_baselines)
        self._list_baselines()

    def clear(self) -> None:
        super().clear()
        self.viewer.set_text("")
        self.caption.clear()

    def show_counted(self, counted: CountedTexts, place: int) -> None:
        baseline = counted.texts.per or self.baseline.value()
        name, (_, title, tokenizer) = self.language.value(), counted.contenders[place]
        counts, text = counted.counts, counted.texts.texts[name]
        self.say(finding(counts, place, title, baseline), cause(counts, name, place, baseline))
        self.set_table(language_table(counts, counted.titles, baseline))
        self._draw(counted, baseline)
        self.mark_selection(counted, place)
        count = counts[name][place]
        sizes = (count.tokens, "token"), (count.characters, "character"), (count.bytes, "byte")
        figures = [plural(*size) for size in sizes]
        if count.words:
            figures.append(f"{count.tokens / count.words:.1f} tokens a word")
        self.caption.setText(" · ".join(figure.replace(" ", "\u00a0") for figure in figures))

        def show(encoding: Encoding) -> None:
            self.viewer.set_text(text)
            self.viewer.clear_history()
            self.viewer.show_tokens(encoding, tokenizer)

        self.compute(lambda: tokenizer.encode(text), show)

    def _draw(self, counted: CountedTexts, baseline: Baseline) -> None:
        split = all_factors(counted.counts, baseline)
        places = list(enumerate(counted.titles))
        series = (
            [Series(title, [one[at].tokens for one in split.values()]) for at, title in places],
            [Series("Bytes", [one[0].bytes for one in split.values()])],
            [
                Series(title, [one[at].tokens_per_byte for one in split.values()])
                for at, title in places
            ],
        )
        relative = (f"Tokens, relative to {baseline}", "= Bytes", "× Tokens per byte")
        charts = self.token_chart, self.byte_chart, self.density_chart
        for index, chart in enumerate(charts):
            if isinstance(baseline, Per):
                chart.set_title(_TITLES_PER[baseline][index])
                chart.show_bars(list(split), series[index], "{:.2f}".format)
            else:
                chart.set_title(relative[index])
                chart.show_bars(list(split), series[index], times, reference=1)

    def _list_baselines(self) -> None:
        per = self.text_set.per
        if per is None:
            list_names(self.baseline, self.text_set, ENGLISH, 0)
        else:
            self.baseline.set_options({"": f"One {per.value}"})
        self.baseline.setEnabled(per is None)
