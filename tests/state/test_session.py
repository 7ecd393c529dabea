import gc
import random

import pytest

from explorer.core.trace import Stop
from explorer.core.unigram.trace import UnigramTrace
from explorer.state.jobs import Job, running_threads
from explorer.state.session import Session
from tests.support.runs import CLASSIC, corpus_of, merges, run, settings_of

LONG_RUN = settings_of(merges=1_000_000, min_count=1)


@pytest.fixture(scope="module")
def large():
    rng = random.Random(1)
    return corpus_of({"".join(rng.choices("abcdefghijklmnop", k=14)): 1 for _ in range(30_000)})


@pytest.fixture
def session(qtbot):
    session = Session(corpus_of(CLASSIC), settings_of(scheme="chars"), "lowest")
    qtbot.waitUntil(lambda: not session.busy)
    yield session
    session.close()
    assert running_threads() == 0
    assert gc.isenabled()


def test_a_run_is_given_only_as_the_kind_that_it_is(qtbot, session):
    assert session.trace is session.run
    with pytest.raises(TypeError, match="not a UnigramTrace"):
        session.run_as(UnigramTrace)
    session.set_settings(settings_of(algorithm="unigram"))
    qtbot.waitUntil(lambda: not session.busy)
    assert session.run_as(UnigramTrace) is session.run
    with pytest.raises(TypeError, match="not a Trace"):
        _ = session.trace


def start_long_run(qtbot, session, corpus):
    session.open(corpus, LONG_RUN)
    qtbot.waitUntil(lambda: len(session.trace) > 20, timeout=20_000)
    assert session.training.running


def test_the_typed_text_follows_the_playhead(session):
    session.playhead.seek(4)
    assert session.trained_text.encoding.labels == ["low", "est"]
    session.playhead.seek(1)
    assert session.trained_text.encoding.labels == ["l", "o", "w", "es", "t"]


def test_a_long_text_is_encoded_in_the_background_once_it_is_watched(qtbot, session):
    session.document.set_text("lowest " * 9_000)
    session.playhead.seek(4)
    qtbot.waitUntil(lambda: not session.busy)
    assert not session.trained_text.up_to_date
    session.trained_text.set_watched(session, True)
    qtbot.waitUntil(lambda: not session.busy)
    assert session.trained_text.encoding.labels == ["low", "est"] * 9_000


def test_changing_a_setting_keeps_the_playhead_where_it_can(qtbot, session):
    session.playhead.seek(5)
    for options, step in (({"scheme": "end-of-word"}, 5), ({"merges": 3}, 3)):
        session.set_settings(settings_of(**options))
        qtbot.waitUntil(lambda: not session.busy)
        assert session.playhead.step == session.trained_text.tokenizer.step == step


def test_a_setting_that_fails_changes_nothing(qtbot, session):
    trace, settings = session.trace, session.document.settings
    with qtbot.waitSignal(session.problem) as problem:
        session.set_settings(settings_of(vocab_size=3))
    assert "cannot hold" in problem.args[0]
    assert (session.trace, session.document.settings) == (trace, settings)


def test_early_merges_can_be_stepped_through_during_training(qtbot, session, large):
    start_long_run(qtbot, session, large)
    session.playhead.seek(3)
    learned = len(session.trace)
    qtbot.waitUntil(lambda: len(session.trace) > learned)
    assert session.playhead.step == 3


def test_no_step_arrives_after_stop(qtbot, session, large):
    start_long_run(qtbot, session, large)
    session.training.stop()
    learned = len(session.trace)
    qtbot.waitUntil(lambda: running_threads() == 0)
    qtbot.wait(60)
    assert (len(session.trace), session.trace.stop) == (learned, Stop.STOPPED)


def test_no_step_of_the_old_run_reaches_the_new_one(qtbot, session, large):
    start_long_run(qtbot, session, large)
    session.open(corpus_of(CLASSIC), settings_of())
    qtbot.waitUntil(lambda: not session.busy and running_threads() == 0)
    assert merges(session.trace) == merges(run(CLASSIC))


def test_closing_in_mid_run_leaves_no_thread(qtbot, session, large):
    start_long_run(qtbot, session, large)
    session.close()
    assert running_threads() == 0


def test_a_fault_in_a_job_surfaces_on_the_gui_thread(qtbot):
    job = Job()
    with qtbot.captureExceptions() as faults:
        job.run(lambda: 1 // 0, print)
        qtbot.waitUntil(lambda: not job.busy)
    assert [kind for kind, _, _ in faults] == [ZeroDivisionError]
