"""`token-explorer [FILE]`"""

import argparse
from pathlib import Path

from explorer.core.errors import ExplorerError
from explorer.storage.reading import unreadable
from explorer.ui.shell.system_libraries import require_qt_libraries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, help="a corpus, project, tokenizer or lesson to open"
    )


def run(arguments: argparse.Namespace) -> int:
    if (path := arguments.file) is not None:
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise ExplorerError(f"{path} does not exist: check the name and the folder.") from None
        except OSError as error:
            raise unreadable(path, error) from error
    require_qt_libraries()
    from explorer.ui.shell.app import run_window

    return run_window(arguments.file)
