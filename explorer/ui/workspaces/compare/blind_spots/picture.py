"""What each blind spot gives the page to show."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.analysis.table import Table
from explorer.ui.workspaces.compare.marks import Mark


class BlindSpot(NamedTuple):
    headline: str
    detail: str
    marks: Sequence[Mark] = ()
    table: Table = Table((), ())
