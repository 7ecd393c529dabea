import tokenizers
from PySide6.QtCore import Qt

from explorer.ui.files.export_dialog import ExportDialog, show_export_dialog
from tests.support.window import LEFT, answer_file_dialog, choose, open_dialog, settle


def test_exporting_at_the_playhead(qtbot, window, tmp_path):
    window.session.playhead.seek(4)
    show_export_dialog(window.session, window)
    dialog = open_dialog(qtbot, window, ExportDialog)
    choose(qtbot, dialog.format, "Rank table (tiktoken)")
    settle(qtbot)
    assert "only byte-level" in dialog.verdict.text()
    assert not dialog.save_button.isEnabled()

    choose(qtbot, dialog.format, "tokenizer.json (Hugging Face)")
    settle(qtbot)
    qtbot.mouseClick(dialog.save_button, LEFT)
    answer_file_dialog(qtbot, window, tmp_path / "out.json")
    oracle = tokenizers.Tokenizer.from_file(str(tmp_path / "out.json"))
    assert oracle.encode("newest").tokens == ["n", "e", "w", "est"]


def test_the_file_menu_names_the_tokenizer_and_starts_on_the_one_on_show(
    qtbot, catalog, window, tmp_path
):
    window.show_workspace("encode")
    window.session.chosen_text.choose("gpt2")
    settle(qtbot)
    qtbot.keyClick(window, Qt.Key.Key_F, Qt.KeyboardModifier.AltModifier)
    qtbot.keyClick(window.menus.file, Qt.Key.Key_E)
    dialog = open_dialog(qtbot, window, ExportDialog)
    settle(qtbot)
    assert dialog.verdict.text().startswith("50,257 pieces")
    on_show = dialog.tokenizer.currentText()
    assert "GPT-2" in on_show
    assert dialog.tokenizer.itemText(0).startswith("Your BPE, trained on ")
    choose(qtbot, dialog.tokenizer, dialog.tokenizer.itemText(0))
    assert dialog.step.maximum() == len(window.session.run)
    choose(qtbot, dialog.tokenizer, on_show)
    settle(qtbot)
    qtbot.mouseClick(dialog.save_button, LEFT)
    answer_file_dialog(qtbot, window, tmp_path / "out.csv")
    assert (
        (tmp_path / "out.csv").read_text("utf-8").splitlines()[-1].startswith("50256,<|endoftext|>")
    )
