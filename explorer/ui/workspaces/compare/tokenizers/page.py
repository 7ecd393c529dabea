"""The Tokenizers view: one text, cut by each tokenizer."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from explorer.analysis.compare.contender import TOO_LOW, Contender, knows, not_known
from explorer.analysis.compare.cuts import RULE_OF_THUMB, AlignedCuts, side_by_side
from explorer.analysis.compare.swapped_ids import Swap, swap_ids
from explorer.core.text.labels import listed, plural
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.ui.text.fitting import FittingEditor
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.workspaces.compare.columns import SHORT_TEXT, ByteColumns
from explorer.ui.workspaces.compare.marks import MarkCanvas
from explorer.ui.workspaces.compare.one_tokenizer import OneTokenizer
from explorer.ui.workspaces.compare.page import ComparePage, in_turn
from explorer.ui.workspaces.compare.tokenizers.examples import (
    EXAMPLES,
    english_baselines,
    is_a_sample,
)
from explorer.ui.workspaces.compare.tokenizers.rows import AlignedRows
from explorer.ui.workspaces.compare.tokenizers.swap import swap_finding, swap_marks

YOURS = "yours"
_TEXT_SIZE, _STAGED_SIZE, _MOST_LINES = 17, 24, 3
_MODES = {
    "boundaries": Tab("Boundaries", "Where each tokenizer cuts the text"),
    "swap-ids": Tab("Swap ids", "Feed one tokenizer's ids to the others"),
}
_NO_TEXT = "There is no text to cut.", "Type or paste some, or choose an example."


class TokenizersPage(ComparePage):
    """An example leaves the window's text alone until it is edited; then it takes its place."""

    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, comparison, "Tokenizers")
        self.mode = self.add_control("mode", "", Tabs(_MODES))
        self.mode.setAccessibleName("What to show")
        source = OneTokenizer("The tokenizer whose ids are read", session.shelf, comparison)
        self.source = self.add_control("source", "Ids of", source)
        self.source.hide()
        self.controls.add_gap()
        self.baselines = self.add_control("baselines", "", QCheckBox("Characters and words"))
        self.baselines.setChecked(len(comparison.keys()) < 2)
        self.baselines.setToolTip(
            plain_tooltip(
                "Add vocabularies of the characters and the words of the Everyday English preset. "
                "Those of your own corpus are in the menu of tokenizers."
            )
        )
        titles = {YOURS: "Your text"} | {name: one.title for name, one in EXAMPLES.items()}
        self.example = self.add_control("example", "", Choice("Text", titles))
        self.editor = self.register("text", FittingEditor())
        self.editor.fit_to_text(_MOST_LINES)
        self.editor.setAccessibleName("The text to cut")
        self.editor.setPlaceholderText("Type or paste any text")
        self.rows, self.sheet = AlignedRows(), MarkCanvas("The same ids in each tokenizer")
        self.set_picture(column(self.editor, (self.rows, 1), (self.sheet, 1), gap=8))
        self.sheet.hide()

        self._text_stale = True
        if is_a_sample(session.document.text):
            self.example.set_value("everyday" if self.baselines.isChecked() else "sentence")
        self._show_text()
        self.editor.clear_history()
        self.example.chosen.connect(self._show_text)
        self.editor.text_changed.connect(self._share_text)
        self.editor.refused.connect(session.problem)
        session.document.text_changed.connect(self._follow_document)

    def refresh(self) -> None:
        if self._text_stale:
            self._show_text()
        self.editor.set_type_size(_TEXT_SIZE if self.only is None else _STAGED_SIZE)
        self.source.setVisible(self.mode.current == "swap-ids")
        super().refresh()

    def measure(self, contenders: list[Contender]) -> None:
        text, baselines = self.editor.text(), self.baselines.isChecked()
        swapping = self.mode.current == "swap-ids"

        def everyone() -> list[Contender]:
            keys = {contender.key for contender in contenders}
            plain = english_baselines() if baselines else ()
            return [*(one for one in plain if one.key not in keys), *contenders]

        if swapping and contenders:
            source = contenders[self.source.place_among(contenders)]
            self.compute(lambda: swap_ids(source, everyone(), text), self._show_swap)
        elif not swapping and (contenders or baselines):
            self.compute(lambda: _lined_up(everyone(), text), self._show_rows)
        else:
            self.say_none_ready()

    def clear(self) -> None:
        self.rows.show_rows(None)
        self.sheet.show_marks(None)

    def _show_rows(self, lined_up: tuple[AlignedCuts, ByteColumns | None]) -> None:
        shown, columns = lined_up
        self.sheet.hide()
        self.rows.show()
        self.rows.show_rows(shown, columns)
        self.set_table(shown.figures)
        self.say(*_finding(shown))

    def _show_swap(self, swap: Swap) -> None:
        self.rows.hide()
        self.sheet.show()
        self.sheet.show_marks(partial(swap_marks, swap))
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


def _lined_up(contenders: list[Contender], text: str) -> tuple[AlignedCuts, ByteColumns | None]:
    cuts = side_by_side(contenders, text)
    return cuts, ByteColumns(cuts) if len(cuts.shared) > SHORT_TEXT else None


def _finding(shown: AlignedCuts) -> tuple[str, str]:
    text = shown.readings[0].encoding.text
    if not text:
        return _NO_TEXT
    # A tokenizer does not win by giving up on the text.
    known = [one for one in shown.readings if knows(one.encoding)]
    strangers = [one.contender for one in shown.readings if not knows(one.encoding)]
    left_out = ""
    if len(strangers) == 1:
        left_out = "".join(not_known(*one) for one in shown.readings)
    elif strangers:
        who = listed([strangers[0].subject, *(one.name for one in strangers[1:])])
        left_out = f"{who} do not know all of this text."
    if not known:
        return left_out, TOO_LOW
    known = [one for one in known if len(one.encoding)] or known
    least, most = (pick(known, key=lambda one: len(one.encoding)) for pick in (min, max))
    fewest = f"This text takes {plural(len(least.encoding), 'token')}"
    if len(most.encoding) > len(least.encoding):
        headline = (
            f"{fewest} with {least.contender.name}, "
            f"and {len(most.encoding):,} with {most.contender.name}."
        )
    else:
        headline = f"{fewest} with {listed([one.contender.name for one in known])}."
    if len(shown.readings) == 1:
        guess = round(len(text) / RULE_OF_THUMB)
        return headline, f"A rule of {RULE_OF_THUMB} characters a token would guess {guess:,}."
    pins = "An orange pin marks a cut that another tokenizer does not make."
    return headline, in_turn(left_out, pins if shown.disputed.any() else "")
