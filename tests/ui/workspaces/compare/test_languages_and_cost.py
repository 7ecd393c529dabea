import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QWidget

from explorer.learning.lessons.scene import Scene
from explorer.state.compare.comparison import Comparison
from explorer.state.jobs import all_delivered
from explorer.state.shelf import ENGLISH, TRAINED
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.widgets.pages.workspace import PagedWorkspace, View
from explorer.ui.workspaces.compare.cost.page import CostPage
from explorer.ui.workspaces.compare.languages.page import LanguagesPage
from tests.support.window import LEFT, answer_file_dialog, choose, settle

# Qt says so of each font that it passes over on its way to one that has the script.
pytestmark = pytest.mark.qt_log_ignore("OpenType support missing", extend=True)

VIEWS = {"languages": View("Languages", "", LanguagesPage), "cost": View("Cost", "", CostPage)}


class Desk:
    """The two views on one comparison."""

    def __init__(self, qtbot, window):
        self.qtbot, self.session = qtbot, window.session
        self.comparison = Comparison(self.session)
        shared = self.session, self.comparison
        self.workspace = PagedWorkspace("Compare", VIEWS, shared, QWidget(), QWidget())
        self.workspace.setParent(window, Qt.WindowType.Window)
        self.workspace.resize(1170, 680)
        self.workspace.show()

    def show(self, view, **inputs):
        page = self.workspace.show_view(view)
        for name, value in inputs.items():
            set_value(page.inputs[name], value)
        for _ in range(3):  # Loading, counting, then encoding the text on show.
            settle(self.qtbot)
        return page

    def load(self, *paths):
        self.show("languages").own.load(paths)
        return self.show("languages")


@pytest.fixture
def desk(qtbot, window):
    return Desk(qtbot, window)


def column(page, heading, text):
    place = list(page.table.columns).index(heading)
    return [row[place] for row in page.table.rows if row[0] == text]


def click_row(qtbot, page, name):
    point = page.chart.row_box(page.chart.names.index(name)).center().toPoint()
    qtbot.mouseClick(page.chart.viewport(), LEFT, pos=point)
    settle(qtbot)


def plotted(page, name):
    return {one.name: one.values[page.chart.names.index(name)] for one in page.chart.series}


def test_both_open_on_a_true_example_with_nothing_installed(desk):
    desk.session.playhead.seek(4)
    page = desk.show("languages")
    assert "in Burmese as in English, under the small English BPE" in page.headline.text()
    assert "model-translated" in page.note.text()
    assert [one.name for one in page.chart.series] == ["Small English BPE"], "and not the toy"
    assert page.chart.series[0].values == sorted(page.chart.series[0].values)
    assert column(page, "Tokens per word", "Thai") == [None]
    page = desk.show("cost")
    assert page.headline.text().startswith("Sending the report 1,000 times costs $")
    assert min(page.chart.tokens) < page.chart.limit == 8192 < max(page.chart.tokens)


def test_the_udhr_folder_gives_the_published_counts(qtbot, catalog, desk, shared_data):
    page = desk.show("languages")
    page.load_button.menu().actions()[1].trigger()
    answer_file_dialog(qtbot, desk.workspace, shared_data / "udhr")
    desk.show("languages")
    assert page.headline.text() == (
        "The same text costs 15.7× as many tokens in Burmese as in English, under GPT-4."
    )
    assert page.detail.text().startswith("GPT-4o narrows that to 4.2×.")
    assert column(page, "Tokens", "English") == [1550, 1524, 1524]
    assert column(page, "Tokens", "Burmese") == [34128, 23945, 6408]
    assert plotted(page, "Swahili")["GPT-4"] == 3019 / 1524
    assert page.chart.x_of(4) - page.chart.x_of(2) == pytest.approx(
        page.chart.x_of(2) - page.chart.x_of(1)
    )
    click_row(qtbot, page, "Hindi")
    assert "The split cuts its words at vowel signs" in page.cause.reasons.text()
    qtbot.mouseClick(page.chart.viewport(), LEFT, pos=page.chart.legend()[2].center().toPoint())
    settle(qtbot)
    assert "Its 2,387 tokens" in page.cause.reasons.text()
    assert "The split" not in page.cause.reasons.text(), "GPT-4o's keeps the marks"
    assert column(desk.show("cost"), "Tokens", "Hindi") == [13302, 8291, 2387]

    looks = {one.name: one.look for one in page.chart.series}
    desk.comparison.choose(["t5-small", "bert-base-uncased", "o200k_base"])
    desk.show("languages")
    assert page.chart.series[2].look == looks["GPT-4o"]
    assert plotted(page, "Burmese") == {"T5": None, "BERT": None, "GPT-4o": 6408 / 1524}


