"""`token-explorer export`: a tokenizer, written for another tool."""

import argparse
import os
from pathlib import Path

from explorer.cli.common.output import note
from explorer.cli.common.tokenizer_option import add_tokenizer_arguments, chosen_tokenizer
from explorer.core.errors import ExplorerError
from explorer.core.training import train
from explorer.storage.atomic import require_writable, write_atomically
from explorer.storage.formats.exportable import Exportable
from explorer.storage.formats.known import WRITERS
from explorer.storage.project.loading import is_project, load_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tokenizer_arguments(parser)
    parser.add_argument("--format", required=True, choices=WRITERS, help="csv lists the merges")
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the file to write")


def run(arguments: argparse.Namespace) -> int:
    source, out = Path(arguments.tokenizer), arguments.out
    if os.path.isfile(source) and os.path.isfile(out) and source.samefile(out):  # noqa: PTH113
        raise ExplorerError(f"Exporting to {out} would replace the tokenizer; give another name.")
    if is_project(out):
        raise ExplorerError(f"Exporting to {out} would replace a project; give another name.")
    require_writable(out)
    tokenizer, trace = chosen_tokenizer(arguments), None
    if is_project(source):
        project = load_project(source)
        trace = train(project.corpus, project.settings, project.script)
    export = WRITERS[arguments.format].write(Exportable(tokenizer, trace))
    write_atomically(out, export.content)
    if export.note:
        note(export.note)
    return 0
