from explorer.state.library import WORDS
from tests.support import hands
from tests.support.window import settle


def test_an_entry_adds_its_tokenizer_and_then_removes_it(qtbot, window):
    hands.click(window.rail.buttons["compare"])
    settle(qtbot)
    compare = window.workspaces["compare"]

    def pick_words():
        hands.click(compare.menu.button)
        menu = compare.menu.menu
        title = window.session.library.title(WORDS)
        entry = next(action for action in menu.actions() if action.text() == title)
        hands.click(menu, menu.actionGeometry(entry).center())
        settle(qtbot)
        return compare.menu.button.text(), {
            row[0] for row in compare.pages["tokenizers"].table.rows
        }

    before = {row[0] for row in compare.pages["tokenizers"].table.rows}
    assert pick_words() == ("3 tokenizers", before | {"Words"})
    assert pick_words() == ("2 tokenizers", before)