@pytest.mark.parametrize("view", VIEWS)
def test_a_click_or_a_key_shows_that_text_and_why(qtbot, desk, view):
    page = desk.show(view)
    chart, texts = page.chart, page.text_set.texts
    assert not page.cause.isVisible()
    click_row(qtbot, page, "Russian")
    assert page.cause.viewer.text() == texts["Russian"]
    assert "only part of a character" in page.cause.reasons.text()
    qtbot.keyClick(chart, Qt.Key.Key_Down)
    settle(qtbot)
    choose(qtbot, page.language, "Thai")
    settle(qtbot)
    assert (chart.names[chart.selected], page.cause.viewer.text()) == ("Thai", texts["Thai"])
    qtbot.mouseClick(page.cause.close_button, LEFT)
    settle(qtbot)
    assert (page.cause.isVisible(), chart.selected) == (False, None)


def test_a_tokenizer_that_does_not_know_a_text_gets_no_figure_for_it(desk):
    desk.comparison.choose([TRAINED, ENGLISH])
    page = desk.show("languages")
    assert plotted(page, "Burmese")["Your tokenizer"] is None
    assert page.chart.describe(16).startswith("Burmese: unknown to Your tokenizer")
    assert "Your tokenizer does not know" in page.detail.text()
    assert column(page, "Tokens vs English", "Burmese")[0] is None
    desk.show("languages", tokenizer=TRAINED, language="Burmese")
    assert page.headline.text() == "Your tokenizer does not know Burmese."
    page = desk.show("cost", tokenizer=TRAINED)
    assert set(page.chart.tokens) == {None}
    assert column(page, "Cost ($)", "Burmese")[0] is None


def test_no_finding_rests_on_some_of_the_tokenizers(catalog, desk):
    page, said = desk.workspace.show_view("languages"), set()
    while not page.table.rows:
        QApplication.processEvents()
        said.add(len(page.chart.series))
    assert said <= {0, 3}


def test_samples_are_measured_by_the_character(desk):
    page = desk.show("languages", texts="samples", language="Emoji")
    assert "not translations" in page.note.text()
    assert page.chart.axis.startswith("Tokens per character")
    assert "😀" in page.cause.viewer.text()


def test_a_single_language_and_a_failed_load(qtbot, desk, tmp_path):
    (tmp_path / "t.csv").write_text("language,text\n<b>&x,low\n")
    (tmp_path / "empty.txt").write_text("")
    page = desk.load(tmp_path / "t.csv")
    assert "<b>&x takes" in page.headline.text()
    assert "nothing to compare" in page.detail.text()
    with qtbot.waitSignal(desk.session.problem):
        desk.load(tmp_path / "empty.txt")
    assert page.chart.names == ["<b>&x"]
    assert "<b>&x" in desk.show("cost").headline.text()


def test_no_tokenizer_chosen(desk):
    desk.comparison.choose([])
    for view in VIEWS:
        page = desk.show(view)
        assert (page.headline.text(), page.table.rows) == ("No tokenizer is ready.", ())


