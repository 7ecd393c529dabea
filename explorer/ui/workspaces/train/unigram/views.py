"""Unigram's entry in the table of step views."""

from explorer.analysis.train.unigram import narration
from explorer.state.playhead import Beat
from explorer.state.session import Session
from explorer.ui.widgets.panels.card import Card
from explorer.ui.workspaces.train.step_views import BeatWords, StepViews
from explorer.ui.workspaces.train.unigram.pieces import PiecesCard
from explorer.ui.workspaces.train.unigram.words import RecutWords


def _vocabulary_card(session: Session) -> Card:
    """Tables are slow to load, and the first screen has none."""
    from explorer.ui.workspaces.train.unigram.vocabulary import VocabularyCard

    return VocabularyCard(session)


PRUNING = StepViews(
    cards=(RecutWords, PiecesCard, _vocabulary_card),
    opening=narration.narrate_start,
    first_move="Press {button} to begin.",
    beats={
        Beat.COUNT: BeatWords(
            "Estimate", "Estimate how probable each piece is", narration.narrate_estimate
        ),
        Beat.CHOOSE: BeatWords(
            "Rank", "Rank the pieces by how much they would be missed", narration.narrate_rank
        ),
        Beat.MERGE: BeatWords(
            "Prune", "Remove those missed least, and cut the words anew", narration.narrate_prune
        ),
    },
    vocabulary_views=(),
    starts_empty=False,
    invitation="Click a token, a bar or a piece to see its probability, its loss and its words.",
)
