"""The Vocabulary size view."""

from math import log10
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSpinBox, QWidget

from explorer.analysis.compare.vocabulary_size import RARE_BELOW, Curves, measure
from explorer.analysis.table import Table
from explorer.core.text.labels import plural, shortened
from explorer.core.tokenizer import Tokenizer
from explorer.state.compare.comparison import USUAL, Comparison
from explorer.state.lessons.scenes import not_portable, portable_name
from explorer.state.playhead import Playhead
from explorer.state.session import Session
from explorer.state.shelf import ENGLISH, TRAINED
from explorer.storage.corpus.held_out import held_out_sample
from explorer.storage.reading import read_text
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.dialogs import FileMode, choose_to_open
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.workspaces.compare.vocabulary_size.plot import SizePlot

_TEXTS = {"sample": "English sample", "typed": "Typed text", "file": "File"}
_COLUMNS = (
    "Held-out tokens",
    "Training tokens",
    "Multiplications",
    "Embedding parameters",
    "Rare pieces (%)",
)
_LONG_RUN, _STREAM_MS, _MOST_CHARACTERS = 300, 700, 2_000_000


class VocabularySizePage(Page):
    def __init__(self, session: Session, comparison: Comparison) -> None:
        super().__init__(session, "Vocabulary size")
        self._comparison = comparison
        self._picked: str | None = None
        self._file: Path | None = None
        self._tokenizer: Tokenizer | None = None
        self._key, self._note, self._own_step = "", "", 0
        self.curves: Curves | None = None
        self.picker: Choice[str] = Choice("Tokenizer", {})
        self._list()
        self.add_control("tokenizer", "", self.picker)
        self.text = self.add_control("text", "Held out", Choice("Held-out text", _TEXTS))
        opener = make_button("Open…", tooltip="Measure a text file")
        self.controls.add(opener)
        self.controls.add_gap()
        self.layers = self.add_control("layers", "Layers", _number(1, 200, 12, 1))
        self.model_width = self.add_control("width", "Width", _number(8, 32_768, 768, 64))
        self.plots = [SizePlot(name) for name in _COLUMNS]
        self.captions = [PlainLabel("", wrap=True) for _ in _COLUMNS]
        self.reading = PlainLabel("", "muted", wrap=True)
        self._cells = [QWidget() for _ in _COLUMNS]
        for plot, caption, cell in zip(self.plots, self.captions, self._cells, strict=True):
            cell.setLayout(column(caption, (plot, 1), gap=2))
            plot.dragged.connect(self._drag)
        held_out, training, work, parameters, rare = ((cell, 1) for cell in self._cells)
        causes = column((row(held_out, training), 1), (row(parameters, rare), 1))
        self.set_picture(column((row((causes, 2), work), 1), self.reading, gap=4))
        self._stream = QTimer(self, singleShot=True, interval=_STREAM_MS)
        self._stream.timeout.connect(self._follow_run)
        opener.clicked.connect(self._choose_text)
        self.picker.chosen.connect(self._pick)
        session.chosen_text.switched.connect(self._follow_choice)
        session.chosen_text.moved.connect(self._mark)
        session.shelf.changed.connect(self._on_shelf_changed)
        session.shelf.listing_changed.connect(self._list)
        theme().changed.connect(self._draw)
        self.watch(session.document.text_changed)

    def open_text(self, path: Path) -> None:
        self._file = path
        self.text.set_value("file")
        self.invalidate()

    def require_portable(self) -> None:
        if self.picker.count():
            portable_name(self.picker.value(), self.session.shelf)
        if self.text.value() == "file":
            raise not_portable("The held-out file")

    def refresh(self) -> None:
        self._list()
        key, source, file = self.picker.value(), self.text.value(), self._file
        self._comparison.contender(key)  # Starts loading it.
        tokenizer = self.session.shelf.tokenizer(key)
        if tokenizer is None:
            loading = self.session.shelf.loading(key)
            self._clear("Loading the tokenizer…" if loading else "This tokenizer did not load.")
            return
        if source == "file" and file is None:
            self._clear("Choose a text file with Open….")
            return
        document = self.session.document
        run = self.session.training.trace if key == TRAINED else None
        typed, corpus = document.text, document.corpus.text if run is not None else None
        path = file if source == "file" else None

        def task() -> tuple[Curves, str]:
            whole = typed if source == "typed" else read_text(path) if path else held_out_sample()
            text = whole[:_MOST_CHARACTERS]
            note = f" Only the first {len(text):,} characters count." if text != whole else ""
            if corpus and text.strip() in corpus:
                note += " This text is in the training text, so it is not held out."
            return measure(tokenizer, text, run), note

        def show(result: tuple[Curves, str]) -> None:
            if key != self._key or key == TRAINED:
                self._own_step = tokenizer.step
            self.curves, self._note = result
            self._key, self._tokenizer = key, tokenizer
            self._draw()

        self.compute(task, show)

    def say_problem(self, message: str) -> None:
        self._clear("")
        super().say_problem(message)

    def _clear(self, headline: str) -> None:
        self.curves = None
        for widget in (*self._cells, self.reading):
            widget.hide()
        self.say(headline, " ")
        self.set_table(Table((), ()))

    def _draw(self) -> None:
        if (curves := self.curves) is None:
            return
        if not any(curves.held_out.tokens):
            self._clear("The text is empty: choose the English sample, or open a file.")
            return
        layers, width, sizes = self.layers.value(), self.model_width.value(), curves.sizes
        work = curves.work(layers, width)
        best = min(range(len(work)), key=lambda at: (work[at], sizes[at]))
        training = curves.training.tokens if curves.training else None
        rare = [100 * share for share in curves.rare_shares()]
        self._series = (curves.held_out.tokens, training, work, [n * width for n in sizes], rare)
        for plot, cell, values in zip(self.plots, self._cells, self._series, strict=True):
            cell.setVisible(values is not None)
            if values is not None:
                plot.draw(sizes, values, best if values is work else None)
        self.reading.show()
        model, size = f"{plural(layers, 'layer')} of width {width:,}", f"{sizes[best]:,} pieces"
        if len(sizes) == 1:
            finding = f"This tokenizer has no steps, so it has one size only: {size}."
        elif sizes[best] == max(sizes):
            finding = f"For {model}, more pieces still pay where the curve ends, at {size}."
        elif sizes[best] == min(sizes):
            finding = f"For {model}, this text is cheapest where the curve starts, at {size}."
        else:
            finding = f"For {model}, a larger vocabulary stops paying at about {size}."
        self.say(
            finding,
            "Multiplications ≈ (12 × layers × width² + pieces × width) × tokens: the layers and "
            f"the output table, for each token. Attention's n² is left out.{self._note}",
        )
        rows = [
            (step, sizes[at], *(values[at] if values else None for values in self._series))
            for at, step in enumerate(curves.steps)
        ]
        self.set_table(Table(("Step", "Pieces", *_COLUMNS), rows))
        self._mark()

    def _mark(self) -> None:
        curves, tokenizer, playhead = self.curves, self._tokenizer, self._playhead()
        if curves is None or tokenizer is None:
            return
        step = min(playhead.step if playhead else self._own_step, tokenizer.step)
        size = tokenizer.at(step).vocab_size
        at = min(range(len(curves.steps)), key=lambda at: abs(curves.steps[at] - step))
        parts = zip(self.plots, self.captions, _COLUMNS, self._series, strict=True)
        for plot, caption, name, values in parts:
            plot.marker.setValue(log10(size))
            if values:
                # Rounded down, so that a share just short of all does not read as 100.
                caption.setText(f"{name}: {int(values[at]):,}")
        absent = "" if curves.training else " No training curve: its text is not published with it."
        if self._key == ENGLISH:
            absent = " For a training curve, train on Everyday English."
        near = "" if curves.steps[at] == step else f" (figures for {curves.sizes[at]:,})"
        where = "the training text" if curves.training else "this text, as most are in a short one"
        self.reading.setText(
            f"Marker at {size:,} pieces{near}: drag it. "
            f"Rare means seen fewer than {RARE_BELOW} times in {where}.{absent}"
        )

    def _playhead(self) -> Playhead | None:
        if self._key == TRAINED:
            return self.session.playhead
        return (
            self.session.chosen_text.playhead if self._key == self.session.chosen_text.key else None
        )

    def _drag(self, across: float) -> None:
        if self.curves is not None:
            points = zip(self.curves.sizes, self.curves.steps, strict=True)
            _, self._own_step = min(points, key=lambda point: abs(log10(point[0]) - across))
            if playhead := self._playhead():
                playhead.seek(self._own_step)
            self._mark()

    def _list(self) -> None:
        shelf = self.session.shelf
        keys = [key for group in shelf.listing() for key in group if shelf.available(key)]
        if keys != self.picker.values():
            self.picker.set_options({key: shortened(shelf.title(key), 30) for key in keys})
        key = self._picked or self.session.chosen_text.key
        if not self._picked and key == TRAINED and len(self.session.training.trace) < _LONG_RUN:
            key = next((usual for usual in reversed(USUAL) if usual in keys), ENGLISH)
        self.picker.set_value(key if key in keys else ENGLISH)

    def _pick(self) -> None:
        self._picked = self.picker.value()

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
