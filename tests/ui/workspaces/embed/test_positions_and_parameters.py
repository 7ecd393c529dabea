import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.state.embedding import Embeddings
from explorer.ui.widgets.pages.inputs import set_value, value_of
from explorer.ui.widgets.pages.workspace import PagedWorkspace, View
from explorer.ui.workspaces.embed.parameters.page import ParametersPage
from explorer.ui.workspaces.embed.positions.page import PositionsPage
from tests.support.window import LEFT, settle

VIEWS = {
    "parameters": View("Parameters", "", ParametersPage),
    "positions": View("Positions", "", PositionsPage),
}


@pytest.fixture
def show(qtbot, window):
    shared = window.session, Embeddings(window.session)
    workspace = PagedWorkspace("Embed", VIEWS, shared, QWidget(), QWidget())
    workspace.setParent(window, Qt.WindowType.Window)
    workspace.resize(1170, 660)
    workspace.show()

    def show(view, **inputs):
        page = workspace.show_view(view)
        for name, value in inputs.items():
            set_value(page.inputs[name], value)
        for _ in range(2):  # Loading, then computing.
            settle(qtbot)
        page.grab()
        return page

    return show


def test_the_bags_are_equal_until_positions_are_added(show):
    page = show("positions")
    bags = page.word_order.bags
    count = len(bags.bags[0].ids)
    assert f"same bag of {count} vectors" in page.headline.text()
    assert len(bags.twins) == count
    show("positions", positions=True)
    first, second = bags.bags
    unmoved = [at for at in range(count) if first.ids[at] == second.ids[at]]
    assert bags.twins == {at: at for at in unmoved}
    assert len(unmoved) < count
    assert first.sum == pytest.approx(second.sum)


def test_gpt2_tells_dog_from_man_by_position(embedding_tables, show):
    page = show("positions", positions=True)
    assert "2 of the 5 vectors have no twin" in page.headline.text()
    assert [row[2] for row in page.table.rows if row[4] is None] == ["␣dog", "␣man", "␣man", "␣dog"]
    assert np.allclose(*(bag.sum for bag in page.word_order.bags.bags), rtol=0, atol=1e-9)
    show("positions", first="Dog bites man", second="Man bites dog", positions=False)
    assert "not made of the same tokens" in page.headline.text()
    assert "The first has Dog and ␣man left over." in page.detail.text()


@pytest.mark.parametrize(("text", "why"), [("", "no tokens"), ("dog " * 40, "shorten it")])
def test_a_sentence_that_cannot_be_drawn_is_explained(show, text, why):
    show("positions")
    page = show("positions", first=text)
    assert why in page.detail.text()
    assert not page.word_order.bags.bags
    assert not page.table.rows


def test_a_click_on_the_heat_map_chooses_a_position_and_its_waves(qtbot, show):
    page = show("positions", kind="Sinusoidal", width=16)
    plot = page.sinusoidal.map
    assert not page.sinusoidal.waves.isVisible()
    qtbot.mouseClick(plot, LEFT, pos=plot.cell_box((70, 5)).center().toPoint())
    show("positions")
    assert page.sinusoidal.waves.isVisible()
    assert page.sinusoidal.waves.heading == "Pair 2 repeats every 62.8 positions"
    assert page.sinusoidal.similarity.curves[0].values.argmax() == 70
    assert page.sinusoidal.waves.curves[1].values[70 * 8] == pytest.approx(plot.values[70, 5])


def test_the_learned_table_is_offered_where_it_is_missing(show):
    page = show("positions", kind="Learned")
    assert page.learned.offer.button.isVisible()
    assert not page.learned.map.isVisible()
    assert "Download" in page.detail.text()


def test_the_learned_table_ends(embedding_tables, show):
    page = show("positions", kind="Learned", row=1023)
    assert page.learned.map.values.shape == (1024, 768)
    assert page.table.rows[1023][2] == pytest.approx(1)
    assert not page.learned.offer.isVisible()
    show("positions", row=1024)
    assert page.headline.text().startswith("GPT-2 has no vector for position 1,024")


def test_sliding_turns_the_arrows_and_keeps_the_dot_product(qtbot, show):
    page = show("positions", kind="RoPE")
    before = page.rotary.dials.pairs
    qtbot.keyClick(page.rotary.slide, Qt.Key.Key_PageUp)
    after = show("positions").rotary.dials.pairs
    assert after[0].query != pytest.approx(before[0].query)
    assert [pair.angle for pair in after] == pytest.approx([pair.angle for pair in before])
    score = sum(pair.product for pair in after)
    assert [row[3] for row in page.table.rows] == pytest.approx([score] * len(page.table.rows))
    assert f"at 15 and the key at 12 have a dot product of {score:.3f}" in page.headline.text()


def test_alibi_shows_each_head(show):
    page = show("positions", kind="ALiBi", heads=12, head=9)
    assert page.headline.text().startswith("Head 9 of 12 takes 0.707 off")
    assert page.alibi.grid.bias[3, 1] == pytest.approx(-(2**0.5))
    assert len(page.table.rows) == 12
    legend = [name for name, _ in show("positions", head=2, chart="lines").alibi.lines.legend]
    assert legend == ["head 2", "head 8, the gentlest", "head 9, the steepest"]
    assert show("positions", heads=1).headline.text().startswith("Head 1 of 1 takes 0.00391")


def test_a_published_model_comes_with_its_source(qtbot, show):
    page = show("parameters", precision="float16")
    assert page.headline.text() == "GPT-2 small's token table is 31% of the model."
    assert "768 numbers make 38.6M parameters. They take 77.2 MB" in page.detail.text()
    assert "openai/gpt-2" in page.note.text()
    assert not page.vocabulary.isVisible()
    qtbot.mouseClick(page.change_button, LEFT)
    assert page.vocabulary.isVisible()
    qtbot.mouseClick(page.bars, LEFT, pos=page.bars.line_of(1).center().toPoint())
    assert "0.35%" in show("parameters").headline.text()
    assert "presumably" in show("parameters", chart="tying").detail.text()
    assert "makes GPT-2 small 24% smaller" in show("parameters", model="gpt2").headline.text()
    assert "second table, of 1.05B" in show("parameters", model="llama3-70b").detail.text()


def test_typed_numbers_lose_the_source_and_are_kept(show):
    page = show("parameters", vocabulary="100k", width="1000", total="1B", tables="untied")
    assert page.model.value() == "own"
    assert not page.note.text()
    assert page.headline.text() == "Your token table is 10% of the model."
    assert page.vocabulary.isVisible()
    tied = show("parameters", chart="tying").bars.bars[0]
    assert (tied.name, tied.figure) == ("Tied", "900M parameters, 3.6 GB")
    assert show("parameters", model="gpt2").vocabulary.text() == "50,257"
    assert show("parameters", model="own").vocabulary.text() == "100k"
    assert "cannot be the width" in show("parameters", width="<b>").detail.text()
    assert not page.bars.bars


def test_setting_every_input_to_its_own_value_changes_nothing(show):
    page = show("parameters", model="llama2-7b")
    show("parameters", **{name: value_of(widget) for name, widget in page.inputs.items()})
    assert page.model.value() == "llama2-7b"
