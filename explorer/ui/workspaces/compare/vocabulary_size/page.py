"""The Vocabulary size view."""

from math import log10
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSpinBox

from explorer.analysis.compare.contender import TOO_LOW, Contender, not_known
from explorer.analysis.compare.vocabulary_size import Curves, measure
from explorer.analysis.table import Table
from explorer.core.text.labels import plural
from explorer.state.compare.comparison import REAL_RUN, SPOKEN, USUAL, Comparison
from explorer.state.lessons.scenes import not_portable, portable_name
from explorer.state.session import Session
from explorer.state.shelf import ENGLISH, TRAINED
from explorer.storage.corpus.held_out import held_out_sample
from explorer.storage.corpus.presets import load_preset
from explorer.storage.reading import read_text
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.dialogs import FileMode, choose_to_open
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.panels.tabs import Tabs
from explorer.ui.widgets.text import make_button
from explorer.ui.workspaces.compare.page import in_turn
from explorer.ui.workspaces.compare.vocabulary_size.curves import AXES, CURVES, Sizing
from explorer.ui.workspaces.compare.vocabulary_size.plot import SizePlot

_TEXTS = {
    "sample": "English sample",
    "typed": "Your text",
    "training": "Its training text",
    "file": "A file",
}
_STREAM_MS, _MOST_CHARACTERS = 700, 2_000_000
_NOTES = {
    "rare": "This needs the training text, which does not come with a published tokenizer.",
    "work": (
        "Multiplications ≈ (12 × layers × width² + pieces × width) × tokens. "
        "Attention between tokens is left out."
    ),
}


class _Measured(NamedTuple):
    contender: Contender
    curves: Curves
    source: str
    lack: str
    """Why the text's tokens are no measure, if they are not."""
    note: str


