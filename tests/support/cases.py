"""Where the test inputs are, and the awkward texts as a ready parametrization."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "storage" / "samples"
CASES = ROOT / "tests" / "cases"
SHARED_DATA = ROOT.parent / "shared" / "data"

# Use as @pytest.mark.parametrize("text", AWKWARD_TEXTS).
AWKWARD_TEXTS = [
    pytest.param(case["text"], id=case["why"])
    for case in json.loads((CASES / "texts.json").read_text(encoding="utf-8"))
]
