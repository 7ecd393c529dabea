import pytest

from explorer.analysis.piece_search import PieceSearch
from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme, Spelling
from explorer.core.training import train


@pytest.mark.parametrize(
    ("scheme", "query", "labels"),
    [
        (Scheme.BYTES, " a", ["␣ab"]),
        (Scheme.BYTES, "␣a", ["␣ab"]),
        (Scheme.BYTES, "F0", ["F0"]),
        (Scheme.BYTES, "AB", ["AB", "ab", "␣ab"]),
        (Scheme.BYTES, "a + b", ["ab", "␣ab"]),
        (Scheme.BYTES, "20 61", ["␣ab"]),
        (Scheme.BYTES, "ESC", ["‹ESC›"]),
        (Scheme.END_OF_WORD, "FF", []),
        (Scheme.SENTENCEPIECE, " ab", ["▁ab"]),
        (Scheme.END_OF_WORD, "b</w>", ["ab</w>"]),
    ],
)
def test_pieces_are_found_by_what_their_labels_show(scheme, query, labels):
    model = train(Corpus.from_text("ab ab ab ab"), Settings().with_scheme(scheme)).model
    _, found = PieceSearch(model.spelling, model.pieces).find(query, range(len(model.pieces)))
    assert [model.label(piece) for piece in found] == labels


def test_a_number_comes_first_and_the_search_follows_a_growing_list():
    pieces = [b"x", b"12", b"1"]
    search = PieceSearch(Spelling.of_characters(Scheme.BYTES, "", spaceless=False), pieces)

    def find(*arguments):
        return [part.tolist() for part in search.find(*arguments)]

    assert find("2", range(3)) == [[2], [1]]
    pieces.append(b"21")
    assert find("2", range(4)) == [[2], [1, 3]]
    assert find("2", range(2)) == [[], [1]]
    assert find("2", range(2, 4), 1) == [[3], []]
