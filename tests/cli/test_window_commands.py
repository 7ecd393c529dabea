import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from tests.support.tiny_tokenizers import write_model


def token_explorer(*arguments):
    """Run as on a server: no display, and no word of which platform to use."""
    unset = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-m", "explorer", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


def test_self_test_passes():
    done = token_explorer("self-test")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok      steps and encodes" in done.stdout


def test_screenshot_has_the_size_and_theme_asked_for(tmp_path):
    out = tmp_path / "shot.png"
    done = token_explorer("screenshot", "--out", out, "--size", "1280x720", "--theme", "dark")
    assert done.returncode == 0, done.stderr
    image = QImage(str(out))
    assert (image.width(), image.height()) == (1280, 720)
    assert image.pixelColor(1275, 360).lightness() < 60


def test_screenshot_refuses_a_step_that_does_not_exist(tmp_path):
    done = token_explorer("screenshot", "--out", tmp_path / "shot.png", "--step", "13")
    assert (done.returncode, done.stderr) == (2, "There is no step 13: choose one from 0 to 12.\n")
    assert not list(tmp_path.iterdir())


def test_screenshot_shows_a_published_tokenizer_at_a_step(tmp_path):
    shot = "screenshot", "--tokenizer", write_model(tmp_path / "tiny"), "--text", "ab"
    for step in range(2):
        done = token_explorer(*shot, "--step", step, "--out", tmp_path / f"{step}.png")
        assert done.returncode == 0, done.stderr
    assert QImage(str(tmp_path / "0.png")) != QImage(str(tmp_path / "1.png"))


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_file_that_cannot_be_reached_is_not_called_missing(command, tmp_path):
    (loop := tmp_path / "loop").symlink_to(loop)
    shot = "screenshot", "--out", tmp_path / "shot.png", "--lesson"
    for arguments in ((), shot, ("encode", "a", "--tokenizer")):
        status, _, err = command(*arguments, loop / "a.txt")
        assert (status, err.startswith("Cannot read")) == (2, True)
    assert "does not exist" in command(tmp_path / "a.txt")[2]
