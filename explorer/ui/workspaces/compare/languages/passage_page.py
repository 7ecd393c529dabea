"""What the Languages and the Cost views share: a set of texts, counted under each tokenizer."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QMenu

from explorer.analysis.compare.contender import Contender
from explorer.analysis.compare.languages import Counts, TextSet, count_all
from explorer.analysis.table import Table
from explorer.core.text.labels import shortened
from explorer.state.compare.comparison import Comparison
from explorer.state.compare.own_texts import OwnTexts
from explorer.state.lessons.scenes import not_portable
from explorer.state.session import Session
from explorer.state.shelf import TRAINED
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.dialogs import FileMode, choose_to_open
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.text import PlainLabel, make_button, plain_tooltip
from explorer.ui.workspaces.compare.languages.charts import ChartRow

_OWN = "own"
_FIRST_SHOWN = "Hindi"
_NOTES_SHOWN = 2


class CountedTexts(NamedTuple):
    texts: TextSet
    contenders: list[Contender]
    counts: Counts

    @property
    def titles(self) -> list[str]:
        return [contender.title for contender in self.contenders]


class PassagePage(Page):
    """Subclasses place `texts`, `language`, `tokenizer`, `load_button`, `translations` and
    `notes`, and give `show_counted`. Texts are counted again only if they or the tokenizers change.
    """

    def __init__(
        self,
        session: Session,
        comparison: Comparison,
        name: str,
        built_in: Mapping[str, TextSet],
        charts: ChartRow,
    ) -> None:
        super().__init__(session, name)
        self.charts, self._comparison, self._sets = charts, comparison, dict(built_in)
        self.own = OwnTexts.of(session)
        self.counted: CountedTexts | None = None
        self._version, self._counted_version = 0, -1
        self._wanted_tokenizer: str | None = None
        self.texts = self.register("texts", Choice("Texts", self._titles()))
        self.language: Choice[str] = self.register("language", Choice("Text on show", {}))
        self.tokenizer: Choice[str] = self.register("tokenizer", Choice("Tokenizer on show", {}))
        self.notes = PlainLabel("", "muted", wrap=True)
        self.load_button = make_button("Load your own", "menu", "Compare your own translations")
        menu = QMenu(self.load_button)
        menu.addAction("A file for each language, or a table…", self._choose_files)
        menu.addAction("A folder…", self._choose_folder)
        self.load_button.setMenu(menu)
        self.translations = QCheckBox("Translations", self)
        self.translations.setToolTip(
            plain_tooltip("Whether your texts say the same. If not, they are compared per byte")
        )

        self.texts.chosen.connect(self._on_texts_chosen)
        self.tokenizer.chosen.connect(self._remember_tokenizer)
        self.own.loaded.connect(self._offer_own)
        self.own.judged.connect(self._follow_judgement)
        self.translations.clicked.connect(self._judge)
        comparison.changed.connect(self._list_tokenizers)
        self.watch(session.shelf.failed)
        charts.picked.connect(self._pick)
        self._list_tokenizers()
        self._on_texts_chosen()
        self._offer_own()

    @property
    def text_set(self) -> TextSet:
        return self._sets[self.texts.value()]

    def require_portable(self) -> None:
        if self.texts.value() == _OWN:
            raise not_portable("Your own set of texts")

    def show_counted(self, counted: CountedTexts, place: int) -> None:
        """`place` is that of the tokenizer on show."""
        raise NotImplementedError

    def clear(self) -> None:
        """Take away whatever was measured."""
        self.charts.clear()
        self.set_table(Table((), ()))

    def refresh(self) -> None:
        if self.counted is not None and self._counted_version == self._version:
            keys = [contender.key for contender in self.counted.contenders]
            key = self.tokenizer.value()
            self.show_counted(self.counted, keys.index(key) if key in keys else 0)
            return
        texts, contenders, version = self.text_set, self._comparison.contenders(), self._version
        if not contenders:
            self.counted = None
            self.clear()
            if any(map(self.session.shelf.loading, self._comparison.keys())):
                self.say("Loading the tokenizers…")
            else:
                self.say("There is no tokenizer to compare.", "Choose one in the menu at the top.")
            return

        def keep(counts: Counts) -> None:
            self.counted, self._counted_version = CountedTexts(texts, contenders, counts), version
            # At once: until the charts are redrawn, a click names a row of the old counts.
            self.refresh()

        first = next((at for at, one in enumerate(contenders) if one.key != TRAINED), 0)
        self.compute(lambda: count_all(texts, contenders, first), keep)

    def say_problem(self, message: str) -> None:
        self.clear()
        super().say_problem(message)

    def mark_selection(self, counted: CountedTexts, place: int) -> None:
        category = list(counted.counts).index(self.language.value())
        self.charts.show_selection(counted.titles, category, place)

    def _pick(self, category: int, series: int) -> None:
        if self.counted is not None and self._counted_version == self._version:
            self.language.set_value(list(self.counted.counts)[category])
            self.tokenizer.set_value(self.counted.contenders[series].key)
            self._remember_tokenizer()
            self.invalidate()

    def _titles(self) -> dict[str, str]:
        return {key: texts.title for key, texts in self._sets.items()}

    def _offer_own(self) -> None:
        if self.own.texts is not None:
            self._sets[_OWN] = self.own.texts
            self.texts.set_options(self._titles())
            self.texts.set_value(_OWN)
            self.texts.chosen.emit(_OWN)

    def _judge(self) -> None:
        self.own.set_translations(self.translations.isChecked())

    def _follow_judgement(self) -> None:
        assert self.own.texts is not None
        self._sets[_OWN] = self.own.texts
        self.translations.setChecked(self.text_set.per is None)
        self._version += 1
        self.invalidate()

    def _on_texts_chosen(self) -> None:
        list_names(self.language, self.text_set, _FIRST_SHOWN, -1)
        self.translations.setVisible(self.texts.value() == _OWN and len(self.text_set.texts) > 1)
        self.translations.setChecked(self.text_set.per is None)
        notes = self.text_set.notes
        more = f" (And {len(notes) - _NOTES_SHOWN:,} more.)" if notes[_NOTES_SHOWN:] else ""
        self.notes.setText(" ".join(notes[:_NOTES_SHOWN]) + more)
        self.notes.setToolTip(plain_tooltip("\n".join(notes)))
        self._version += 1

    def _remember_tokenizer(self) -> None:
        self._wanted_tokenizer = self.tokenizer.value()

    def _list_tokenizers(self) -> None:
        shelf = self.session.shelf
        keys = list(filter(shelf.available, self._comparison.keys()))
        titles = {key: shortened(shelf.title(key), 30) for key in keys} or {"": "No tokenizer"}
        self.tokenizer.set_options(titles)
        # One trained on a few words knows almost none of these letters: a poor first example.
        preferred = (self._wanted_tokenizer, *(key for key in titles if key != TRAINED), TRAINED)
        self.tokenizer.set_value(
            next(key for key in preferred if key and key in titles) if keys else ""
        )
        self._version += 1
        self.invalidate()

    def _choose_files(self) -> None:
        self._open(FileMode.ExistingFiles, "Load a file for each language, or a table")

    def _choose_folder(self) -> None:
        self._open(FileMode.Directory, "Load a folder with a file for each language")

    def _open(self, mode: FileMode, title: str) -> None:
        choose_to_open(self.window(), title, "All files (*)", mode, self.own.load)


def list_names(choice: Choice[str], texts: TextSet, preferred: str, otherwise: int) -> None:
    """Offer the names of the texts, and choose `preferred`, or the one at `otherwise`."""
    choice.set_options({name: shortened(name, 26) for name in sorted(texts.texts, key=str.lower)})
    choice.set_value(preferred if preferred in texts.texts else list(texts.texts)[otherwise])
