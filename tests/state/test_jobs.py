"""What a job does to the whole process, and that all of it is put back."""

import gc
import sys
import threading
import weakref

import pytest

from explorer.core.errors import ExplorerError
from explorer.state.jobs import Job, all_delivered


def process_state():
    return sys.getswitchinterval(), gc.isenabled(), gc.get_freeze_count()


@pytest.fixture
def job(qtbot):
    qtbot.waitUntil(all_delivered)
    return Job()


@pytest.mark.parametrize("ending", ["result", "error", "cancel"])
def test_the_process_is_put_back_however_work_ends(qtbot, job, ending):
    before, go = process_state(), threading.Event()

    def work():
        go.wait(30)
        if ending == "error":
            raise ExplorerError("It failed.")

    job.run(work, [].append)
    interval, collecting, _ = process_state()
    if ending == "cancel":
        job.cancel()
    go.set()
    qtbot.waitUntil(all_delivered)
    assert interval < before[0]
    assert not collecting
    assert process_state() == before


def test_it_is_put_back_only_after_the_last_of_two(qtbot, job):
    before, go, quick = process_state(), threading.Event(), Job()
    job.run(lambda: go.wait(30), [].append)
    quick.run(list, [].append)
    qtbot.waitUntil(lambda: not quick.busy)
    collecting = gc.isenabled()
    go.set()
    qtbot.waitUntil(all_delivered)
    assert not collecting
    assert process_state() == before


def test_a_collector_that_was_off_stays_off(qtbot, job):
    gc.disable()
    try:
        job.run(list, [].append)
        qtbot.waitUntil(all_delivered)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_a_cycle_alive_during_large_work_can_still_be_collected(qtbot, job):
    class Cycle:
        def __init__(self):
            self.itself = self

    cycle, results = Cycle(), []
    left = weakref.ref(cycle)
    job.run(lambda: [[] for _ in range(200_000)], results.append)
    qtbot.waitUntil(all_delivered)
    del cycle
    gc.collect()
    assert len(results[0]) == 200_000
    assert left() is None
