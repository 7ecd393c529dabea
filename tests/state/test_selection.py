from dataclasses import replace

import pytest

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.state.selection import PickedBoundary, PickedPiece, PickedToken
from explorer.state.session import Session
from explorer.state.shelf import WORDS
from tests.support.runs import CLASSIC


@pytest.fixture
def session(qtbot):
    settings = Settings().with_scheme(Scheme.CHARS)
    session = Session(Corpus.from_counts(CLASSIC), settings, "lowest low")
    qtbot.waitUntil(lambda: not session.busy)
    session.playhead.seek(4)
    session.chosen_text.set_watched(session, True)
    yield session
    session.close()


def test_a_piece_is_found_by_its_bytes_and_outlasts_an_edit(qtbot, session):
    trained, chosen = session.trained_text, session.chosen_text
    chosen.choose(WORDS)
    qtbot.waitUntil(lambda: chosen.key == WORDS)
    low = session.run.model.id_of(b"low")
    trained.select(PickedPiece(low))
    session.document.set_text("wider")
    assert trained.piece == low != chosen.piece
    assert chosen.tokenizer.label(chosen.piece) == "low"
    trained.select(PickedPiece(session.run.model.id_of(b"est")))
    assert chosen.picked is None


def test_a_token_grows_with_the_run_but_keeps_its_piece_before_that_is_made(session):
    text, labels = session.trained_text, []
    session.playhead.seek(3)
    text.select(PickedToken(0))
    for step in (4, 0, 3):
        session.playhead.seek(step)
        labels.append(text.tokenizer.label(text.piece))
    assert labels == ["low", "lo", "lo"]
    session.document.set_text("lowest")
    assert session.document.selection is text.picked is None


def test_tokens_and_boundaries_on_the_same_bytes_are_told_apart(qtbot, session):
    tokenizer = session.run.tokenizer().with_special(["<s>", "</s>"])
    start, end = tokenizer.pipeline.added_by_id
    tokenizer.pipeline = replace(tokenizer.pipeline, before=(start, start), after=(end, end))
    session.shelf.add("wrapped", tokenizer)
    text = session.chosen_text
    text.choose("wrapped")
    text.set_special(allow=False, add=True)
    for typed, tokens in (("", 4), ("low", 5)):
        session.document.set_text(typed)
        for pick in (*map(PickedToken, range(tokens)), *map(PickedBoundary, range(tokens - 1))):
            text.select(pick)
            assert repr(text.picked) == repr(pick)
