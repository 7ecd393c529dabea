import pytest
from PySide6.QtCore import Qt

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.state.document import Selection
from explorer.state.session import Session
from explorer.ui.workspaces.train.inspector import Inspector

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


@pytest.fixture
def inspect(qtbot):
    """Gives an inspector that shows the last token of `text` at a step, and its session."""
    sessions = []

    def inspect(text, scheme=Scheme.CHARS, step=2, counts=CLASSIC):
        session = Session(Corpus.from_counts(counts), Settings().with_scheme(scheme), text)
        sessions.append(session)
        inspector = Inspector(session)
        qtbot.addWidget(inspector)
        inspector.show()
        qtbot.waitUntil(lambda: not session.busy)
        session.playhead.seek(step)
        token = session.encoder.encoding[-1]
        session.document.select(Selection(token.id, (token.byte_start, token.byte_end)))
        return inspector, session

    yield inspect
    for session in sessions:
        session.close()


def test_a_learned_piece_shows_its_merge_and_goes_there(qtbot, inspect):
    inspector, session = inspect("lowest", step=4)
    assert inspector.title() == "Why est?"
    assert inspector.explanation.text() == (
        "Made at merge 2, from es + t.\n9 times: 6 in newest, 3 in widest."
    )
    assert (inspector.link.text(), inspector.status.text()) == ("Go to merge 2", "")
    session.playhead.seek(1)
    assert "not learned yet" in inspector.status.text()
    qtbot.mouseClick(inspector.link, Qt.MouseButton.LeftButton)
    assert (session.playhead.step, inspector.status.text()) == (2, "")


@pytest.mark.parametrize(
    ("text", "scheme", "words", "link"),
    [
        ("l", Scheme.CHARS, "7 times in the corpus; first used in merge 3.", "Go to merge 3"),
        ("l", Scheme.END_OF_WORD, "marks the end of a word.\n16 times", "Go to merge 3"),
        ("lé", Scheme.CHARS, "é never occurs in this corpus.", None),
        ("l🦙", Scheme.BYTES, "It holds 1 of the 4 bytes of 🦙.", None),
    ],
    ids=["base symbol", "marker", "unknown", "part of a character"],
)
def test_tokens_that_no_merge_made(inspect, text, scheme, words, link):
    inspector, _ = inspect(text, scheme)
    assert words in inspector.explanation.text()
    assert (inspector.link.text() if inspector.link.isVisible() else None) == link


def test_markup_stays_text(inspect):
    inspector, _ = inspect("<b>", counts={"<b>": 3})
    assert inspector.title() == "Why <b>?"
    assert inspector.explanation.textFormat() == Qt.TextFormat.PlainText


def test_retraining_goes_back_to_the_invitation(qtbot, inspect):
    inspector, session = inspect("lowest")
    session.set_settings(Settings())
    qtbot.waitUntil(lambda: not session.busy)
    assert inspector.explanation.text().startswith("Click a token")
    assert not inspector.link.isVisible()
    assert not inspector.tile.isVisible()


def test_it_says_why_the_token_stays_apart_from_its_neighbour(inspect):
    inspector, session = inspect("lowest")
    assert inspector.apart.text() == "w | est stays apart: no merge joins them."
    session.playhead.seek(12)
    assert inspector.apart.text() == "low | est stays apart: merge 1 took the e of lowe."
    assert "the piece lowe (merge 11) needed the e" in inspector.apart.toolTip()
    session.playhead.seek(0)
    assert not inspector.apart.isVisible()
