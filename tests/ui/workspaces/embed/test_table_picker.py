import pytest

from explorer.state.embedding import RANDOM, Embeddings
from explorer.state.shelf import CHARACTERS, TRAINED
from explorer.storage.catalog.entries import TABLES
from explorer.ui.files.tokenizers.download_dialog import DownloadDialog
from explorer.ui.workspaces.embed.table_picker import TablePicker
from tests.support.model_folders import write_weights
from tests.support.window import LEFT, answer_file_dialog, choose, open_dialog, settle

MINILM = "minilm-embeddings"


@pytest.fixture
def embeddings(window):
    return Embeddings(window.session)


@pytest.fixture
def picker(window, embeddings):
    picker = TablePicker(window.session, embeddings)
    picker.setParent(window)
    picker.show()
    return picker


@pytest.fixture
def problems(window):
    heard = []
    window.session.problem.connect(heard.append)
    return heard


def table_of(qtbot, embeddings):
    qtbot.waitUntil(lambda: embeddings.table is not None, timeout=30_000)
    return embeddings.table


def test_with_nothing_installed_the_table_is_random(qtbot, window, embeddings, picker):
    table = table_of(qtbot, embeddings)
    assert (table.trained, picker.currentText()) == (False, "Random table (untrained)")
    assert table.tokenizer.decode(table.tokenizer.encode("Zoë?").ids) == "Zoë?"
    assert embeddings.learned_positions() is None
    window.session.playhead.seek(2)
    assert table_of(qtbot, embeddings) is table
    window.session.chosen_text.choose(TRAINED)
    assert table_of(qtbot, embeddings).tokenizer.step == 2
    window.session.chosen_text.choose(CHARACTERS)
    settle(qtbot)
    assert embeddings.table.tokenizer.model is window.session.shelf.tokenizer(CHARACTERS).model


def test_an_installed_table_loads_in_the_background(qtbot, embedding_tables, embeddings, picker):
    assert embeddings.table is None
    assert picker.currentText() == "GPT-2's table – loading…"
    table, twin = table_of(qtbot, embeddings), embeddings.untrained_twin()
    assert picker.currentText() == "GPT-2's table"
    assert (twin.tokenizer, twin.matrix.shape) == (table.tokenizer, (50_257, 768))
    choose(qtbot, picker, "MiniLM's table")
    assert table_of(qtbot, embeddings).width == embeddings.untrained_twin().width == 384
    assert "truncation" in picker.toolTip()
    qtbot.waitUntil(lambda: embeddings.learned_positions() is not None)
    assert embeddings.learned_positions().shape == (1_024, 768)


def test_a_table_is_downloaded_only_after_consent(
    qtbot, published_tables, publisher, window, embeddings, picker
):
    for name in TABLES[MINILM].file_names:
        publisher.files[f"/{MINILM}/{name}"] = (published_tables / MINILM / name).read_bytes()
    choose(qtbot, picker, "MiniLM's table – download, 48.1 MB")
    dialog = open_dialog(qtbot, window, DownloadDialog)
    assert (publisher.requests, embeddings.key) == ([], RANDOM)
    qtbot.mouseClick(dialog.download_button, LEFT)
    settle(qtbot)
    assert table_of(qtbot, embeddings).name == "MiniLM"


def test_a_damaged_table_is_offered_again(qtbot, embedding_tables, embeddings, picker, problems):
    path = embedding_tables / "gpt2-embeddings" / "wte.safetensors"
    path.unlink()
    path.write_bytes(b"")
    assert table_of(qtbot, embeddings).name == "MiniLM"
    assert ["is damaged" in problem for problem in problems] == [True]
    assert "download" in picker.itemText(0)


def test_a_bad_folder_leaves_the_table_on_show(
    qtbot, window, embeddings, picker, problems, tmp_path
):
    good, bad = write_weights(tmp_path / "good"), write_weights(tmp_path / "bad")
    (bad / "model.safetensors").write_bytes(b"")
    for folder in (good, bad):
        choose(qtbot, picker, "Open a model's folder…")
        answer_file_dialog(qtbot, window, folder)
        assert table_of(qtbot, embeddings).name == picker.currentText() == "good"
    assert ["cut off" in problem for problem in problems] == [True]
