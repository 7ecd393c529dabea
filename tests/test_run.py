"""What `run.py` says when pip fails. Its index is a folder or a port of our own."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.cases import ROOT

BUILT_WITH = '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copy(ROOT / "run.py", folder)
    return folder


def last_words(checkout, project, index):
    (checkout / "pyproject.toml").write_text(project)
    settings = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    settings |= {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "PIP_RETRIES": "1"}
    command = [sys.executable, checkout / "run.py"]
    done = subprocess.run(command, env=settings, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "ERROR" in done.stderr.upper()
    return done.stderr.splitlines()[-1]


def test_an_index_out_of_reach_is_the_networks_fault(checkout, no_publisher):
    assert "check the network" in last_words(checkout, BUILT_WITH, no_publisher)


def test_a_package_for_another_python_is_not(checkout, tmp_path):
    (tmp_path / "hatchling").mkdir()
    (tmp_path / "hatchling" / "index.html").write_text(
        '<!DOCTYPE html><a href="hatchling-1.0-py3-none-any.whl" data-requires-python="&lt;3">1</a>'
    )
    assert "this version of Python" in last_words(checkout, BUILT_WITH, tmp_path.as_uri())


def test_no_cause_is_made_up(checkout, tmp_path):
    assert "see the message from pip" in last_words(checkout, "[damaged", tmp_path.as_uri())
