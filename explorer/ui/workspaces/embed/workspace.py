"""The Embed workspace: four views of the same table."""

from dataclasses import replace

from explorer.learning.lessons.scene import Scene
from explorer.state.embedding import TABLE_NAMES, Embeddings
from explorer.state.lessons.scenes import key_of, portable_name
from explorer.state.moves import Moves
from explorer.state.session import Session
from explorer.storage.catalog.entries import TOKEN_TABLES
from explorer.ui.files.opening import Files
from explorer.ui.files.tokenizers.offer import DownloadOffer
from explorer.ui.widgets.pages.workspace import PagedWorkspace, View
from explorer.ui.widgets.workspace import unknown
from explorer.ui.workspaces.embed.lookup.page import LookupPage
from explorer.ui.workspaces.embed.neighbours.page import NeighboursPage
from explorer.ui.workspaces.embed.parameters.page import ParametersPage
from explorer.ui.workspaces.embed.positions.page import PositionsPage
from explorer.ui.workspaces.embed.table_picker import TablePicker

VIEWS = {
    "lookup": View("Lookup", "From text to the matrix that the model reads", LookupPage),
    "neighbours": View("Neighbours", "Which pieces lie close together", NeighboursPage),
    "positions": View("Positions", "How a model learns where a token stands", PositionsPage),
    "parameters": View("Parameters", "How much of a model its table is", ParametersPage),
}
_VIEWS_OF_A_TABLE = ("lookup", "neighbours")
_SMALLEST_TABLE = TABLE_NAMES[-1]


class EmbedWorkspace(PagedWorkspace):
    def __init__(self, session: Session, files: Files) -> None:
        embeddings = Embeddings(session)
        picker, offer = TablePicker(session, embeddings), DownloadOffer(session, ())
        super().__init__("Embed", VIEWS, (session, embeddings), picker, offer)
        embeddings.setParent(self)
        self.embeddings, self.picker, self.offer = embeddings, picker, offer
        self._shelf = session.shelf
        self.tabs.currentChanged.connect(self._update_offer)
        self._shelf.listing_changed.connect(self._update_offer)
        self._update_offer()

    def capture(self, scene: Scene) -> Scene:
        table = portable_name(self.embeddings.key, self._shelf)
        return replace(super().capture(scene), table=table)

    def apply(self, scene: Scene, *, lenient: bool) -> Moves:
        if scene.table is not None and scene.table not in (known := ("random", *TOKEN_TABLES)):
            raise unknown("table", scene.table, known)
        self.embeddings.choose(scene.table and key_of(scene.table))
        yield from super().apply(scene, lenient=lenient)

    def _update_offer(self) -> None:
        """One trained table is enough to learn from; the picker offers the others."""
        wanted = self.view in _VIEWS_OF_A_TABLE and not any(map(self._shelf.available, TABLE_NAMES))
        self.offer.set_names([_SMALLEST_TABLE] if wanted else [])
