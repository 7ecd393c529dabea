import pytest

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.workspaces.train.text_card import TrainText

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


@pytest.fixture
def open_pane(qapp, qtbot):
    """Gives a pane on the classic corpus, and its session, once training is over."""
    theme().apply(qapp)
    sessions = []

    def open_pane(text="", scheme=Scheme.CHARS, step=2):
        session = Session(Corpus.from_counts(CLASSIC), Settings().with_scheme(scheme), text)
        sessions.append(session)
        qtbot.waitUntil(lambda: not session.busy)
        session.playhead.seek(step)
        pane = TrainText(session)
        pane.show_ruler(True)
        qtbot.addWidget(pane)
        pane.show_ruler(True)
        pane.resize(1160, 260)
        with qtbot.waitExposed(pane):
            pane.show()
        return pane, session

    yield open_pane
    for session in sessions:
        session.close()