def test_typed_text_is_priced_and_cut(qtbot, catalog, desk):
    page = desk.show("cost", mode="text", price="$2,50", window=3, tokenizer="cl100k_base")
    assert len(page.editor.text()) > 10_000 > len(desk.session.document.text)
    page.editor.selectAll()
    qtbot.keyClicks(page.editor, "one two three four")
    desk.show("cost")
    assert desk.session.document.text == "one two three four"
    assert page.headline.text() == "This text takes 4 tokens under GPT-4, and costs $0.00001."
    assert page.detail.text().startswith("The window ends after character 13 of 18.")
    assert column(page, "Cost of 1,000 ($)", "Your text") == [0.01] * 3
    picture, lost = page.editor.viewport().grab().toImage(), page.editor.token_boxes(3)[0]
    bar = picture.pixelColor(round(lost.left()), round(lost.top()) + 3)
    assert bar == QColor(theme().colors.danger)
    page.editor.selectAll()
    qtbot.keyClick(page.editor, Qt.Key.Key_X, Qt.KeyboardModifier.ControlModifier)
    assert desk.session.document.text == ""


def test_bad_numbers_and_empty_text_get_messages(desk):
    page = desk.show("cost", price="cheap")
    assert "“cheap” is not a price" in page.detail.text()
    assert "costs" not in page.headline.text()
    desk.show("cost", price="", window="100", length="paragraph", language="Hindi")
    assert page.cause.viewer.cut_point is not None
    desk.show("cost", window="wide")
    assert "not a window size" in page.detail.text()
    assert not page.chart.names
    desk.session.document.set_text("")
    desk.show("cost", window="128k", mode="text")
    assert page.headline.text().startswith("Type or paste")
    assert page.editor.cut_point is None


@pytest.mark.parametrize("view", VIEWS)
def test_clicks_on_the_last_bar_while_fewer_texts_arrive(qtbot, desk, tmp_path, view):
    (tmp_path / "t.csv").write_text("en,de\nGood day,Guten Tag\n")
    page = desk.show(view)
    chart = page.chart
    page.own.load([tmp_path / "t.csv"])
    while len(chart.names) > 2:
        if page.own.texts is not None:
            last = chart.row_box(len(chart.names) - 1).center().toPoint()
            qtbot.mouseClick(chart.viewport(), LEFT, pos=last)
        QApplication.processEvents()
    qtbot.waitUntil(all_delivered)
    assert sorted(chart.names) == ["English", "German"]


def test_texts_that_differ_are_compared_per_byte(qtbot, desk, tmp_path):
    (tmp_path / "en.txt").write_text("The lowest and the widest of them all.\n" * 20)
    (tmp_path / "hi.txt").write_text("नमस्ते", "utf-8")
    page = desk.load(tmp_path / "en.txt", tmp_path / "hi.txt")
    assert "a byte takes 1.00 tokens in Hindi" in page.headline.text()
    assert "The texts differ" in page.detail.text()
    assert "Hindi has 1 line where English has 20" in page.note.text()
    assert page.chart.axis.startswith("Tokens per byte")
    assert page.chart.series[0].values[1] == column(page, "Tokens", "Hindi")[0] / 18 == 1

    cost = desk.show("cost", window="100")
    assert "per byte" in cost.detail.text()
    assert "100 bytes of Hindi" in cost.headline.text()
    assert column(cost, "Bytes that fit", "Hindi") == [100]
    assert (cost.chart.tokens[1], cost.chart.figures[1]) == (1_000_000, "$2.50")

    qtbot.mouseClick(cost.translations, LEFT)
    assert desk.show("cost").chart.axis.startswith("Tokens in the text")
    assert "as in English" in desk.show("languages").headline.text()
    assert page.translations.isChecked()


def test_a_scene_from_before_there_were_lengths_prices_one_paragraph(desk):
    for _ in desk.workspace.apply(Scene(view="cost", controls={"window": "100"}), lenient=False):
        pass
    assert desk.show("cost").headline.text().startswith("Sending the paragraph")
