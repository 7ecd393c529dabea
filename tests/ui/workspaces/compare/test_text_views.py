"""The Tokenizers, Prompt cache and Blind spots views."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt

from explorer.state.compare.comparison import Comparison
from explorer.state.shelf import CHARACTERS, ENGLISH, TRAINED, WORDS
from explorer.storage.catalog.entries import CATALOG
from explorer.ui.widgets.pages.inputs import set_value, value_of
from explorer.ui.widgets.pictures.picture import pictures_in
from explorer.ui.workspaces.compare.blind_spots.page import BlindSpotsPage
from explorer.ui.workspaces.compare.cache.page import CachePage
from explorer.ui.workspaces.compare.marks import MarkCaption, TileMark
from explorer.ui.workspaces.compare.tokenizers.page import TokenizersPage
from tests.support.window import choose, settle

PAGES = TokenizersPage, CachePage, BlindSpotsPage


@pytest.fixture
def change(qtbot):
    def change(page, **values):
        for name, value in values.items():
            set_value(page.inputs[name], value)
        settle(qtbot)
        page.grab()

    return change


@pytest.fixture
def show(qtbot, window, change):
    pages = []

    def show(kind, keys=None, **values):
        session = window.session
        comparison = Comparison(session)
        comparison.choose(keys)
        pages.append(page := kind(session, comparison))
        page.resize(1160, 640)
        page.show()
        settle(qtbot)
        change(page, **values)
        return page

    yield show
    for page in pages:
        page.close()
        page.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.mark.parametrize("kind", PAGES)
def test_opens_on_an_example_that_its_own_values_leave_alone(show, change, window, kind):
    text = window.session.document.text
    page = show(kind)
    headline = page.headline.text()
    assert "not know" not in page.detail.text()
    assert "Small English BPE" in {row[0] for row in page.table.rows}
    change(page, **{name: value_of(widget) for name, widget in page.inputs.items()})
    assert (page.headline.text(), window.session.document.text) == (headline, text)


@pytest.mark.parametrize("kind", PAGES)
def test_with_no_tokenizer_it_says_where_to_choose_one(show, kind):
    page = show(kind, [], **({"baselines": False} if kind is TokenizersPage else {}))
    assert page.headline.text() == "No tokenizer is ready."
    assert not page.table.rows


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (TokenizersPage, {"text": ""}),
        (TokenizersPage, {"text": "", "mode": "Swap ids"}),
        (CachePage, {"first": "", "second": ""}),
        (CachePage, {"first": ""}),
        (BlindSpotsPage, {"word": ""}),
        (BlindSpotsPage, {"topic": "Numbers", "numbers": " "}),
        (BlindSpotsPage, {"topic": "Variants", "variant": " "}),
    ],
)
def test_empty_text_is_said_to_be_empty(show, kind, values):
    assert show(kind, **values).headline.text().startswith("There ")


def test_figures_and_boundaries(show, window):
    window.session.playhead.seek(4)
    page = show(TokenizersPage, [CHARACTERS, WORDS, TRAINED], text="lowest low", baselines=False)
    assert [row[1:] for row in page.table.rows] == [
        [10, 1.0, 5.0, 0, 13, (10 / 3) ** 2, -75],
        [2, None, None, 1, 5, None, None],
        [3, 10 / 3, 1.5, 0, 15, 1.0, -17],
    ]
    assert page.headline.text().startswith("This text takes 3 tokens with your tokenizer, and 10")
    assert page.detail.text().startswith("The word tokenizer does not know")
    shown = page.rows.shown
    assert (list(shown.shared.nonzero()[0]), list(shown.disputed.nonzero()[0])) == ([6], [3])
    word, (low, est, _) = next(page.rows.tiles(1))[1], (tile for _, tile in page.rows.tiles(2))
    assert (word.box.left(), word.box.right()) == (low.box.left(), est.box.right())


def test_an_example_takes_the_place_of_the_text_only_when_edited(qtbot, show, window):
    document = window.session.document
    document.set_text("mine")
    page = show(TokenizersPage)
    assert page.editor.text() == "mine"
    choose(qtbot, page.example, "Other scripts")
    settle(qtbot)
    assert document.text == "mine"
    assert {row[3] for row in page.table.rows} == {None}, "no tokens per word for Chinese"
    qtbot.keyClick(page.editor, Qt.Key.Key_X)
    assert document.text.startswith("xcafé")
    assert page.example.currentText() == "Your text"
    document.set_text("from elsewhere")
    settle(qtbot)
    assert page.rows.shown.readings[0].encoding.text == "from elsewhere"


def test_a_long_text_is_drawn_only_where_it_is_in_view(show):
    page = show(TokenizersPage, [ENGLISH], text="the sea " * 20_000)
    bar = page.rows.verticalScrollBar()
    bar.setValue(bar.maximum())
    indexes = [index for index, _ in page.rows.tiles(0)]
    assert len(indexes) < 400
    assert page.rows.horizontalScrollBar().maximum() == 0
    assert indexes[-1] == 159_999


def test_ids_mean_something_else_to_another_tokenizer(catalog, show):
    values = {"mode": "Swap ids", "text": "Hello world", "baselines": False}
    page = show(TokenizersPage, ["gpt2", "cl100k_base"], **values)
    assert [row[:2] for row in page.table.rows] == [(9906, "Hello"), (1917, "␣world")]
    wrong = page.session.shelf.tokenizer("gpt2").decode([9906, 1917])
    assert wrong.strip() in page.headline.text()
    assert "none names the same piece" in page.detail.text()


@pytest.mark.parametrize("key", [ENGLISH, "gpt2", "cl100k_base", "o200k_base"])
def test_the_opening_edit_changes_a_token_before_it(request, show, key):
    if key != ENGLISH:
        request.getfixturevalue("catalog")
    page = show(CachePage, [key])
    assert "turns ␣no into ␣not" in page.detail.text()
    assert page.first.text()[page.first.cached : page.first.same] == " no"
    lit = [mark.tile.label for mark in page.sheet.marks if isinstance(mark, TileMark) and mark.lit]
    assert lit == ["␣no", "␣not"]


@pytest.mark.parametrize(
    ("first", "second", "characters", "tokens", "said"),
    [
        ("low", "low", 3, 3, "Edit one"),
        ("low", "lower", 3, 3, "keeps every token"),
        ("low", "now", 0, 0, "first character"),
        ("lows", "lone", 2, 2, "changes no token"),
        ("lxw", "lyw", 1, 3, "cannot tell"),
    ],
)
def test_kinds_of_edit(show, first, second, characters, tokens, said):
    page = show(CachePage, [CHARACTERS], first=first, second=second)
    assert page.table.rows[0][1:3] == (characters, tokens)
    assert said in page.detail.text()


def test_strawberry_digits_and_variants_under_cl100k(catalog, show, change):
    page = show(BlindSpotsPage, ["cl100k_base"], letter="R")
    assert [(row[1], row[3]) for row in page.table.rows] == [("str", 1), ("aw", 0), ("berry", 2)]
    change(page, word=" strawberry")
    assert page.headline.text().endswith("1 id.")
    change(page, topic="Numbers", numbers="1234567, 234567")
    assert "123 456 7 but 234 567" in page.headline.text()
    assert [row[4] for row in page.table.rows] == [13, 11]
    change(page, numbers="1,234,567 234,567")
    assert "same places" in page.headline.text()
    change(page, topic="Variants")
    assert "are 6 lists of ids" in page.headline.text()


def test_digits_stand_in_the_column_of_their_place(show):
    page = show(BlindSpotsPage, [ENGLISH], topic="Numbers", numbers="1,237 7.25 57")
    sevens = [
        m.box.left() for m in page.sheet.marks if isinstance(m, MarkCaption) and m.text == "7"
    ]
    assert len(sevens) == 6
    assert len(set(sevens)) == 2, "one column as written, and one with spaces"


def test_what_is_no_number_is_named_and_leaves_no_old_picture(show):
    page = show(BlindSpotsPage, topic="Numbers", numbers="12 <b>")
    assert "“<b>” is not a plain number" in page.detail.text()
    assert not page.sheet.marks


def test_a_letter_is_counted_however_it_is_composed(show):
    page = show(BlindSpotsPage, [ENGLISH], word="e\u0301téÉ🦙e", letter="é")
    assert "3 times" in page.headline.text()
    assert sum(row[3] for row in page.table.rows) == 3


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (TokenizersPage, {"mode": "Swap ids", "text": "a long row of words " * 4}),
        (CachePage, {}),
        (BlindSpotsPage, {"word": "pneumonoultramicroscopicsilicovolcanoconiosis"}),
        (BlindSpotsPage, {"topic": "Numbers"}),
        (BlindSpotsPage, {"topic": "Variants"}),
    ],
)
def test_in_a_narrow_window_a_picture_wraps(show, change, kind, values):
    page = show(kind, [WORDS, ENGLISH], **values)
    page.resize(480, 640)
    change(page)
    assert page.width() == 480
    assert page.sheet.horizontalScrollBar().maximum() == 0
    assert page.sheet.drawing.size >= 13


def test_tokens_that_normalising_makes_of_one_character_each_get_a_tile(catalog, show):
    keys = [key for key in CATALOG if key.startswith(("bert", "t5"))]
    text = "ﬁ½ 한 <b>"
    page = show(TokenizersPage, keys, text=text, baselines=False)
    assert len(page.table.rows) == len(keys) > 1
    for row, reading in enumerate(page.rows.shown.readings):
        assert [index for index, _ in page.rows.tiles(row)] == list(range(len(reading.encoding)))
    letters = show(BlindSpotsPage, keys, word=text, letter="b")
    assert sum(row[3] for row in letters.table.rows) == len(keys)


def test_a_canvas_is_exported_alone_and_with_its_neighbours(show):
    page = show(CachePage)
    pictures = [picture.widget for picture in pictures_in(page)]
    assert page.sheet in pictures
    assert any(picture.isAncestorOf(page.sheet) for picture in pictures)
