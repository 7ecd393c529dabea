"""The examples in the docstrings of every module."""

import doctest
import re
from importlib import import_module

import pytest

from tests.support.cases import ROOT

PROMPT = re.compile(r"^\s*>>> ", re.MULTILINE)
EXAMPLES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): count
    for folder in ("explorer", "benchmarks", "tests/support")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if (count := len(PROMPT.findall(path.read_text(encoding="utf-8"))))
}


def test_modules_and_packages_are_found():
    assert {"explorer", "explorer.core.bpe.readable"} <= EXAMPLES.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_of(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(import_module(name), verbose=False)
    assert not result.failed
    assert result.attempted == EXAMPLES[name], "Some examples stand where doctest does not look."
