import re
from dataclasses import fields

import pytest

from explorer.core.errors import ExplorerError
from explorer.core.text.sentences import literal, piece
from explorer.learning.lessons.fact_source import FactSource, NotInstalledError
from explorer.learning.lessons.facts import FACTS, fill
from explorer.learning.lessons.lesson import KINDS
from explorer.learning.lessons.quiz import read_number
from explorer.learning.lessons.scene import SETTINGS, Scene
from explorer.learning.lessons.staging import answering
from explorer.storage.lessons.reader import built_in_lessons, is_lesson, load_lesson, read_lesson
from explorer.storage.lessons.supplies import LessonSupplies
from tests.support.cases import ROOT
from tests.support.released import LESSON_STEPS, PARTS
from tests.support.spoken import spoken

SAMPLE = ROOT / "tests" / "storage" / "samples" / "lesson-v1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
MANUAL = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")


def shown(lesson, index):
    return LessonSupplies(lesson).shown(lesson.steps[index])


def test_facts_come_from_the_engine():
    text = shown(load_lesson(SAMPLE), 0).text
    assert spoken(text) == (
        "`e` + `s` occurs 9 times; with a marker, merge 3 makes `est</w>`. {Braces} stay."
    )


def test_any_tied_pair_is_right():
    posed = shown(load_lesson(SAMPLE), 1).posed
    assert {spoken(posed.choices[at]) for at in posed.right_choices} == {"`l` + `o`", "`o` + `w`"}


def test_boundaries_and_numbers():
    lesson = load_lesson(SAMPLE)
    assert (shown(lesson, 2).posed.cuts, lesson.steps[2].question.show.text) == ({3}, "lowest")
    posed = shown(lesson, 3).posed
    assert [posed.accepts_number(typed) for typed in ("15", "15.0", "14")] == [True, True, False]
    assert shown(lesson, 4).posed.right_choices == {1}


@pytest.mark.parametrize(
    ("typed", "number"),
    [("1,200", 1200), ("1 200", 1200), ("2,5", 2.5), ("0,350", 0.35), ("31 %", 31)],
)
def test_numbers_as_people_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saved_by_notepad(tmp_path, encoding):
    path = tmp_path / "lesson.txt"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert is_lesson(path)
    assert load_lesson(path).steps == load_lesson(SAMPLE).steps


@pytest.mark.parametrize(
    ("sound", "faulty", "cause"),
    [
        ("version = 1", "version = 3", "newer"),
        ('look = "pairs"', 'parts = ["pairs"]', "version = 2"),
        ('title = "Next"', 'title = "Next', "quotes"),
        ('title = "Next"', 'titel = "Next"', "did you mean title"),
        ("{pair 1}", "{__import__ os}", "no fact named"),
        ("{pair 1}", "{pair one}", "will not do"),
        ("{pair 1}", "{pair 1 with=/etc/passwd}", "with= must be"),
        ("scene = { step = 2 }", 'scene = { step = "two" }', "whole number"),
        ("scene = { step = 2 }", 'scene = { tokenizer = "a/hub-id" }', "no tokenizer named"),
        ("scene = { step = 2 }", 'scene = { scheme = "runes" }', "no scheme named"),
        ("answer = 2", "answer = 9", "right one's number"),
    ],
)
def test_a_fault_names_its_line(sound, faulty, cause):
    line = TEXT[: TEXT.index(sound)].count("\n") + 1
    with pytest.raises(ExplorerError, match=f"my.toml, line {line}: .*{cause}"):
        read_lesson(TEXT.replace(sound, faulty), "my.toml")


def test_a_fact_that_fails_names_its_step():
    with pytest.raises(ExplorerError, match=r"my.toml, line 8: There is no merge 99"):
        shown(read_lesson(TEXT.replace("{pair 1}", "{pair 99}"), "my.toml"), 0)


def test_a_missing_tokenizer_is_named_and_not_fetched():
    with pytest.raises(NotInstalledError, match="gpt2"):
        shown(read_lesson(TEXT.replace("{pair 1}", "{tokens with=gpt2}"), "my.toml"), 0)


def filled(template, **scene):
    return fill(template, FactSource(Scene("encode", **scene), LessonSupplies(load_lesson(SAMPLE))))


def test_backticks_mark_literals_and_pieces_but_a_fact_gives_no_markup():
    assert filled("`low` `` low`` `{pieces}` {piece 1} `{tokens}`", text="lowest", step=4) == (
        f"{literal('low')} {piece('␣low')} {piece('low')} {piece('est')} {piece('es')} "
        + literal("2")
    )
    assert filled("{decoded}", tokenizer="english", text="`a`") == "`a`"


