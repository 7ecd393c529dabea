"""Every built-in lesson can be shown, and a workshop file opens."""

from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.storage.catalog.entries import ENTRIES
from explorer.storage.lessons.glossary import load_glossary
from explorer.storage.lessons.reader import built_in_lessons
from explorer.ui.headless.scripted import ScriptedWindow
from explorer.ui.headless.self_test.check import Check, expect

_WORKSHOP = """format = "token-explorer-lesson"
version = 1
title = "Pets"
corpora.pets.text = "hug: 10\\npug: 5"

[[step]]
title = "Counting"
text = "The first pair occurs {count 1} times."
scene = { corpus = "pets", scheme = "chars", step = 1, text = "hug" }
"""


def _lessons_are_there(_: ScriptedWindow) -> None:
    expect((bool(built_in_lessons()), bool(load_glossary())), (True, True))


def _every_step_shows(scripted: ScriptedWindow) -> None:
    """A step may lack only what the app does not carry, and must then offer it."""
    lessons = scripted.window.lessons
    try:
        for name, lesson in built_in_lessons().items():
            lessons.start(lesson)
            for number in range(1, len(lesson.steps) + 1):
                scripted.settle()
                course, sheet = lessons.course, lessons.sheet
                assert sheet is not None
                lacking = [one for one in course.missing if ENTRIES[one].bundled]
                shown = course.shown is not None or sheet.offer.isVisible()
                expect((name, number, lacking, shown), (name, number, [], True))
                lessons.next()
    finally:
        lessons.leave()
        lessons.toggle()


def _a_workshop_opens(scripted: ScriptedWindow) -> None:
    window, own = scripted.window, scripted.window.session
    with TemporaryDirectory() as folder:
        path = Path(folder) / "pets.toml"
        path.write_text(_WORKSHOP, "utf-8")
        window.files.open_paths([path])
        scripted.settle()
    shown, labels = window.lessons.course.shown, window.session.trained_text.encoding.labels
    window.lessons.toggle()
    expect((shown and shown.text, labels), ("The first pair occurs 15 times.", ["h", "ug"]))
    expect(window.session is own, True)


CHECKS = (
    Check("the lessons and the glossary load", _lessons_are_there),
    Check("every step of every lesson shows", _every_step_shows, standalone_only=True),
    Check("a workshop file opens", _a_workshop_opens),
)
