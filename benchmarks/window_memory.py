"""The real window's memory after heavy use, as JSON. `benchmarks.window` starts it."""

import json
import sys
import time
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from explorer.storage.lessons.reader import built_in_lessons
from explorer.ui.headless.scripted import ScriptedWindow, scripted_window
from explorer.ui.theme.theme import theme

LARGE_TEXT = 4_000_000


def _megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def _theme_change(scripted: ScriptedWindow) -> float:
    seconds = []
    for name in ("dark", "light", "dark", "contrast", "light"):
        start = time.perf_counter()
        theme().set_name(name)
        QApplication.processEvents()
        QApplication.processEvents()
        seconds.append(time.perf_counter() - start)
        scripted.settle()
    return median(seconds)


def lessons(scripted: ScriptedWindow) -> dict[str, float]:
    panel = scripted.window.lessons
    for lesson in built_in_lessons().values():
        panel.start(lesson)
        for _ in lesson.steps:
            scripted.settle()
            if missing := " ".join(panel.course.missing):
                raise SystemExit(f"The lessons need more: run token-explorer fetch {missing}")
            panel.next()
        panel.leave()
        scripted.settle()
    return {"held": _megabytes("VmRSS"), "theme": _theme_change(scripted)}


def large_text(scripted: ScriptedWindow, corpus: str) -> dict[str, float]:
    session = scripted.window.session
    with Path(corpus).open(encoding="utf-8") as file:
        text = file.read(LARGE_TEXT)
    scripted.window.show_workspace("encode")
    session.chosen_text.choose("cl100k_base")
    scripted.settle()
    session.document.set_text(text)
    scripted.settle()
    if session.chosen_text.encoding.text != text:
        raise SystemExit("The large text was not encoded.")
    return {}


if __name__ == "__main__":
    with scripted_window() as driven:
        driven.window.show()
        found = lessons(driven) if sys.argv[1] == "lessons" else large_text(driven, sys.argv[1])
        json.dump(found | {"peak": _megabytes("VmHWM")}, sys.stdout)
