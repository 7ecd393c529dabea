"""The parts of each workspace that a step's `look` can point at."""

from functools import reduce
from typing import Any

from PySide6.QtWidgets import QWidget

from explorer.core.errors import ExplorerError
from explorer.ui.widgets.pages.workspace import PagedWorkspace

_OF_A_PAGE = {
    "finding": "page.finding",
    "picture": "page.picture",
    "controls": "page.controls",
    "views": "tabs",
}
PARTS = {
    "train": {
        "settings": "settings_bar",
        "narration": "narration",
        "corpus": "corpus",
        "pairs": "pairs",
        "merges": "merges",
        "inspector": "inspector",
        "transport": "transport",
        "text": "encoder",
        "ruler": "encoder.ruler",
    },
    "encode": {
        "settings": "bar",
        "text": "text",
        "ruler": "text.ruler",
        "transport": "transport",
        "details": "details",
        "why": "why",
    },
    "compare": {**_OF_A_PAGE, "settings": "menu"},
    "embed": {**_OF_A_PAGE, "settings": "picker"},
}
"""For each workspace and name, the attributes that lead to it. A page's controls count too."""


def widgets_of(name: str, workspace: QWidget, look: str) -> list[QWidget]:
    page = workspace.pages[workspace.view] if isinstance(workspace, PagedWorkspace) else None
    inputs = page.inputs if page else {}
    if look not in PARTS[name]:
        if look in inputs:
            return [inputs[look]]
        known = ", ".join(dict.fromkeys([*PARTS[name], *inputs]))
        raise ExplorerError(f"{name.title()} has no part named {look}: use {known}.")
    first, *rest = PARTS[name][look].split(".")
    found: Any = reduce(getattr, rest, page if first == "page" else getattr(workspace, first))
    if isinstance(found, QWidget):
        return [found]
    in_row = [found.itemAt(index).widget() for index in range(found.count())]
    return [widget for widget in in_row if widget] or list(inputs.values())
