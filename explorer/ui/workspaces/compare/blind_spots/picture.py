"""What each blind spot gives the page to show."""

from typing import NamedTuple

from explorer.analysis.table import Table
from explorer.ui.workspaces.compare.marks import Layout


class BlindSpot(NamedTuple):
    headline: str
    detail: str
    layout: Layout | None = None
    table: Table = Table((), ())
