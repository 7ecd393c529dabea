"""The Compare workspace: six views of the same chosen tokenizers."""

from dataclasses import replace

from explorer.learning.lessons.scene import Scene
from explorer.state.compare.comparison import USUAL, Comparison
from explorer.state.lessons.scenes import key_of, loading, portable_name
from explorer.state.moves import Moves
from explorer.state.session import Session
from explorer.ui.files.opening import Files
from explorer.ui.files.tokenizers.offer import DownloadOffer
from explorer.ui.widgets.pages.workspace import PagedWorkspace, View
from explorer.ui.workspaces.compare.blind_spots.page import BlindSpotsPage
from explorer.ui.workspaces.compare.cache.page import CachePage
from explorer.ui.workspaces.compare.cost.page import CostPage
from explorer.ui.workspaces.compare.languages.page import LanguagesPage
from explorer.ui.workspaces.compare.tokenizer_menu import TokenizerMenu
from explorer.ui.workspaces.compare.tokenizers.page import TokenizersPage
from explorer.ui.workspaces.compare.vocabulary_size.page import VocabularySizePage

VIEWS = {
    "tokenizers": View("Tokenizers", "One text under several tokenizers", TokenizersPage),
    "languages": View("Languages", "One meaning in many languages", LanguagesPage),
    "vocabulary-size": View("Vocabulary size", "What more pieces buy", VocabularySizePage),
    "cost": View("Cost and context", "What a text costs, and how much of it fits", CostPage),
    "cache": View("Prompt cache", "How much of two prompts is shared", CachePage),
    "blind-spots": View("Blind spots", "What tokens hide from a model", BlindSpotsPage),
}


class CompareWorkspace(PagedWorkspace):
    def __init__(self, session: Session, files: Files) -> None:
        comparison = Comparison(session)
        menu, offer = TokenizerMenu(session.shelf, comparison), DownloadOffer(session, USUAL)
        super().__init__("Compare", VIEWS, (session, comparison), menu, offer)
        self.comparison, self.menu, self.offer = comparison, menu, offer
        offer.installed.connect(comparison.changed)

    def capture(self, scene: Scene) -> Scene:
        keys, shelf = self.comparison.keys(), self._session.shelf
        compared = tuple(portable_name(key, shelf) for key in keys)
        return replace(super().capture(scene), compare=compared)

    def apply(self, scene: Scene, *, lenient: bool) -> Moves:
        self.comparison.choose(scene.compare and list(map(key_of, scene.compare)))
        for key in self.comparison.keys():  # noqa: SIM118 (it is no mapping)
            yield from loading(key, self._session.shelf)
        yield from super().apply(scene, lenient=lenient)
