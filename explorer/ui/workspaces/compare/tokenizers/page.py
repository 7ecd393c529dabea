"""The Tokenizers view: one text, cut by each tokenizer."""

from PySide6.QtWidgets import QCheckBox, QStackedWidget

from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.cuts import RULE_OF_THUMB, AlignedCuts, side_by_side
from explorer.analysis.compare.swapped_ids import Swap, swap_ids
from explorer.analysis.table import Table
from explorer.core.text.labels import plural
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.storage.corpus.presets import load_preset
from explorer.ui.text.editor import TrueTextEditor
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.controls.text_box import set_mono
from explorer.ui.widgets.layouts import column, holder
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.workspaces.compare.figure_table import FigureTable
from explorer.ui.workspaces.compare.marks import MarkCanvas
from explorer.ui.workspaces.compare.one_tokenizer import OneTokenizer, say_none_ready
from explorer.ui.workspaces.compare.tokenizers.examples import EXAMPLES, english_baselines
from explorer.ui.workspaces.compare.tokenizers.rows import AlignedRows
from explorer.ui.workspaces.compare.tokenizers.swap import swap_finding, swap_marks

YOURS = "yours"
_TEXT_SIZE = 15
_MODES = {
    "boundaries": Tab("Boundaries", "Where each tokenizer cuts the text"),
    "swap-ids": Tab("Swap ids", "Feed one tokenizer's ids to the others"),
}
_NO_TEXT = "There is no text to cut.", "Type or paste some, or choose an example."


class TokenizersPage(Page):
    """An example leaves the window's text alone until it is edited; then it takes its place."""

    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, "Tokenizers")
        self._comparison = comparison
        self.mode = self.add_control("mode", "", Tabs(_MODES))
        self.mode.setAccessibleName("What to show")
        source = OneTokenizer("The tokenizer whose ids are read", session.shelf, comparison)
        self.source = self.add_control("source", "", source)
        self.controls.add_gap()
        self.baselines = self.add_control("baselines", "", QCheckBox("Characters and words"))
        self.baselines.setChecked(True)
        self.baselines.setToolTip(
            plain_tooltip(
                "Add vocabularies of the characters and the words of the Everyday English preset. "
                "Those of your own corpus are in the menu of tokenizers."
            )
        )
        titles = {YOURS: "Your text"} | {name: one.title for name, one in EXAMPLES.items()}
        self.example = self.add_control("example", "", Choice("Text", titles))
        self.editor = self.register("text", TrueTextEditor())
        self.editor.setAccessibleName("The text to cut")
        self.editor.setPlaceholderText("Type or paste any text")
        self.rows, self.figures = AlignedRows(), FigureTable("Figures for each tokenizer")
        self.sheet = MarkCanvas("The same ids in each tokenizer", fits_width=False)
        boundaries = holder(column((self.rows, 1), self.figures, gap=4))
        self._pictures = QStackedWidget()
        self._pictures.addWidget(boundaries)
        self._pictures.addWidget(self.sheet)
        self.set_picture(column(self.editor, (self._pictures, 1), gap=4))

        self._text_stale = True
        if session.document.text == load_preset("classic").sample:
            self.example.set_value("sentence")
        self._show_text()
        self.editor.clear_history()
        self._scale()
        self.example.chosen.connect(self._show_text)
        self.editor.text_changed.connect(self._share_text)
        self.editor.refused.connect(session.problem)
        session.document.text_changed.connect(self._follow_document)
        theme().changed.connect(self._scale)
        self.watch(comparison.changed)

    def refresh(self) -> None:
        if self._text_stale:
            self._show_text()
        swapping = bool(self.mode.currentIndex())
        self.source.setVisible(swapping)
        self._pictures.setCurrentIndex(swapping)
        text, chosen = self.editor.text(), self._comparison.contenders()
        source, baselines = self.source.among(chosen), self.baselines.isChecked()

        def everyone() -> list[Contender]:
            keys = {contender.key for contender in chosen}
            plain = english_baselines() if baselines else ()
            return [*(one for one in plain if one.key not in keys), *chosen]

        if swapping and source:
            self.compute(lambda: swap_ids(source, everyone(), text), self._show_swap)
        elif not swapping and (chosen or baselines):
            self.compute(lambda: side_by_side(everyone(), text), self._show_rows)
        else:
            self.rows.show_rows(None)
            self.sheet.show_marks([])
            self.figures.show_table(Table((), ()))
            self.set_table(Table((), ()))
            say_none_ready(self, self._comparison)

    def _show_rows(self, shown: AlignedCuts) -> None:
        self.rows.show_rows(shown)
        self.figures.show_table(shown.figures)
        self.set_table(shown.figures)
        self.say(*_finding(shown))

    def _show_swap(self, swap: Swap) -> None:
        self.sheet.show_marks(swap_marks(swap) if swap.ids else [])
        self.set_table(swap.table())
        self.say(*(swap_finding(swap) if swap.ids else _NO_TEXT))

    def _wanted_text(self) -> str:
        name = self.example.value()
        return self.session.document.text if name == YOURS else EXAMPLES[name].text

    def _show_text(self) -> None:
        self._text_stale = False
        self.editor.set_text(self._wanted_text())

    def _share_text(self) -> None:
        if self.editor.text() != self._wanted_text():
            self.example.set_value(YOURS)
            self.session.document.set_text(self.editor.text())

    def _follow_document(self) -> None:
        self.example.set_value(YOURS)
        self._text_stale = True
        self.invalidate()

    def _scale(self) -> None:
        set_mono(self.editor, _TEXT_SIZE)
        self.editor.setFixedHeight(theme().px(62))


def _finding(shown: AlignedCuts) -> tuple[str, str]:
    text = shown.readings[0].encoding.text
    if not text:
        return _NO_TEXT
    # A tokenizer does not win by giving up on the text.
    complete = [one for one in shown.readings if not len(one.encoding.unknown_tokens)]
    ranked = sorted(complete or shown.readings, key=lambda reading: len(reading.encoding))
    least, most = ranked[0], max(shown.readings, key=lambda reading: len(reading.encoding))
    tokens, characters = plural(len(least.encoding), "token"), plural(len(text), "character")
    headline = f"{characters}: {tokens} with {least.contender.title}"
    if len(most.encoding) > len(least.encoding):
        headline += f", {len(most.encoding):,} with {most.contender.title}"
    elif len(shown.readings) > 1 and len({len(one.encoding) for one in shown.readings}) == 1:
        headline = f"{characters}: {tokens} with each of them"
    detail = f"At {RULE_OF_THUMB} characters a token it would be {len(text) / RULE_OF_THUMB:,.0f}."
    if len(shown.readings) > 1:
        shared = plural(int(shown.shared.sum()), "boundary", "boundaries")
        detail = (
            f"All agree on {shared} (blue lines) and differ on {int(shown.disputed.sum()):,} "
            f"(orange pins). {detail}"
        )
    return headline + ".", detail
