"""``token-explorer decode``: the text that ids stand for, with no newline added."""

import argparse
import re

from explorer.cli.common.output import note
from explorer.cli.common.standard_input import DASH, read_standard_input
from explorer.cli.common.tokenizer_option import add_tokenizer_arguments, chosen_tokenizer
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="ids, a list such as '[1, 2]', or - for standard input"
    )
    add_tokenizer_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    tokenizer = chosen_tokenizer(arguments)
    if not arguments.ids:
        note(f"No ids were given; to read them from standard input, give {DASH}.")
    given = read_standard_input("the ids") if arguments.ids == [DASH] else " ".join(arguments.ids)
    if encoded := re.match(r'\s*\{\s*"ids":\s*(\[[^\]]*\])', given):  # From encode --json.
        given = encoded[1]
    print(tokenizer.decode(map(_id, re.findall(r"[^\s,\[\]]+", given))), end="")
    return 0


def _id(written: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", written):
        raise ExplorerError(
            f"{shortened(written, 40)} is not a token id; give whole numbers, "
            "or what encode --json prints."
        )
    return int(written)
