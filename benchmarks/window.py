"""How the real window keeps up: frames during training, jumps, typing, pasting, launch, memory.

Each measurement runs in a process of its own, with settings in a temporary folder.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.report import Row
from explorer.storage.folders import cache_folder

FRAME_MS = 1000 / 60
STALL_MS = 150
_LAUNCHES = 5
_GIVE_UP_SECONDS = 900
_ROOT = Path(__file__).resolve().parent.parent


def run(corpus: Path) -> list[Row]:
    """Where Linux has no display, this starts itself again under Xvfb."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform != "linux" or has_display:
        return _measure(corpus)
    if shutil.which("xvfb-run") is None:
        raise SystemExit("The window benchmark needs a display: install xvfb.")
    xvfb = ("xvfb-run", "-a", "-s", "-screen 0 1920x1080x24")
    rows = json.loads(
        _output("benchmarks.window", str(corpus.resolve()), under=xvfb, installed=True)
    )
    return [Row(*row) for row in rows]


def _measure(corpus: Path) -> list[Row]:
    timings = json.loads(_output("benchmarks.window_probe", str(corpus.resolve())))

    def to_paint(work: str, name: str, limit: float, target: str) -> Row:
        slow = float(np.percentile(timings[name], 95))
        ours = (
            f"median {median(timings[name]):.0f} ms ({median(timings[f'{name} cpu']):.0f} ms CPU), "
            f"p95 {slow:.0f} ms"
        )
        return Row(work, ours, "", f"p95 within {target}", slow <= limit)

    def pasted(work: str, name: str) -> Row:
        longest = max(timings[name])
        target = f"no gap over {STALL_MS} ms"
        return Row(work, f"longest gap {longest:.0f} ms", "", target, longest <= STALL_MS)

    idle, busy = (float(np.percentile(timings[name], 99)) for name in ("idle", "training"))
    longest = max(timings["training"])
    return [
        Row(
            "gap between frames while the corpus is read and trained",
            f"p99 {busy:.0f} ms, longest {longest:.0f} ms",
            f"idle window: p99 {idle:.0f} ms",
            f"p99 at most 2× idle; none over {STALL_MS} ms",
            busy <= 2 * idle and longest <= STALL_MS,
        ),
        to_paint("jump to any of 32,000 steps", "jump", 2 * FRAME_MS, "two frames"),
        to_paint("jump to any of 200,000 steps", "far jump", 2 * FRAME_MS, "two frames"),
        to_paint("keystroke in 10 kB, to paint", "keystroke", FRAME_MS, "one frame"),
        pasted("pasting 1 MB", "paste lines"),
        to_paint("scrolling it", "scroll lines", FRAME_MS, "one frame"),
        pasted("pasting 1 MB as one line", "paste one line"),
        to_paint("scrolling that line", "scroll one line", FRAME_MS, "one frame"),
        to_paint("searching 200,000 rows", "search", STALL_MS, f"{STALL_MS} ms"),
        _launch(),
        *_memory(corpus),
    ]


def _memory(corpus: Path) -> list[Row]:
    after, large = (
        json.loads(_output("benchmarks.window_memory", work, installed=True))
        for work in ("lessons", str(corpus.resolve()))
    )
    held, theme, peak = after["held"], after["theme"], large["peak"]
    return [
        Row(
            "memory after all lessons",
            f"{held:.0f} MB",
            f"peak on the way: {after['peak']:.0f} MB",
            "at most 450 MB",
            held <= 450,
        ),
        Row("a change of theme then", f"{theme:.2f} s", "", "at most 0.2 s", theme <= 0.2),
        Row("4 MB in Encode: peak memory", f"{peak:.0f} MB", "", "at most 600 MB", peak <= 600),
    ]


def _launch() -> Row:
    def seconds(which: str) -> float:
        started = time.time()
        return float(_output("benchmarks.window_launch", which)) - started

    # In turns, so that a change in the machine's load falls on both.
    turns = [(seconds("ours"), seconds("bare")) for _ in range(_LAUNCHES)]
    ours, bare = (median(times) for times in zip(*turns, strict=True))
    return Row(
        "launch to first paint",
        f"{ours:.2f} s ({ours / bare:.1f}×)",
        f"bare PySide6 + pyqtgraph: {bare:.2f} s",
        "at most 1.6×",
        ours <= 1.6 * bare,
    )


def _output(
    module: str, argument: str, under: tuple[str, ...] = (), *, installed: bool = False
) -> str:
    """`installed` lends it the user's downloaded tokenizers and tables."""
    with TemporaryDirectory() as home:
        if installed:
            (Path(home) / "cache").symlink_to(cache_folder())
        return subprocess.run(
            [*under, sys.executable, "-m", module, argument],
            cwd=_ROOT,
            env={**os.environ, "TOKEN_EXPLORER_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
            timeout=_GIVE_UP_SECONDS,
        ).stdout


if __name__ == "__main__":
    measured = _measure(Path(sys.argv[1]))
    json.dump([[row.work, row.ours, row.peer, row.target, row.met] for row in measured], sys.stdout)
