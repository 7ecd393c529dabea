"""The suite's own safety nets must be able to fail."""

import os
import subprocess
import sys
import threading
from socketserver import TCPServer

from tests.support.cases import ROOT

CARELESS_TESTS = """
import pytest
from PySide6.QtCore import QThread, qWarning

def test_leaks(qapp):
    QThread(qapp).start()

def test_warns():
    qWarning("careless")

def test_skips():
    pytest.skip("no data")

def test_is_careful():
    pass
"""
TESTS_OF_TWO_FILES = """
import pytest
from tests.support.hub import hub_file

@pytest.mark.parametrize("name", ["vocab.json", "merges.txt"])
def test_file(name):
    hub_file("openai-community/gpt2", name)
"""


def run_pytest(*arguments, env=None):
    options = ["-c", "pyproject.toml", "-p", "tests.conftest", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *options, *arguments]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)


def test_leaked_threads_qt_warnings_and_forbidden_skips_fail(tmp_path):
    (tmp_path / "test_careless.py").write_text(CARELESS_TESTS)
    result = run_pytest("--no-skips", tmp_path)
    assert "left threads running" in result.stdout
    assert "careless" in result.stdout
    assert "Skipped under --no-skips" in result.stdout
    assert "2 passed" in result.stdout
    assert result.returncode == 1


def test_a_hub_that_does_not_answer_is_asked_once(tmp_path):
    (tmp_path / "test_two_files.py").write_text(TESTS_OF_TWO_FILES)
    calls = []
    with TCPServer(("127.0.0.1", 0), lambda *call: calls.append(call)) as hanging_up:
        threading.Thread(target=hanging_up.serve_forever, args=(0.01,), daemon=True).start()
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hanging_up.server_address[1]}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "PYTEST_ADDOPTS": "",
        }
        result = run_pytest(tmp_path, env=os.environ | hub)
        hanging_up.shutdown()
    assert "2 skipped" in result.stdout
    assert len(calls) == 1
