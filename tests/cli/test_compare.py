import json

from tests.support.cases import ROOT

UDHR = {
    "eng.txt": [1550, 1524, 1524],
    "swh.txt": [3275, 3019, 2173],
    "cmn.txt": [4321, 2575, 1751],
    "hin.txt": [13302, 8291, 2387],
    "mya.txt": [34128, 23945, 6408],
}


def test_the_published_counts_of_the_udhr(command, catalog, shared_data):
    tokenizers = [f"--tokenizer={name}" for name in ("gpt2", "cl100k_base", "o200k_base")]
    files = [shared_data / "udhr" / name for name in UDHR]
    status, out, _ = command("compare", *tokenizers, *files, "--json")
    lines = out.splitlines()
    assert status == 0
    assert [json.loads(line)["tokens"] for line in lines] == [n for r in UDHR.values() for n in r]
    assert lines[4] == (
        '{"file": "swh.txt", "tokenizer": "cl100k_base", "tokens": 3019, "characters": 7842, '
        '"bytes": 7842, "ratio": 1.98}'
    )
    assert lines[4] in (ROOT / "docs" / "command-line.md").read_text("utf-8")


def test_a_file_counts_the_same_however_it_was_saved(command, cafe, tmp_path):
    (tmp_path / "a.txt").write_bytes("café\n".encode())
    (tmp_path / "b.txt").write_bytes("café\r\n".encode("utf-16"))
    _, out, _ = command("compare", "--tokenizer", cafe, tmp_path / "a.txt", tmp_path / "b.txt")
    heading, first, second = (line.split() for line in out.splitlines())
    assert heading == ["file", "tokenizer", "tokens", "characters", "bytes", "ratio"]
    assert first[1:] == second[1:]
    assert second[-3:] == ["5", "6", "1.00"]


def test_an_empty_baseline_gives_no_ratios(command, cafe, tmp_path):
    (tmp_path / "a.txt").write_text("")
    (tmp_path / "b.txt").write_text("cat")
    files = tmp_path / "a.txt", tmp_path / "b.txt"
    status, out, err = command("compare", "--tokenizer", cafe, "--json", *files)
    assert [json.loads(line)["ratio"] for line in out.splitlines()] == [None, None]
    assert (status, "a.txt has no tokens" in err) == (0, True)


def test_a_missing_file_prints_no_counts(command, cafe, tmp_path):
    (tmp_path / "a.txt").write_text("cat")
    status, out, err = command("compare", "--tokenizer", cafe, tmp_path / "a.txt", tmp_path / "b")
    assert (status, out, "There is no file" in err) == (2, "", True)


def test_files_that_are_no_translations_are_also_compared_per_byte(command, cafe, tmp_path):
    (tmp_path / "a.txt").write_text("cat\n" * 9)
    (tmp_path / "b.txt").write_text("café", "utf-8")
    files = tmp_path / "a.txt", tmp_path / "b.txt"
    status, out, err = command("compare", "--tokenizer", cafe, "--json", *files)
    first, second = map(json.loads, out.splitlines())
    assert (status, "do not look like translations: b.txt has 1 line" in err) == (0, True)
    assert second["ratio"] == round(second["tokens"] / first["tokens"], 2)
    assert second["tokens_per_byte"] == round(second["tokens"] / 5, 2)
