"""The workspaces, by id. Each is imported when it is built, so start-up pays for Train alone."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.state.session import Session
from explorer.ui.files.opening import Files
from explorer.ui.widgets.workspace import Workspace


class WorkspaceEntry(NamedTuple):
    title: str
    build: Callable[[Session, Files], Workspace]


def _train(session: Session, files: Files) -> Workspace:
    from explorer.ui.workspaces.train.workspace import TrainWorkspace

    return TrainWorkspace(session, files)


def _encode(session: Session, files: Files) -> Workspace:
    from explorer.ui.workspaces.encode.workspace import EncodeWorkspace

    return EncodeWorkspace(session, files)


def _compare(session: Session, files: Files) -> Workspace:
    from explorer.ui.workspaces.compare.workspace import CompareWorkspace

    return CompareWorkspace(session, files)


def _embed(session: Session, files: Files) -> Workspace:
    from explorer.ui.workspaces.embed.workspace import EmbedWorkspace

    return EmbedWorkspace(session, files)


WORKSPACES = {
    "train": WorkspaceEntry("Train", _train),
    "encode": WorkspaceEntry("Encode", _encode),
    "compare": WorkspaceEntry("Compare", _compare),
    "embed": WorkspaceEntry("Embed", _embed),
}
