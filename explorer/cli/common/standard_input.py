"""Standard input, taken exactly."""

import sys

from explorer.cli.common.output import note
from explorer.core.errors import ExplorerError
from explorer.storage.reading import decode_utf8

DASH = "-"
"""Stands for standard input among the arguments."""


def read_standard_input(wanted: str) -> str:
    if sys.stdin is None:
        raise ExplorerError(f"There is no standard input: give {wanted} on the command line.")
    if sys.stdin.isatty():
        note(f"Type {wanted}, then {'Ctrl+Z and Enter' if sys.platform == 'win32' else 'Ctrl+D'}.")
    return decode_utf8(sys.stdin.buffer.read(), "Standard input")
