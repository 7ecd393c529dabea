import pytest

from explorer.analysis.compare.translations import difference, shape_of
from explorer.storage.corpus.passages import built_in_passage


def judged(texts):
    return difference({name: shape_of(text) for name, text in texts.items()})


@pytest.fixture
def udhr(shared_data):
    return {path.stem: path.read_text("utf-8") for path in (shared_data / "udhr").glob("*.txt")}


def test_translations_into_17_languages_pass(udhr):
    assert len(udhr) == 17
    assert judged(udhr) == judged(built_in_passage().texts) == ""


def test_as_many_lines_of_other_content_do_not(udhr):
    english, hindi = udhr["eng"].splitlines(), udhr["hin"].splitlines()
    assert "long lines of b" in judged({"a": "\n".join(english[:15]), "b": "\n".join(hindi[15:])})
    assert judged({"a": " ".join(english), "b": hindi[0]}) == "a is far longer than b"
