"""Worker processes start and count. Each one starts the program anew."""

import multiprocessing

from explorer.core.corpus.parallel_tally import ParallelTally
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.split import Split
from explorer.ui.headless.scripted import ScriptedWindow
from explorer.ui.headless.self_test.check import Check, expect

_PATIENCE_SECONDS = 120


def _workers_count(_: ScriptedWindow) -> None:
    # A pool replaces for ever a worker that cannot start, so one is tried alone first.
    trial = multiprocessing.get_context("spawn").Process(target=Normalization, daemon=True)
    trial.start()
    trial.join(_PATIENCE_SECONDS)
    expect(("exit status", trial.exitcode), ("exit status", 0))

    tally = ParallelTally(Split.named("whitespace"), Normalization(), workers=2, alone=0, batch=200)
    for _round in range(10):
        tally.feed("low lower low " * 50)
    expect(("workers", len(multiprocessing.active_children())), ("workers", 2))
    tally.end_text()
    tally.settle()
    expect(dict(tally.counts), {"low": 1000, "lower": 500})


CHECKS = (Check("worker processes count", _workers_count),)
