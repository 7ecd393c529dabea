"""What Unigram's step views share: their run, and its pieces as tiles."""

from explorer.analysis.train.unigram.rounds import is_fixed
from explorer.core.text.labels import standalone
from explorer.core.unigram.trace import UnigramTrace
from explorer.state.session import Session
from explorer.ui.widgets.tiles.run import Tile
from explorer.ui.widgets.tiles.tile import TileStyle


def run_of(session: Session) -> UnigramTrace:
    return session.run_as(UnigramTrace)


def tile_of(run: UnigramTrace, piece: int) -> Tile:
    """Never cached: each round that arrives numbers the pieces anew."""
    style = TileStyle.BASE if is_fixed(run, piece) else TileStyle.LEARNED
    if piece == run.model.spelling.unknown_id:
        style = TileStyle.UNKNOWN
    return Tile(piece, standalone(run.label(piece)), style)
