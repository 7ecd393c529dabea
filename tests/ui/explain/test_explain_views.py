import pytest
from PySide6.QtCore import Qt

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.state.selection import PickedBoundary, PickedPiece, PickedToken
from explorer.state.session import Session
from explorer.state.shelf import CHARACTERS, WORDS
from explorer.storage.formats.tiktoken.reader import read_tiktoken
from explorer.ui.explain.pipeline import PipelineView
from explorer.ui.explain.replay import ReplayView
from explorer.ui.explain.subject import NO_TEXT
from explorer.ui.explain.why import WhyCard
from tests.support.runs import CLASSIC
from tests.support.window import LEFT, settle


@pytest.fixture
def session(qtbot):
    session = Session(
        Corpus.from_counts(CLASSIC), Settings().with_scheme(Scheme.CHARS), "low lowest"
    )
    settle(qtbot)
    session.playhead.seek(4)
    yield session
    session.close()


@pytest.fixture
def show(qtbot, session):
    views = []

    def show(kind):
        view = WhyCard(session, session.chosen_text) if kind is WhyCard else kind(session)
        views.append(view)
        qtbot.addWidget(view)
        view.resize(740, 230)
        view.show()
        return view

    return show


def test_with_no_selection_the_first_cut_word_is_shown(show):
    assert show(WhyCard).explanation.text() == "No merge of this tokenizer joins low + est."
    described = show(PipelineView).canvas.accessibleDescription()
    assert "Merges (4 merges applied): low | est. Ids (2 tokens): 14 | 12." in described


def test_a_trained_token_has_its_tree_count_rivals_and_words(qtbot, session, show):
    card = show(WhyCard)
    session.chosen_text.select(PickedToken(2))
    assert (card.title(), card.note()) == ("Why est?", "id 12 · rank 2")
    assert "9 times: 6 in newest, 3 in widest. It beat l + o (7)" in card.explanation.text()
    assert card.canvas.accessibleDescription() == "est is es + t, rank 2. es is e + s, rank 1."
    qtbot.mouseClick(card.link, LEFT)
    assert session.playhead.step == 2
    session.chosen_text.select(PickedPiece(14))
    assert card.status.text() == "not learned yet at this step"


def test_a_boundary_links_to_the_merge_that_closes_it(qtbot, session, show):
    card = show(WhyCard)
    session.playhead.seek(3)
    session.chosen_text.select(PickedBoundary(0))
    assert card.canvas.accessibleDescription() == "stay apart: lo | w; merge 4, later: lo + w → low"
    qtbot.mouseClick(card.link, LEFT)
    assert card.title() == "Why low?"


def test_a_published_token_invents_no_count(session, show, shared_data):
    card = show(WhyCard)
    session.shelf.add("gpt", read_tiktoken(shared_data / "vocabularies/cl100k_base.tiktoken"))
    session.chosen_text.choose("gpt")
    session.chosen_text.select(PickedToken(0))
    assert card.explanation.text().endswith("Its training counts are not published.")


def test_the_replay_by_button_and_by_key(qtbot, show):
    page = show(ReplayView).page
    assert page.caption.text() == "e + s has the lowest rank, 1, so it becomes es."
    assert "l + o: 3; o + w: none" in page.canvas.accessibleDescription()
    qtbot.mouseClick(page.next, LEFT)
    qtbot.keyClick(page.canvas, Qt.Key.Key_Right)
    assert page.counter.text() == "2 of 4 merges"
    qtbot.keyClick(page.canvas, Qt.Key.Key_End)
    assert page.canvas.accessibleDescription().startswith("low is lo + w, rank 4.")
    assert not page.next.isEnabled()
    qtbot.mouseClick(page.back, LEFT)
    assert page.caption.text() == "No pair that is left has a rank, so it stays 2 tokens."


def test_a_hidden_view_waits_until_it_is_shown(session, show):
    view = show(PipelineView)
    view.hide()
    session.document.set_text("newest")
    assert session.chosen_text.encoding.text == "low lowest"
    view.show()
    assert view.stages[0].cells[0].label == "newest"


def test_every_kind_of_text_and_pick_is_drawn(qtbot, session, show):
    card, pipeline, _ = views = [show(kind) for kind in (WhyCard, PipelineView, ReplayView)]
    session.document.set_special_tokens(("<s>",))
    session.chosen_text.set_special(allow=True, add=True)
    for key in (session.chosen_text.key, CHARACTERS, WORDS):
        session.chosen_text.choose(key)
        settle(qtbot)
        for text in ("<s>é e\u0301", "lowest" * 500):
            session.document.set_text(text)
            tokens = min(len(session.chosen_text.encoding), 4)
            piece = PickedPiece(session.chosen_text.encoding.ids[0])
            picks = [*map(PickedToken, range(tokens)), *map(PickedBoundary, range(tokens - 1))]
            for picked in [*picks, piece]:
                session.chosen_text.select(picked)
                assert card.canvas.accessibleDescription()
                assert pipeline.stages[-1].cells
                assert not any(view.grab().isNull() for view in views)
    session.chosen_text.select(None)
    session.document.set_text("")
    assert card.explanation.text() == NO_TEXT
    assert pipeline.message.isVisible()


def test_a_boundary_that_leaves_no_room_for_its_diagram_names_its_tokens(show):
    card = show(WhyCard)
    assert card.canvas.isVisible()
    card.resize(360, 130)
    assert (card.canvas.isVisible(), card.note()) == (False, "low | est")


def test_a_tall_card_adds_the_surroundings(session, show):
    card = show(WhyCard)
    assert not card.context_canvas.isVisible()
    card.resize(380, 600)
    assert card.context_canvas.isVisible()
    assert "low is lo + w" in card.context_canvas.accessibleDescription()
    session.chosen_text.select(PickedToken(1))
    assert card.context.text().startswith("On its left: The split (white space) cut here")
    assert card.context.text().endswith("On its right: No merge of this tokenizer joins low + est.")
