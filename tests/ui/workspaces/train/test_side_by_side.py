import pytest

from explorer.analysis.train.parting import parting_sentence, parting_step
from explorer.core.text.sentences import plain
from explorer.ui.workspaces.train.side_by_side.dialog import SideBySide, show_side_by_side
from tests.support.runs import CLASSIC, run
from tests.support.window import LEFT, choose, open_dialog, settle


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (
            {"scheme": "end-of-word"},
            "part at step 3. Run A merges l + o, and run B merges est + </w>.",
        ),
        ({"ties": "greatest-pair"}, "part at step 1. Run A merges e + s, and run B merges s + t."),
        (
            {"algorithm": "wordpiece"},
            "part at step 1. Run A merges e + s, and run B merges w + ##i.",
        ),
        ({"algorithm": "unigram"}, "part at step 1. Run A merges e + s, and run B drops"),
        ({"merges": 4}, "part at step 5. Run A merges n + e, and run B has ended."),
        ({"scheme": "bytes"}, "never part: they agree on all 12 merges."),
    ],
)
def test_where_two_runs_part(options, sentence):
    first, second = run(CLASSIC, scheme="chars"), run(CLASSIC, **{"scheme": "chars"} | options)
    assert sentence in plain(parting_sentence(first, second, parting_step(first, second)))


def test_jumping_to_the_parting_and_on_into_train(qtbot, window):
    show_side_by_side(window.session, window)
    dialog = open_dialog(qtbot, window, SideBySide)
    first, second = dialog.sides
    choose(qtbot, second.ties, "Ties: first seen")
    choose(qtbot, second.scheme, "Characters + </w>")
    settle(qtbot)
    last_row = first.table.visualRect(first.table.rows.index(5, 0)).center()
    qtbot.mouseClick(first.table.viewport(), LEFT, pos=last_row)
    assert second.table.marked == range(5, 6)

    qtbot.mouseClick(dialog.jump_button, LEFT)
    assert first.table.marked == second.table.marked == range(2, 3)
    assert second.tokens.accessibleDescription().startswith("l o w est</w>")
    qtbot.mouseClick(second.open_button, LEFT)
    settle(qtbot)
    assert (window.session.document.settings.scheme, window.session.playhead.step) == (
        "end-of-word",
        3,
    )
