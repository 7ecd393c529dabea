import pytest

from explorer.analysis.compare.languages import Per
from explorer.core.errors import ExplorerError
from explorer.storage.corpus.parallel_texts import MAX_CHARACTERS, read_parallel
from explorer.storage.user.drafts import Draft, SessionDraft, load_draft, save_draft

TEXTS = {"English": "Good day, all.\nThanks.\n", "German": "Grüß Gott.\nDanke schön.\n"}


def saved(folder, files, encoding="utf-8", newline="\n"):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding, newline=newline)
    return [folder / name for name in files]


@pytest.mark.parametrize("form", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
@pytest.mark.parametrize(
    "names", [("eng.txt", "deu.txt"), ("news.en", "news.de"), ("en/a.txt", "de/a.txt")]
)
def test_a_file_for_each_language(tmp_path, names, form):
    paths = saved(tmp_path, dict(zip(names, TEXTS.values(), strict=True)), *form)
    assert read_parallel(paths).texts == read_parallel([tmp_path]).texts == TEXTS


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("t.csv", 'en,de\n"Good day, all.",Grüß Gott.\nThanks.,Danke schön.\n'),
        ("t.csv", "id;English;German\n1;Good day, all.;Grüß Gott.\n\n2;Thanks.;Danke schön."),
        ("t.csv", "sep=;\nen;de;\nGood day, all.;Grüß Gott.;\nThanks.;Danke schön.;\n"),
        ("t.txt", "en\tde\nGood day, all.\tGrüß Gott.\nThanks.\tDanke schön.\n"),
        (
            "t.csv",
            'language,text\nen,"Good day, all."\nde,Grüß Gott.\nen,Thanks.\nde,Danke schön.\n',
        ),
    ],
)
def test_a_table(tmp_path, name, table):
    assert read_parallel(saved(tmp_path, {name: table}, "utf-8-sig", "\r\n")).texts == TEXTS


def test_a_row_that_lacks_a_language_is_dropped_for_all(tmp_path):
    read = read_parallel(saved(tmp_path, {"t.csv": "en,id\nyes,ya\nperhaps\n,itu\nno,tidak\n"}))
    assert read.texts == {"English": "yes\nno\n", "Indonesian": "ya\ntidak\n"}
    assert read.notes == ("Left out for lacking a language: 2 rows of 4.",)


def test_a_folder_tells_what_is_left_out_or_in_doubt(tmp_path):
    saved(tmp_path, {"en.txt": "a\nb\n", "fr.txt": "a\n", "de.txt": " ", "README.md": "About"})
    (tmp_path / "logo.png").write_bytes(b"\x89PNG")
    read = read_parallel([tmp_path])
    assert list(read.texts) == ["English", "French"]
    for part in ("French has 1 line where English has 2", "de.txt is empty", "README", "logo.png"):
        assert part in " ".join(read.notes)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"en.txt": ""}, "holds no text"),
        ({"t.csv": "en,de\n"}, "holds no text"),
        ({"t.csv": "en,de\na,b\nc,d,e\nf,g\n"}, "line 3: the row has more cells"),
        ({"t.csv": 'en,de\na,b\nc,d\n"e,f\n'}, "quotation mark is not closed"),
        ({"t.csv": "It is late.,Es ist spät.\nGo.,Geh.\n"}, "has no heading"),
        ({"t.csv": "en,de\na,b\n", "fr.txt": "c"}, "load it alone"),
        ({"en.txt": "a" * (MAX_CHARACTERS + 1)}, "use a part"),
    ],
)
def test_refusals(tmp_path, files, message):
    with pytest.raises(ExplorerError, match=message):
        read_parallel(saved(tmp_path, files))


@pytest.mark.parametrize(("french", "per"), [("c\nd\n", None), ("c\n", Per.BYTE)])
def test_a_spare_copy_remembers_whether_they_are_translations(tmp_path, french, per):
    read = read_parallel(saved(tmp_path, {"en.txt": "a\nb\n", "fr.txt": french}))
    save_draft(Draft(SessionDraft(own_texts=read)), tmp_path / "draft.json")
    assert load_draft(tmp_path / "draft.json").session.own_texts.per is read.per is per
