"""A page's table, saved as a file."""

import csv

from tests.support.window import LEFT, answer_file_dialog, settle


def test_a_pages_table_is_exported_with_its_suffix_and_announced(qtbot, window, tmp_path):
    page = window.show_workspace("compare").show_view("tokenizers")
    qtbot.waitUntil(page.export_button.isEnabled, timeout=30_000)
    settle(qtbot)
    with qtbot.waitSignal(window.session.noted) as noted:
        qtbot.mouseClick(page.export_button, LEFT)
        answer_file_dialog(qtbot, window, tmp_path / "figures")
    assert noted.args == ["Exported figures.csv."]
    header, *rows = csv.reader((tmp_path / "figures.csv").read_text("utf-8-sig").splitlines())
    # An apostrophe keeps a spreadsheet from reading text as a number or a formula.
    assert [title.removeprefix("'") for title in header] == list(page.table.columns)
    assert [row[0] for row in rows] == [row[0] for row in page.table.rows]
