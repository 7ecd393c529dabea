"""Every view and lesson step in turn. Each stop yields its name once the window shows it."""

from explorer.storage.corpus.presets import load_preset
from explorer.storage.lessons.reader import built_in_lessons
from explorer.ui.shell.workspaces import WORKSPACES
from explorer.ui.teaching.presenting.presenter import zoom_for
from explorer.ui.theme.theme import theme
from tests.looks.faults import faults_of, out_of_view

SIZES = (1366, 768), (1280, 720), (1920, 1080)
_PRESETS = "prose", "classic-wordpiece", "classic-unigram"
_TOKENIZERS = "bert-base-uncased", "t5-small"
_STEP = 2


def _each_view(window, settle, prefix):
    for view in window.workspace.views():
        window.workspace.show_view(view)
        settle()
        yield f"{prefix}-{view}"
    window.workspace.show_view(None)


def views_of(window, settle, workspace):
    """As first seen, then under the other algorithms."""
    window.show_workspace(workspace)
    settle()
    yield from _each_view(window, settle, workspace)
    for name in _PRESETS if workspace == "train" else ():
        window.files.open_preset(load_preset(name))
        settle()
        window.session.playhead.seek(_STEP)
        yield from _each_view(window, settle, f"train-{name}")
    for name in _TOKENIZERS if workspace == "encode" else ():
        window.session.chosen_text.choose(name)
        settle()
        yield from _each_view(window, settle, f"encode-{name}")


def first_screen(window, settle, name):
    """As a new user sees it."""
    window.welcome.set_wanted(True)
    settle()
    yield name
    window.welcome.set_wanted(False)


def steps_of(window, settle, name):
    """A step with a question is seen before and after "Show me"."""
    lesson, panel = built_in_lessons()[name], window.lessons
    panel.start(lesson)
    for number, step in enumerate(lesson.steps, 1):
        settle()
        yield f"lesson-{name[:2]}-{number:02}"
        if step.question and panel.sheet.question:
            panel.sheet.question.show_button.click()
            settle()
            yield f"lesson-{name[:2]}-{number:02}-shown"
        panel.next()
    panel.leave()
    panel.toggle()


def present(window, settle):
    """Beside a lesson, as on a screen of the window's size."""
    window.lessons.toggle()
    window.presenter.set_active(True)
    window.showNormal()  # Offscreen, the whole screen is a small square.
    window.resize(window.minimumSize())
    settle()
    window.presenter.hint.hide()
    theme().set_zoom(zoom_for(window.minimumSize(), lesson=True))


def tours():
    """Each takes the window and a function that waits for it."""
    found = {"first": (first_screen, "first")} | {name: (views_of, name) for name in WORKSPACES}
    return found | {name[:2]: (steps_of, name) for name in built_in_lessons()}


def faults_here(window):
    found, panel = faults_of(window), window.lessons
    if panel.active:
        parts = window.workspace.parts()
        subjects = [widget for part in panel.subject for widget in parts[part]]
        asking = [panel.stage.question_area] if panel.stage.asks else []
        found += out_of_view([panel.sheet, *asking, *subjects])
    return found
