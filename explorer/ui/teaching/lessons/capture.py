"""The live window as a scene: the inverse of the stage."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from explorer.core.errors import ExplorerError
from explorer.core.options import with_options
from explorer.core.pipeline.split import PATTERNS
from explorer.core.settings import Settings
from explorer.learning.lessons.scene import Scene, Value
from explorer.state.bench import PickedBoundary, PickedToken
from explorer.state.session import Session
from explorer.state.shelf import TRAINED
from explorer.storage.catalog.entries import ENTRIES
from explorer.storage.corpus.presets import list_presets
from explorer.ui.teaching.lessons.names import name_of, tab_bars, tab_names
from explorer.ui.widgets.choice import Choice
from explorer.ui.widgets.pages.inputs import value_of
from explorer.ui.widgets.pages.workspace import PagedWorkspace
from explorer.ui.workspaces.encode.workspace import EncodeWorkspace
from explorer.ui.workspaces.train.play.modes import Mode
from explorer.ui.workspaces.train.workspace import TrainWorkspace

if TYPE_CHECKING:
    from explorer.ui.shell.window import MainWindow


def capture(window: "MainWindow") -> Scene:
    """A corpus that is no preset goes by its own name, and is for the caller to keep.

    Raises `ExplorerError` if the scene needs a tokenizer or a table from the user's own files.
    """
    session, name = window.session, window.desk.current
    document, bench = session.document, session.bench
    preset = next((one for one in list_presets() if one.corpus == document.corpus), None)
    playhead = session.playhead if name == "train" else bench.playhead
    scene = Scene(
        workspace=name,
        corpus=preset.name if preset else document.corpus.name,
        settings=_options(preset.settings if preset else Settings(), document.settings),
        tokenizer=_portable(TRAINED if name == "train" else bench.key, session),
        step=playhead.merge,
        beat=playhead.beat.name.lower(),
        text=document.text,
        allow_special=bench.allow_special,
        add_special=bench.add_special,
    )
    workspace = window.workspaces[name]
    if isinstance(workspace, PagedWorkspace):
        return _with_page(scene, workspace, session)
    return _with_selection(_with_tab(scene, workspace), session)


def control_values(inputs: dict[str, QWidget]) -> dict[str, Value]:
    return {
        name: name_of(str(value_of(widget))) if isinstance(widget, Choice) else value_of(widget)
        for name, widget in inputs.items()
        if not isinstance(widget, Choice) or widget.count()
    }


def _portable(key: str, session: Session) -> str:
    if key not in ENTRIES and name_of(key) == key:
        raise ExplorerError(
            f"{session.shelf.title(key)} is on this computer only, so a scene cannot use it: "
            "choose one that the app offers."
        )
    return name_of(key)


def _options(base: Settings, settings: Settings) -> dict[str, Any]:
    """The options that lead from `base` to `settings`, less those that make no difference."""
    split, size = settings.split, settings.vocab_size
    options: dict[str, Any] = {
        "algorithm": settings.algorithm.value,
        "scheme": settings.scheme.value,
        **({"split": split.name} if split.name in PATTERNS else {"pattern": split.pattern}),
        "ties": settings.ties.value,
        **({"merges": settings.merges} if size is None else {"vocab_size": size}),
        "min_count": settings.min_count,
        "lowercase": settings.normalization.lowercase,
        "normalize": (settings.normalization.form or "none").lower(),
        "byte_fallback": settings.byte_fallback,
    }
    whole = with_options(base, **options)
    for name in reversed(list(options)):
        fewer = {key: value for key, value in options.items() if key != name}
        try:
            if with_options(base, **fewer) == whole:
                options = fewer
        except ExplorerError:  # The others cannot do without it.
            continue
    return options


def _with_page(scene: Scene, workspace: PagedWorkspace, session: Session) -> Scene:
    controls = control_values(workspace.pages[workspace.view].inputs)
    scene = replace(scene, view=workspace.view, controls=controls)
    if comparison := getattr(workspace, "comparison", None):
        keys = comparison.keys()
        return replace(scene, compare=tuple(_portable(key, session) for key in keys))
    if embeddings := getattr(workspace, "embeddings", None):
        return replace(scene, table=_portable(embeddings.key, session))
    return scene


def _with_tab(scene: Scene, workspace: QWidget) -> Scene:
    for tabs in tab_bars(workspace):
        if tabs.isVisibleTo(workspace) and tabs.currentIndex() > 0:
            scene = replace(scene, view=tab_names(tabs)[tabs.currentIndex()])
    if isinstance(workspace, EncodeWorkspace) and workspace.details.enlarge.isChecked():
        return replace(scene, controls={"enlarge": True})
    if isinstance(workspace, TrainWorkspace) and workspace.modes.mode is not Mode.WATCH:
        if workspace.modes.mode is Mode.PREDICT:  # The game asks for the merge after the step.
            applied = max(0, (scene.step or 0) - (scene.beat != "merge"))
            scene = replace(scene, step=applied, beat="merge")
        return replace(scene, controls={"mode": workspace.modes.mode.value})
    return scene


def _with_selection(scene: Scene, session: Session) -> Scene:
    if scene.workspace == "train":
        selection = session.document.selection
        if selection is None or selection.span is None:
            return scene
        position = session.encoder.encoding.token_at_byte(selection.span[0])
        return replace(scene, token=None if position is None else position + 1)
    match session.bench.selection:
        case PickedToken(position):
            return replace(scene, token=position + 1)
        case PickedBoundary(after):
            return replace(scene, boundary=after + 1)
    return scene