class VocabularySizePage(Page):
    """Its inputs are curve, tokenizer, text, layers and width."""

    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, "Vocabulary size")
        self._comparison = comparison
        self._picked: str | None = None
        self._picked_for_rare = False
        self._file: Path | None = None
        self._key, self._own_step = "", 0
        self._dragged: dict[tuple[str, int], int] = {}
        """The marker's step, for as long as the tokenizer and its playhead stay as they were."""
        self._measured: _Measured | None = None
        self._asked: object = None
        self.sizing: Sizing | None = None
        self.curve = self.add_control("curve", "", Tabs(CURVES))
        self.curve.setAccessibleName("What to plot")
        self.picker: Choice[str] = Choice("Tokenizer", {})
        self._list()
        self.controls.add_gap()
        self.add_control("tokenizer", "", self.picker)
        self.text = self.add_control("text", "", Choice("Text to measure", _TEXTS))
        self.opener = make_button("Open…", "link", "Measure a text file")
        self.controls.add(self.opener)
        self.layers = self.add_control("layers", "Layers", _number(1, 200, 12, 1))
        self.model_width = self.add_control("width", "Width", _number(8, 32_768, 768, 64))
        self.plot = SizePlot()
        self.plot.dragged.connect(self._drag)
        self.set_picture(column((self.plot, 1000), None))
        self._stream = QTimer(self, singleShot=True, interval=_STREAM_MS)
        self._stream.timeout.connect(self._follow_run)
        self.opener.clicked.connect(self._choose_text)
        self.picker.chosen.connect(self._pick)
        session.chosen_text.switched.connect(self._follow_choice)
        session.chosen_text.moved.connect(self._mark)
        session.shelf.changed.connect(self._on_shelf_changed)
        session.shelf.listing_changed.connect(self._list)
        theme().changed.connect(self._draw)
        self.watch(session.document.text_changed)

    def open_text(self, path: Path) -> None:
        self._file, self._asked = path, None
        self.text.set_value("file")
        self.invalidate()

    def require_portable(self) -> None:
        if self.picker.count():
            portable_name(self.picker.value(), self.session.shelf)
        if self.text.value() == "file":
            raise not_portable("The held-out file")

    def refresh(self) -> None:
        self._list()
        curve, key, shelf = self.curve.current, self.picker.value(), self.session.shelf
        for control in (self.text, self.opener):
            control.setVisible(curve in ("length", "work"))
        self.layers.setVisible(curve == "work")
        self.model_width.setVisible(curve in ("table", "work"))
        self._comparison.contender(key)  # Starts loading it.
        if (tokenizer := shelf.tokenizer(key)) is not None:
            self._measure(
                Contender(key, self._comparison.title(key), tokenizer, SPOKEN.get(key, ""))
            )
        elif not shelf.loading(key):
            self._clear("This tokenizer did not load.")
        elif not self.headline.text():
            self.say("Loading the tokenizer…")

    def say_problem(self, message: str) -> None:
        self._clear("")
        super().say_problem(message)

    def _measure(self, contender: Contender) -> None:
        key, _, tokenizer, _ = contender
        source, document = self.text.value(), self.session.document
        typed = document.text if source == "typed" else ""
        path = self._file if source == "file" else None
        asked = key, tokenizer.model, tokenizer.step, document.special_tokens, source, typed
        if asked == self._asked:
            self._draw()
            return
        run = self.session.training.trace if key == TRAINED else None
        corpus = document.corpus.text if key == TRAINED else None
        if key == ENGLISH:
            corpus = load_preset("english").corpus.text

        def task() -> _Measured:
            whole = held_out_sample() if source == "sample" else read_text(path) if path else typed
            text, note = whole[:_MOST_CHARACTERS], ""
            if source == "sample":
                note = f"Text: {plural(len(text.split()), 'word')} of model-written English."
            elif text != whole:
                note = f"Only the first {len(text):,} characters count."
            elif text.strip() and corpus and text.strip() in corpus:
                note = "This text is in the training text, which flatters the tokenizer."
            curves = measure(tokenizer, text, corpus if run is None else run)
            lack = not_known(contender, tokenizer.encode(text))
            return _Measured(contender, curves, source, lack, note)

        def show(measured: _Measured) -> None:
            if key != self._key or key == TRAINED:
                self._own_step = tokenizer.step
            self._key, self._measured, self._asked = key, measured, asked
            self._draw()

        if not self.headline.text():
            self.say("Measuring…")
        self.compute(task, show)

    def _clear(self, headline: str, detail: str = "") -> None:
        self.sizing = None
        self.plot.hide()
        self.note.clear()
        self.say(headline, detail)
        self.set_table(Table((), ()))

    def _draw(self) -> None:
        if self._measured is None:
            return
        contender, curves, source, lack, note = self._measured
        usage = curves.training if source == "training" else None if lack else curves.held_out
        usage = usage if usage and any(usage.tokens) else None
        sizing = Sizing(contender, curves, usage, self.layers.value(), self.model_width.value())
        curve = self.curve.current
        if values := sizing.values(curve):
            self.sizing = sizing
            self.plot.show()
            self.plot.draw(AXES[curve], curves.sizes, values)
            self.set_table(sizing.table())
            reads = curve in ("length", "work")
            self.note.setText(in_turn(note * reads, _NOTES.get(curve, "")))
            self._mark()
        elif curve == "rare" or source == "training":
            self._clear(
                f"The text that {contender.name} learned from is not on this computer.",
                "No other text can stand in for it: in a short one, nearly every piece is rare. "
                "Choose the small English BPE, or train a tokenizer of your own.",
            )
        elif lack:
            self._clear(lack, f"{TOO_LOW} Choose another text.")
        elif source == "file" and self._file is None:
            self._clear("No file is open yet.", "Choose one with Open….")
        else:
            self._clear("The text is empty.", "Choose the English sample, or open a file.")

    def _mark(self) -> None:
        sizing, place, curve = self.sizing, self._place(), self.curve.current
        if sizing is None or not (values := sizing.values(curve)):
            return
        sizes = sizing.curves.sizes
        at = sizing.curves.nearest(self._dragged.get(place, place[1]))
        dot = sizing.cheapest() if curve == "work" else at
        self.plot.mark(sizes[at], (sizes[dot], values[dot]))
        self.say(*sizing.finding(curve, at))

    def _place(self) -> tuple[str, int]:
        """The tokenizer, and the step at which the other workspaces have it."""
        key, text = self._key, self.session.chosen_text
        if key == TRAINED:
            return key, self.session.playhead.step
        return key, text.playhead.step if key == text.key else self._own_step

    def _drag(self, across: float) -> None:
        if self.sizing is not None:
            points = zip(self.sizing.curves.sizes, self.sizing.curves.steps, strict=True)
            _, step = min(points, key=lambda point: abs(log10(point[0]) - across))
            self._dragged = {self._place(): step}
            self._mark()

    def _list(self) -> None:
        shelf = self.session.shelf
        keys = [key for group in shelf.listing() for key in group if shelf.available(key)]
        if keys != self.picker.values():
            self.picker.set_options({key: self._comparison.title(key) for key in keys})
        key = self._picked or self.session.chosen_text.key
        if not self._picked and key == TRAINED and len(self.session.training.trace) < REAL_RUN:
            key = next((usual for usual in reversed(USUAL) if usual in keys), ENGLISH)
        if self.curve.current == "rare" and key != TRAINED and not self._picked_for_rare:
            key = ENGLISH  # No other comes with its training text.
        self.picker.set_value(key if key in keys else ENGLISH)

    def _pick(self) -> None:
        self._picked = self.picker.value()
        self._picked_for_rare = self.curve.current == "rare"

    def _follow_choice(self) -> None:
        self._picked = self.session.chosen_text.key
        self.invalidate()

    def _on_shelf_changed(self, key: str) -> None:
        if key != TRAINED:
            self.invalidate()
        elif self._picked in (None, TRAINED) and not self._stream.isActive():
            self._stream.start()

    def _follow_run(self) -> None:
        """A run that streams in would otherwise cancel every measurement before its end."""
        if self._job.busy:
            self._stream.start()
        else:
            self.invalidate()

    def _choose_text(self) -> None:
        title, kinds, mode = "Open a text", "All files (*)", FileMode.AnyFile
        choose_to_open(self.window(), title, kinds, mode, lambda got: self.open_text(got[0]))


def _number(least: int, most: int, value: int, step: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, singleStep=step)
    box.setKeyboardTracking(False)
    box.setValue(value)
    return box
