"""`token-explorer [FILE]`"""

import argparse
from pathlib import Path

from explorer.core.errors import ExplorerError
from explorer.ui.shell.system_libraries import require_qt_libraries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, help="a corpus, project, tokenizer or lesson to open"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.file is not None and not arguments.file.exists():
        raise ExplorerError(f"{arguments.file} does not exist: check the name and the folder.")
    require_qt_libraries()
    from explorer.ui.shell.app import run_window

    return run_window(arguments.file)
