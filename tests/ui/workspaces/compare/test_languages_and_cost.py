import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QWidget

from explorer.state.compare.comparison import Comparison
from explorer.state.jobs import all_delivered
from explorer.state.shelf import ENGLISH, TRAINED
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.widgets.pages.workspace import PagedWorkspace, View
from explorer.ui.workspaces.compare.cost.page import CostPage
from explorer.ui.workspaces.compare.languages.page import LanguagesPage
from tests.support.window import LEFT, answer_file_dialog, settle

# Qt says so of each font that it passes over on its way to one that has the script.
pytestmark = pytest.mark.qt_log_ignore("OpenType support missing", extend=True)

VIEWS = {"languages": View("Languages", "", LanguagesPage), "cost": View("Cost", "", CostPage)}


class Desk:
    """The two views on one comparison."""

    def __init__(self, qtbot, window):
        self.qtbot, self.session = qtbot, window.session
        self.comparison = Comparison(self.session.shelf, self.session.playhead, self.session)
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


def test_both_open_on_an_example_with_nothing_installed(desk):
    page = desk.show("languages")
    assert "the tokens of English" in page.headline.text()
    assert "model-translated" in page.texts.currentText()
    assert len(page.token_chart.categories) == 17
    assert page.tokenizer.value() == ENGLISH
    assert column(page, "Tokens per word", "Thai") == [None, None]
    page = desk.show("cost")
    assert "credits" in page.headline.text()
    assert page.viewer.cut_point is not None


def test_the_udhr_folder_gives_the_published_counts(qtbot, catalog, desk, shared_data):
    page = desk.show("languages")
    page.load_button.menu().actions()[1].trigger()
    answer_file_dialog(qtbot, desk.workspace, shared_data / "udhr")
    desk.show("languages", language="Swahili", tokenizer="cl100k_base")
    assert column(page, "Tokens", "English") == [1550, 1524, 1524]
    assert column(page, "Tokens", "Burmese") == [34128, 23945, 6408]
    swahili = page.token_chart.categories.index("Swahili")
    assert page.token_chart.series[1].values[swahili] == 3019 / 1524
    assert page.caption.text().startswith("3,019")
    assert column(desk.show("cost"), "Tokens", "Hindi") == [13302, 8291, 2387]


def test_a_click_or_a_key_shows_that_text(qtbot, desk):
    page = desk.show("languages")
    chart, texts = page.token_chart, page.text_set.texts
    place = chart.categories.index("Russian")
    qtbot.mouseClick(chart.viewport(), LEFT, pos=chart.bar_box(place, 0).center().toPoint())
    desk.show("languages")
    assert (page.viewer.text(), page.tokenizer.value()) == (texts["Russian"], TRAINED)
    assert "unknown tokens" in page.detail.text()
    for _ in range(2):
        qtbot.keyClick(chart, Qt.Key.Key_Down)
    desk.show("languages")
    assert page.viewer.text() == texts[chart.categories[place + 1]]
    assert page.density_chart.selected == (place + 1, 0)


def test_samples_are_measured_by_the_character(desk):
    page = desk.show("languages", texts="samples", language="Emoji")
    assert "not translations" in page.notes.text()
    assert page.token_chart.heading == "Tokens per character"
    assert "😀" in page.viewer.text()
    middles = (page.token_chart.bar_box(4, 0).bottom(), page.byte_chart.bar_box(4).center().y())
    assert middles[0] == pytest.approx(middles[1], abs=1)


def test_a_single_language_and_a_failed_load(qtbot, desk, tmp_path):
    (tmp_path / "t.csv").write_text("language,text\n<b>&x,low\n")
    (tmp_path / "empty.txt").write_text("")
    page = desk.load(tmp_path / "t.csv")
    assert "<b>&x takes" in page.headline.text()
    assert "nothing to compare" in page.detail.text()
    with qtbot.waitSignal(desk.session.problem):
        desk.load(tmp_path / "empty.txt")
    assert page.token_chart.categories == ["<b>&x"]
    assert "<b>&x" in desk.show("cost").detail.text()


def test_no_tokenizer_chosen(desk):
    desk.comparison.choose([])
    for view in VIEWS:
        page = desk.show(view)
        assert (page.headline.text(), page.table.rows) == ("There is no tokenizer to compare.", ())


def test_typed_text_is_priced_and_cut(qtbot, catalog, desk):
    page = desk.show("cost", price="$2,50", window=3, tokenizer="cl100k_base")
    page.editor.selectAll()
    qtbot.keyClicks(page.editor, "one two three four")
    desk.show("cost")
    assert desk.session.document.text == "one two three four"
    assert page.headline.text().endswith(
        "takes 4 tokens, costs $0.00001 and is cut off after character 13."
    )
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
    assert page.viewer.cut_point is not None
    desk.show("cost", price="", window="wide")
    assert "not a window size" in page.detail.text()
    assert not page.fit_chart.categories
    desk.session.document.set_text("")
    desk.show("cost", window="128k")
    assert page.headline.text().startswith("Type or paste")
    assert page.viewer.cut_point is None


@pytest.mark.parametrize("view", VIEWS)
def test_clicks_on_the_last_bar_while_fewer_texts_arrive(qtbot, desk, tmp_path, view):
    (tmp_path / "t.csv").write_text("en,de\nGood day,Guten Tag\n")
    page = desk.show(view)
    chart = page.token_chart if view == "languages" else page.fit_chart
    page.own.load([tmp_path / "t.csv"])
    while len(chart.categories) > 2:
        if page.own.texts is not None:
            last = chart.bar_box(len(chart.categories) - 1).center().toPoint()
            qtbot.mouseClick(chart.viewport(), LEFT, pos=last)
        QApplication.processEvents()
    qtbot.waitUntil(all_delivered)
    assert sorted(chart.categories) == ["English", "German"]


def test_texts_that_differ_are_compared_per_byte(qtbot, desk, tmp_path):
    (tmp_path / "en.txt").write_text("The lowest and the widest of them all.\n" * 20)
    (tmp_path / "hi.txt").write_text("नमस्ते", "utf-8")
    page = desk.load(tmp_path / "en.txt", tmp_path / "hi.txt")
    assert "a byte takes from" in page.headline.text()
    assert "The texts differ" in page.detail.text()
    assert "Hindi has 1 line where English has 20" in page.notes.text()
    assert page.token_chart.heading == "Tokens per byte"
    assert page.token_chart.series[1].values[1] == column(page, "Tokens", "Hindi")[1] / 18 == 1

    cost = desk.show("cost")
    assert "per byte" in cost.detail.text()
    assert "100 bytes of Hindi" in cost.detail.text()
    assert cost.fit_chart.series[1].values[1] == column(cost, "Bytes that fit", "Hindi")[1] == 100
    assert cost.cost_chart.series[1].values[1] == 100

    qtbot.mouseClick(cost.translations, LEFT)
    assert desk.show("cost").fit_chart.heading == "How much fits"
    assert "the tokens of English" in desk.show("languages").headline.text()
    assert page.translations.isChecked()
