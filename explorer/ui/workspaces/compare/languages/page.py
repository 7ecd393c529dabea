"""The tokens that the same content takes in each language, as one dot plot."""

from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.languages import (
    DIFFERENT,
    Baseline,
    Per,
    all_factors,
    finding,
    language_table,
    times,
    unknown_texts,
)
from explorer.core.text.labels import shortened
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.storage.corpus.passages import ENGLISH, built_in_passage, built_in_samples
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.widgets.plots.dots import DotPlot, DotSeries
from explorer.ui.workspaces.compare.languages.passage_page import (
    CountedTexts,
    PassagePage,
    listed_names,
)
from explorer.ui.workspaces.compare.page import in_turn


class LanguagesPage(PassagePage):
    """Its inputs are texts (passage, samples, own), baseline, language and tokenizer."""

    def __init__(self, session: Session, comparison: Comparison) -> None:
        chart = DotPlot("Tokens in each language")
        built_in = {"passage": built_in_passage(), "samples": built_in_samples()}
        super().__init__(session, comparison, "Languages", built_in, chart)
        self.chart = chart
        self._keys: list[str] = []
        self.controls.add(self.texts)
        self.baseline: Choice[str] = self.add_control("baseline", "Relative to", Choice("", {}))
        self.controls.add(self.tokenizer, "Sorted by")
        self.controls.add_gap()
        self.controls.add(self.translations)
        self.controls.add(self.load_button)
        self.set_picture(column(self.both))
        self.texts.chosen.connect(self._list_baselines)
        self.own.judged.connect(self._list_baselines)
        chart.series_picked.connect(self._lead_with)
        self._list_baselines()

    def measure(self, contenders: list[Contender]) -> None:
        baseline = self.text_set.per or self.baseline.value()
        if contenders:
            self.count(contenders, lambda counted: self._show(counted, baseline))
        else:
            self.say_none_ready()

    def _show(self, counted: CountedTexts, baseline: Baseline) -> None:
        _, contenders, counts, place, chosen, _ = counted
        headline, detail = finding(counts, contenders, place, baseline, chosen)
        invitation = f"Click a {'row' if isinstance(baseline, Per) else 'language'}"
        self.say(
            headline,
            in_turn(
                DIFFERENT if baseline is Per.BYTE else "",
                detail,
                unknown_texts(counts, contenders),
                "" if chosen else f"{invitation} to see its tokens, and why.",
            ),
        )
        self.set_table(language_table(counts, counted.titles, baseline))
        self.show_cause(counted, baseline if isinstance(baseline, str) else "")
        self.show_source(counted)
        self._draw(counted, baseline)

    def _draw(self, counted: CountedTexts, baseline: Baseline) -> None:
        split = all_factors(counted.counts, baseline)
        self._keys = [contender.key for contender in counted.contenders]
        series = [
            DotSeries(
                contender.title,
                self.comparison.number(contender.key),
                [row[place].tokens for row in split.values()],
                [not row[place].known for row in counted.counts.values()],
            )
            for place, contender in enumerate(counted.contenders)
        ]
        if isinstance(baseline, Per):
            self.chart.set_series(series, counted.place, "{:.2f}".format)
            axis = f"Tokens per {baseline.value}"
        else:
            self.chart.set_series(series, counted.place, times, f"as {shortened(baseline, 16)}")
            axis = f"Tokens, relative to {baseline}"
        axis += ". Each line of the grid is twice the one before."
        self.chart.show_rows(list(split), axis, counted.chosen)

    def _lead_with(self, place: int) -> None:
        if self._keys[place] in self.tokenizer.values():
            set_value(self.tokenizer, self._keys[place])

    def _list_baselines(self) -> None:
        texts = self.text_set
        if texts.per is None:
            self.baseline.set_options(listed_names(texts))
            self.baseline.set_value(ENGLISH if ENGLISH in texts.texts else next(iter(texts.texts)))
        else:
            self.baseline.set_options({"": f"One {texts.per.value}"})
        self.baseline.setVisible(texts.per is None)
