import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.cases import ROOT


@pytest.fixture
def robot(tmp_path, no_publisher):
    """Runs one, and gives its report. A crash or a hang fails the test with its last actions."""

    def run(name, *arguments):
        settings = os.environ | {"HF_ENDPOINT": no_publisher, "PYTHONUTF8": "1"}
        if settings["QT_QPA_PLATFORM"] == "offscreen":
            settings["QT_QPA_PLATFORM"] += ":configfile=tests/net/screen.json"
        command = [sys.executable, "-m", "tests.net", name, *map(str, (tmp_path, *arguments))]
        log = tmp_path / "actions.log"
        with log.open("w") as actions:
            ended = subprocess.run(
                command,
                cwd=ROOT,
                env=settings,
                stdout=actions,
                stderr=subprocess.PIPE,
                check=False,
            )
        said = ended.stderr.decode(errors="replace")
        if ended.returncode:
            last = "\n".join(log.read_text("utf-8").splitlines()[-12:])
            what = " ".join(map(str, (name, *arguments)))
            pytest.fail(f"{what} died with code {ended.returncode} after:\n{last}\n{said[:8_000]}")
        sys.stderr.write(f"Every action is in {log}\n{said}")
        return json.loads((tmp_path / "report.json").read_text("utf-8"))

    return run


@pytest.fixture
def some_installed(catalog, embedding_tables):
    """One tokenizer of each algorithm, and one table. The rest are on offer for download."""
    for folder in catalog.iterdir():
        if folder.name not in ("gpt2", "bert-base-uncased", "t5-small", "gpt2-embeddings"):
            shutil.rmtree(folder)
