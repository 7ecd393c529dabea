"""`token-explorer self-test`"""

import argparse

from explorer.cli.common.headless import prepare_qt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> int:
    prepare_qt()
    from explorer.ui.headless.self_test import run_checks

    failures = 0
    for name, failure in run_checks():
        print(f"ok      {name}" if failure is None else f"FAILED  {name}: {failure}", flush=True)
        failures += failure is not None
    return 1 if failures else 0
