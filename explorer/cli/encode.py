"""``token-explorer encode``: the tokens of a text, which is taken exactly as given."""

import argparse
import os
from pathlib import Path

from explorer.cli.common.output import as_utf8, note, padded, print_json
from explorer.cli.common.standard_input import DASH, read_standard_input
from explorer.cli.common.tokenizer_option import add_tokenizer_arguments, chosen_tokenizer
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import plural
from explorer.core.tokens import Encoding
from explorer.storage.reading import decode_utf8, read_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", type=as_utf8, metavar="TEXT", help="default: standard input")
    add_tokenizer_arguments(parser)
    add("--file", type=Path, metavar="F", help="take the text from a UTF-8 file")
    add("--allow-special", action="store_true", help="read a special token's spelling as one token")
    add("--add-special", action="store_true", help="add the model's own start and end tokens")
    add("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    if arguments.text is not None and arguments.file is not None:
        raise ExplorerError("Give a text or --file, not both.")
    encoding = chosen_tokenizer(arguments).encode(
        _text(arguments), allow_special=arguments.allow_special, add_special=arguments.add_special
    )
    if arguments.json:
        print_json({"ids": encoding.ids, "tokens": [token._asdict() for token in encoding.tokens]})
    else:
        _print_table(encoding)
    if len(unknown := encoding.unknown_tokens):
        label = encoding[int(unknown[0])].label
        note(f"Text that is not in the vocabulary became {plural(len(unknown), f'{label} token')}.")
    return 0


def _text(arguments: argparse.Namespace) -> str:
    if arguments.text is not None:
        if "." in arguments.text and os.path.isfile(arguments.text):  # noqa: PTH113 (never raises)
            note(f"The name {arguments.text} is encoded as text; for the file, give --file.")
        return str(arguments.text)
    if arguments.file is None or str(arguments.file) == DASH:
        return read_standard_input("a text")
    return decode_utf8(read_bytes(arguments.file), arguments.file.name)


def _print_table(encoding: Encoding) -> None:
    print(_row("id", "token", "characters", "bytes"))
    for token in encoding.tokens:
        characters = f"{token.char_start}-{token.char_end}"
        print(_row(str(token.id), token.label, characters, f"{token.byte_start}-{token.byte_end}"))


def _row(piece: str, label: str, characters: str, byte_span: str) -> str:
    return f"{piece:>7}  {padded(label, 20)}  {characters:<13}  {byte_span}"
