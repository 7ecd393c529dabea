"""Preferences, and the user's folders."""

import json
import shutil
from pathlib import Path

import pytest

from explorer.storage.user.drafts import drafts_folder
from explorer.storage.user.preferences import Preferences, preferences_path
from explorer.ui.headless.scripted import scripted_window
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.panels.panes import Panes
from tests.support.cases import ROOT
from tests.support.window import answer, dispose, open_window, settle, type_corpus

SAMPLES = ROOT / "tests" / "storage" / "samples"


@pytest.fixture
def launch(qtbot, window):
    """Open another window, as a launch with no file does."""
    opened = []

    def launch():
        opened.append(open_window(qtbot))
        opened[-1].recovering.offer()
        settle(qtbot)
        return opened[-1]

    yield launch
    for other in opened:
        dispose(other)


def install(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(SAMPLES / sample, path))


def look():
    return theme().name, theme().zoom, theme().reduced_motion


def test_the_layout_comes_back(qtbot, window, launch):
    panes = window.findChild(Panes, "cards")
    before = panes.sizes()
    panes.moveSplitter(before[0] + 60, 1)
    moved = panes.sizes()
    assert moved != before
    window.close()
    assert launch().findChild(Panes, "cards").sizes() == pytest.approx(moved, abs=3)


def test_the_size_and_the_theme_are_stored(qtbot, window):
    theme().set_name("dark")
    window.showMaximized()
    window.close()
    assert Preferences(preferences_path()).get("theme", "") == "dark"
    other = type(window)()
    assert other.isMaximized()
    dispose(other)


def test_the_version_1_preferences_still_apply(window, launch):
    window.close()
    install("preferences-v1.json", preferences_path())
    assert launch().preferences.recent_files() == [Path("lesson.json")]
    assert look() == ("dark", 1.25, True)


@pytest.mark.parametrize(
    "content",
    [
        '{"format": "token-ex',
        "[]",
        (
            '{"format": "token-explorer-preferences", "version": 1, "theme": "pink", "zoom": NaN,'
            ' "geometry": "é", "panes": {"cards": [1, "2", 3], "train": 4}, "recent": [5]}'
        ),
    ],
)
def test_damaged_preferences_stop_nothing(window, launch, content):
    window.close()
    preferences_path().write_text(content, "utf-8")
    assert launch().preferences.recent_files() == []
    assert look() == ("light", 1.0, False)


def test_newer_preferences_are_left_alone(tmp_path):
    path, content = tmp_path / "p.json", '{"format": "token-explorer-preferences", "version": 2}'
    path.write_text(content)
    preferences = Preferences(path)
    preferences.update(theme="dark")
    assert (preferences.get("theme", ""), path.read_text()) == ("dark", content)


def test_two_windows_keep_each_others_preferences(tmp_path):
    path = tmp_path / "p.json"
    first, second = Preferences(path), Preferences(path)
    first.update(later_key=1)
    first.add_recent(tmp_path / "a")
    second.add_recent(tmp_path / "b")
    assert first.recent_files() == [tmp_path / "b", tmp_path / "a"]
    assert json.loads(path.read_text())["later_key"] == 1


def test_an_unwritable_home_stops_nothing(qtbot, launch, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TOKEN_EXPLORER_HOME", str(tmp_path / "file"))
    window = launch()
    type_corpus(qtbot, window, "hug hug")
    qtbot.waitUntil(lambda: "No spare copy" in window.banner.text())
    window.close()
    answer(qtbot, window, "Discard")
    assert not window.isVisible()


def test_a_scripted_window_leaves_the_users_files_alone(qtbot, user_folders, tmp_path):
    def contents():
        return {path: path.read_bytes() for path in user_folders.rglob("*") if path.is_file()}

    install("preferences-v1.json", preferences_path())
    install("draft-v1.json", drafts_folder() / "old.json")
    (tmp_path / "own.txt").write_text("hug hug")
    before = contents()
    with scripted_window() as scripted:
        scripted.window.show()
        scripted.window.files.open_paths([tmp_path / "own.txt"])
        scripted.settle()
        assert (scripted.window.files.work.name, look()) == ("own.txt", ("light", 1.0, False))
    assert (scripted.window.isVisible(), contents()) == (False, before)
    dispose(scripted.window)
