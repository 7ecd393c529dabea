import pytest

from explorer.core.errors import ExplorerError
from explorer.storage.corpus.counts.reader import read_counts
from explorer.storage.reading import read_text
from explorer.storage.resources import resource_path
from tests.support.cases import CASES

CLASSIC = [("low", 5), ("lower", 2), ("newest", 6), ("widest", 3)]


@pytest.mark.parametrize("expected", [False, True])
@pytest.mark.parametrize("path", sorted((CASES / "counts").iterdir()), ids=lambda path: path.name)
def test_every_saved_form_is_the_classic_corpus(path, expected):
    text = read_text(path).replace("\r\n", "\n")
    assert list(read_counts(text, path.name, expected=expected).items()) == CLASSIC


@pytest.mark.parametrize(
    "text",
    [
        "low 1200\nlower 2",
        "low 1,200\nlower 2",
        "low 1 200\nlower 2",
        "low\t1\u00a0200\nlower\t2\n",
        "low,1,200\nlower,2",
        '"low","1,200"\n"lower","2"',
        "low;1 200;;\nlower;2;;",
        "low, 1200.0\nlower, 2.0",
        "low: 1,200, lower: 2",
        "low×1 200 lower×2",
        "low x1200, lower x2",
        "1,200 low\n2 lower",
        "      7 \n   1200 low\n      2 lower",
        "count,word\n1200,low\n2,lower",
        "rank,word,count,share\n1,low,1200,0.99\n2,lower,2,0.01",
        ",word,count\n0,low,1200\n1,lower,2",
        "word,count\nlow,1.2E+03\nlower,2E+00",
        "word,count\nlow,１２００\nlower,2",
        "```csv\nword,count\nlow,1200\nlower,2\n```",
        "word,count\nlow,1200\nword,count\nlower,2",
        "word,count\nlow,1200\nlower,2\nTotal,1202",
        ",0\nlow,1200\nlower,2",
        ",0,1\n0,low,1200\n1,lower,2",
        '"","Var1","Freq"\n"1","low",1200\n"2","lower",2',
        "low|1200\nlower|2",
        "| word | count |\n|:---|---:|\n| low | 1,200 |\n| lower | 2 |",
        " word  | count \n-------+-------\n low   |  1200\n lower |     2\n(2 rows)\n",
        "+-----+---+\n| word|  n|\n+-----+---+\n|  low|1200|\n|lower|  2|\n+-----+---+",
        "Counter({'low': 1200, 'lower': 2})",
        "{'low': 1200,\n 'l\\x6fwer': 2}\n",
        "[('low', 1200), ('lower', 2)]",
        "('low', 1200)\n('lower', 2)",
        '[["low", 1200], ["l\\u006fwer", 2]]',
        '"low": 1200,\n"lower": 2,',
        "low 1200\nnever 0\nlower 2",
        '{"low": 1000, "lower": 2, "low": 200}',
    ],
)
def test_other_ways_to_write_a_table(text):
    assert read_counts(text, "table") == {"low": 1200, "lower": 2}


def test_total_is_a_word_unless_it_is_the_last_row_and_the_sum():
    assert read_counts("a 1\nb 2\ntotal 4", "t")["total"] == 4
    assert read_counts("a 1\nb 2\ntotal 3\nc 1", "t")["total"] == 3


def test_punctuation_and_numbers_can_be_words():
    text = 'the\t9\n"\t4\n,\t3\n1984\t2\nof\t5\ncount\t1'
    assert read_counts(text, "t") == {"the": 9, '"': 4, ",": 3, "1984": 2, "of": 5, "count": 1}


@pytest.mark.parametrize("count", ["-2", "2.5", "1.200", "2,5", "many", "", "9" * 5000])
@pytest.mark.parametrize("gap", [" ", "\t", ";", ",", ": ", " ×"])
def test_a_bad_count_is_named_by_its_line(gap, count):
    text = f"low{gap}5\n\nlower{gap}{count}\nnewest{gap}6\nwidest{gap}3"
    with pytest.raises(ExplorerError, match=r"^table, line 3: "):
        read_counts(text, "table")


def test_a_bad_first_row_is_not_dropped_as_a_heading():
    with pytest.raises(ExplorerError, match="line 1: “five” is not a count"):
        read_counts("low,five\nlower,2\nnewest,6", "table")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"low": 5, "lower": -2}', "entry “lower”: “-2” is not a count"),
        ('{"low": 5, "a": 1, "lower": null}', "entry “lower”: “null” is not a count"),
        ('{"low": 5,\n"lower": 2,\n"new', "line 3: .* not valid JSON"),
        ("word,count\nlow,five\nlower,two", "line 2: “five” is not a count"),
        ("{'low': 5, 'lower': -2}", "entry “lower”: “-2” is not a count"),
        ("[('low', 5), ('lower', 2", "cut off"),
        ("low 0\nlower 0", "no word with a count above 0"),
    ],
)
def test_other_bad_tables(text, message):
    with pytest.raises(ExplorerError, match=message):
        read_counts(text, "table")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "low low lower",
        "low\nlower\nnewest",
        "Apollo 11",
        "Chapter 1\nIt was late at night.\nChapter 2\nThe sun rose at last.",
        "Chapter 1\nChapter 2\nChapter 3",
        "1 apples\n2 pears\n3 plums",
        ",0\n0,apples\n1,pears\n2,plums",
        '[["a fine film", 1], ["a dull film", 0]]',
        "('low', 5) is a pair",
        "# Sizes\nThe table gives each size.\n| name | size |\n|---|---|\n| a | 1 |\n| b | 2 |",
        "x = 1\ny = 2",
        "1,2\n3,4",
        "12:30\n14:45",
        "She was born in 1984\nHe left in 2001",
        "Hello, world\nGoodbye, moon",
        "Words count\nand so do the spaces between them\nPage 2",
        '{"title": "A story", "year": 1984}',
        '{"text": "one"}\n{"text": "two"}',
        pytest.param("a" * 1_000_000, id="one long word"),
        pytest.param('"a" ' * 100_000, id="one long line"),
        *(
            pytest.param(read_text(resource_path("presets", f"{name}.txt")), id=name)
            for name in ("prose", "python", "mixed-scripts", "sentence")
        ),
    ],
)
def test_running_text_is_not_a_table(text):
    assert read_counts(text, "text") is None


def test_an_expected_table_may_have_one_row_but_may_not_be_prose():
    assert read_counts("low 5", "table", expected=True) == {"low": 5}
    with pytest.raises(ExplorerError, match="line 1"):
        read_counts("It was late at night.", "table", expected=True)
