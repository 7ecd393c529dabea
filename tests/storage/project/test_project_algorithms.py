"""A project of any algorithm brings back the tokenizer of every step, and the whole run."""

import pytest

from explorer.core.training import train
from explorer.storage.project.contents import Project
from explorer.storage.project.loading import load_project
from explorer.storage.project.saving import save_project
from tests.support.cases import ROOT
from tests.support.runs import CLASSIC, corpus_of, settings_of

TEXT = "lowest newer é"


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "wordpiece"},
        {"algorithm": "unigram"},
        {"algorithm": "unigram", "byte_fallback": True},
        {"scheme": "sentencepiece", "byte_fallback": True},
    ],
    ids=str,
)
def test_round_trip(tmp_path, options):
    corpus = corpus_of(CLASSIC)
    run = train(corpus, settings_of(**options))
    save_project(Project.of(corpus, run, step=len(run)), tmp_path / "run.json")
    project = load_project(tmp_path / "run.json")
    replayed = train(project.corpus, project.settings, project.script)
    assert (project.settings, project.steps, replayed.stop) == (run.settings, len(run), run.stop)
    for step in range(1, len(run) + 1):
        assert project.tokenizer().at(step).encode(TEXT).ids == run.tokenizer(step).encode(TEXT).ids
        assert replayed.step_fields(step) == run.step_fields(step)


@pytest.mark.parametrize(
    ("name", "labels"),
    [("wordpiece", ["lo", "##w", "##e", "##st"]), ("unigram", ["▁low", "e", "s", "t"])],
)
def test_the_samples_of_version_1_open(name, labels):
    project = load_project(ROOT / "tests" / "storage" / "samples" / f"project-{name}-v1.json")
    assert project.tokenizer().encode("lowest").labels == labels
    assert len(train(project.corpus, project.settings, project.script)) == project.steps
