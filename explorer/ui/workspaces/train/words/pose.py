"""The playhead as a pose, which the step views share."""

from explorer.state.playhead import Beat, Playhead
from explorer.ui.theme.theme import theme
from explorer.ui.workspaces.train.words.word_row import Pose


def pose_of(playhead: Playhead) -> Pose:
    """Earlier beats are complete, later ones have not begun, and this one eases in and out."""
    if not playhead.merge:
        return Pose()
    progress = 1.0 if theme().reduced_motion else playhead.progress
    eased = progress * progress * (3 - 2 * progress)
    return Pose(*(eased if beat is playhead.beat else float(beat < playhead.beat) for beat in Beat))
