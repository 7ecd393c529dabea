import pytest
from PySide6.QtCore import Qt

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.state.selection import PickedToken
from explorer.state.session import Session
from explorer.ui.explain.why import WhyCard
from explorer.ui.workspaces.train.kinds import views_of

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


@pytest.fixture
def inspect(qtbot):
    """Gives Train's card that shows the last token of `text` at a step, and its session."""
    sessions = []

    def inspect(text, scheme=Scheme.CHARS, step=2, counts=CLASSIC):
        session = Session(Corpus.from_counts(counts), Settings().with_scheme(scheme), text)
        sessions.append(session)
        card = WhyCard(session, session.trained_text, lambda run: views_of(run).invitation)
        card.resize(360, 190)
        qtbot.addWidget(card)
        card.show()
        qtbot.waitUntil(lambda: not session.busy)
        session.playhead.seek(step)
        session.trained_text.select(PickedToken(len(session.trained_text.encoding) - 1))
        return card, session

    yield inspect
    for session in sessions:
        session.close()


def test_a_learned_piece_shows_its_merge_and_goes_there(qtbot, inspect):
    card, session = inspect("lowest", step=4)
    assert card.explanation.text().startswith("Merge 2 made it from es + t.")
    assert "6 times in newest and 3 times in widest." in card.explanation.text()
    assert card.link.text() == "Go to merge 2"
    assert "Watch it happen" not in [one.text() for one in card.findChildren(type(card.link))]
    session.playhead.seek(1)
    assert "not learned yet" in card.explanation.text()
    qtbot.mouseClick(card.link, Qt.MouseButton.LeftButton)
    assert session.playhead.step == 2
    assert "not learned yet" not in card.explanation.text()


@pytest.mark.parametrize(
    ("text", "scheme", "words", "link"),
    [
        ("l", Scheme.CHARS, "7 times in the corpus. Merge 3 is the first", "Go to merge 3"),
        ("l", Scheme.END_OF_WORD, "marks the end of a word. It occurs 16 times", "Go to merge 3"),
        ("lé", Scheme.CHARS, "é never occurs in this corpus.", None),
        ("l🦙", Scheme.BYTES, "It holds 1 of the 4 bytes of 🦙.", None),
    ],
    ids=["base symbol", "marker", "unknown", "part of a character"],
)
def test_tokens_that_no_merge_made(inspect, text, scheme, words, link):
    card, _ = inspect(text, scheme)
    assert words in card.explanation.text()
    assert (card.link.text() if card.link.isVisible() else None) == link


def test_markup_stays_text(inspect):
    card, _ = inspect("<b>", counts={"<b>": 3})
    assert card.explanation.text().startswith("Merge 2 made it from <b + >.")


def test_retraining_goes_back_to_the_invitation(qtbot, inspect):
    card, session = inspect("lowest")
    session.set_settings(Settings())
    qtbot.waitUntil(lambda: not session.busy)
    assert card.explanation.text().startswith("Click a token")
    assert not card.link.isVisible()


def test_it_says_why_the_token_stays_apart_from_its_neighbour(inspect):
    card, session = inspect("lowest")
    card.resize(360, 400)
    assert card.explanation.text().endswith("No merge joins w and est.")
    session.playhead.seek(12)
    assert card.explanation.text().endswith("No merge joins low and est.")