def test_facts_about_single_tokens():
    facts = "{token 1} {token-id 1} {token-step 1} {piece-at 256} {partial-tokens} "
    assert spoken(filled(facts + "{tokens-holding a}", corpus="cafe", step=2, text="caré")) == (
        "`car` 257 2 `ca` 2 1"
    )


def test_facts_about_a_lattice(catalog):
    facts = "{segmentations}: {segmentation 2}, {segmentation-percent 1}"
    assert spoken(filled(facts, tokenizer="t5-small", text="hello")) == "8: `▁hell` `o`, 99.1"


@pytest.mark.parametrize(
    ("fact", "cause"),
    [
        ("{token 99}", "no token 99"),
        ("{piece-at 9999}", "no id 9999"),
        ("{score-working 1}", "wordpiece"),
        ("{segmentations}", "Unigram"),
        ("{probability tsew corpus=classic-unigram}", "no piece"),
        ("{learned with=english}", "1 to 30"),
        ("{segmentation 99 corpus=classic-unigram}", "no segmentation 99"),
    ],
)
def test_a_fact_that_does_not_fit_its_scene_says_why(fact, cause):
    with pytest.raises(ExplorerError, match=cause):
        filled(fact)


def test_the_manuals_example_works():
    lesson = read_lesson(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], "example")
    assert spoken(shown(lesson, 0).posed.solution) == "`u` + `g`"
    assert "`b` `ug` `s`" in spoken(shown(lesson, 1).text)
    assert shown(lesson, 2).posed.number == 3


def test_the_manual_has_every_fact_and_no_other():
    rows = re.findall(r"^\| (`.*?) \|", MANUAL, re.MULTILINE)
    assert {name for row in rows for name in re.findall(r"`\{([\w-]+)", row)} == set(FACTS)


def test_the_manual_has_every_key():
    keys = {*SETTINGS, *KINDS, *(field.name for field in fields(Scene))} - {"settings"}
    keys.update(*PARTS.values())
    assert {key for key in keys if f"`{key}`" not in MANUAL} == set()


@pytest.mark.parametrize(
    ("look", "scene", "parts", "view"),
    [
        ("ruler", 'workspace = "encode"', {"text", "ruler"}, None),
        ("details", 'workspace = "encode"', {"text", "details"}, "pipeline"),
        ("pairs", "step = 1", {"narration", "corpus", "pairs", "transport"}, None),
        ("price", 'workspace = "compare"', {"finding", "controls", "picture"}, None),
        ("settings", "step = 1", set(), None),
        (
            "merges",
            'controls = { mode = "predict" }',
            {"narration", "corpus", "pairs", "transport", "merges"},
            None,
        ),
    ],
)
def test_a_released_file_is_staged_by_what_it_points_at(look, scene, parts, view):
    written = f'{TEXT}[[step]]\ntitle = "Last"\nlook = "{look}"\nscene = {{ {scene} }}'
    *_, unpointed, step = read_lesson(written, "my.toml").steps
    assert (set(step.parts), step.scene.view, unpointed.parts) == (parts, view, ())


@pytest.mark.parametrize("name", ["01-why-cut-text-up", "02-bpe-by-hand", "03-bytes"])
def test_the_first_lessons_need_no_download(name):
    lesson = built_in_lessons()[name]
    supplies = LessonSupplies(lesson)
    for step in lesson.steps:
        assert supplies.shown(step).text
        assert supplies.tokenizer(step.scene.tokenizer, step.scene).vocab_size


@pytest.mark.parametrize("name", built_in_lessons())
def test_a_lesson_ends_with_explained_questions(name):
    questions = [step.question for step in built_in_lessons()[name].steps]
    assert all(questions[-3:])
    assert all(question.explanation for question in questions if question)


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_step_names_its_parts(name):
    steps = built_in_lessons()[name].steps
    assert all(step.parts for step in steps)
    assert all(answering(step).parts for step in steps if step.question)


def test_released_progress_still_fits():
    """It goes by a lesson's file and title, and by the places of its steps and questions."""
    found = {
        f"{one.source}: {one.title}": "".join(".?"[bool(step.question)] for step in one.steps)
        for one in built_in_lessons().values()
    }
    assert LESSON_STEPS.items() <= found.items()
