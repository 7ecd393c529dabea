import json
import re

import pytest


def test_it_prints_the_merges_and_the_reasons(command, classic):
    status, out, _ = command("explain", "--tokenizer", classic, "lowest low")
    assert status == 0
    assert out.startswith("lowest  →  low | est  (14 12)\n")
    assert "e + s  →  l | o | w | es | t" in out
    assert "`low` | `est`: No merge joins `low` and `est`." in out
    assert "`est` | `low`: White space ends a word." in out


def test_json_at_an_earlier_step(command, classic):
    _, out, _ = command("explain", "--tokenizer", classic, "--step", 3, "--json", "lowest")
    answer = json.loads(out)
    assert [merge["rank"] for merge in answer["words"][0]["merges"]] == [1, 2, 3]
    first, second = answer["boundaries"]
    assert (first["reason"], first["closes_at"], second["reason"]) == ("later", 4, "no-merge")
    assert first["later"] == {"rank": 4, "left": "lo", "right": "w", "id": 14}
    assert second["sentence"] == "No merge joins `w` and `est`."


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_no_mark_reaches_the_terminal(command, shared_data, options):
    table = shared_data / "vocabularies" / "cl100k_base.tiktoken"
    out = command("explain", "--tokenizer", table, *options, "I'm unhappiness 1234567")[1]
    assert "Numbers are cut every three digits." in out
    assert not re.search(r"[\u2061-\u2069]|\\u206", out)


def test_a_special_token_counts_only_if_allowed(command, shared_data):
    table = shared_data / "vocabularies" / "cl100k_base.tiktoken"
    asked = "explain", "--tokenizer", table, "a<|endoftext|>"
    assert "is a special token" not in command(*asked)[1]
    assert "is a special token" in command(*asked, "--allow-special")[1]


def test_no_text_and_too_much(command, classic):
    assert command("explain", "--tokenizer", classic, "")[:2] == (0, "")
    status, _, err = command("explain", "--tokenizer", classic, "a" * 5_001)
    assert (status, "at most 5,000" in err) == (2, True)
