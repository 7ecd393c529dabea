"""What the step views share: the playhead as a pose, and a trace's pieces as tiles."""

from weakref import WeakKeyDictionary

from explorer.core.model import Model
from explorer.core.trace import Trace
from explorer.state.playhead import Beat, Playhead
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.run import Tile
from explorer.ui.widgets.tiles.tile import TileStyle
from explorer.ui.workspaces.train.word_row import Pose

_tiles: WeakKeyDictionary[Trace, dict[int, Tile]] = WeakKeyDictionary()


def pose_of(playhead: Playhead) -> Pose:
    """Earlier beats are complete, later ones have not begun, and this one eases in and out."""
    if not playhead.merge:
        return Pose()
    progress = 1.0 if theme().reduced_motion else playhead.progress
    eased = progress * progress * (3 - 2 * progress)
    return Pose(*(eased if beat is playhead.beat else float(beat < playhead.beat) for beat in Beat))


def tile_of(trace: Trace, piece: int) -> Tile:
    tiles = _tiles.get(trace) or _tiles.setdefault(trace, {})
    if piece not in tiles:
        tiles[piece] = model_tile(trace.model, piece)
    return tiles[piece]


def model_tile(model: Model, piece: int) -> Tile:
    if piece == model.spelling.unknown_id:
        style = TileStyle.UNKNOWN
    else:
        style = TileStyle.LEARNED if model.step_of(piece) else TileStyle.BASE
    return Tile(piece, model.label(piece), style)
