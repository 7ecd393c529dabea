"""Background encoding, and what long work leaves behind."""

import gc
import weakref

from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.training import train
from explorer.state.tokens.live_encoding import LiveEncoding

CLASSIC = Corpus.from_counts({"low": 5, "lower": 2, "newest": 6, "widest": 3})
CHARS = Settings().with_scheme(Scheme.CHARS)


def test_scrubbing_a_long_text_shows_the_step_under_way_and_then_the_last_one(qtbot):
    trace, shown = train(CLASSIC, CHARS), []
    live = LiveEncoding(trace.tokenizer(0))
    live.changed.connect(lambda: shown.append(live.tokenizer.step))
    for step in (1, 2, 3, 4):
        live.encode(trace.tokenizer(step), "lowest " * 9_000)
    qtbot.waitUntil(lambda: not live.busy)
    assert shown == [1, 4]
    assert live.encoding.labels[:2] == ["low", "est"]


def test_a_run_is_freed_without_the_cyclic_collector():
    """Jobs put large results where the collector seldom looks, so a cycle would linger."""
    gc.disable()
    try:
        trace = train(CLASSIC, CHARS)
        trace.tokenizer().encode("lowest")
        left = [weakref.ref(part) for part in (trace, trace.model, trace.closed)]
        del trace
        assert [part() for part in left] == [None] * 3
    finally:
        gc.enable()
