from tests.support import hands
from tests.support.window import settle


def test_an_entry_adds_its_tokenizer_and_then_removes_it(qtbot, window):
    hands.click(window.rail.buttons["compare"])
    settle(qtbot)
    compare = window.workspaces["compare"]

    def pick_words():
        hands.click(compare.menu.button)
        hands.pick(compare.menu.menu, "Whole words")
        settle(qtbot)
        return {row[0] for row in compare.pages["tokenizers"].table.rows}

    before = {row[0] for row in compare.pages["tokenizers"].table.rows}
    assert pick_words() - before == {"Whole words"}
    assert pick_words() == before
