import pytest

from explorer.analysis.piece_search import PieceSearch
from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.training import train


@pytest.mark.parametrize(
    ("scheme", "query", "labels"),
    [
        (Scheme.BYTES, " a", ["␣ab"]),
        (Scheme.BYTES, "␣a", ["␣ab"]),
        (Scheme.BYTES, "F0", ["F0"]),
        (Scheme.BYTES, "AB", ["AB"]),
        (Scheme.SENTENCEPIECE, " ab", ["▁ab"]),
        (Scheme.END_OF_WORD, "b</w>", ["ab</w>"]),
    ],
)
def test_pieces_are_found_by_what_their_labels_show(scheme, query, labels):
    model = train(Corpus.from_text("ab ab ab ab"), Settings().with_scheme(scheme)).model
    found = PieceSearch(model).find(query, range(len(model.pieces)))
    assert [model.label(piece) for piece in found] == labels
