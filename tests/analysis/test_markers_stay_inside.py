from explorer.analysis.compare.blind_spots import bare_letters, letters_of
from explorer.analysis.encode.vocabulary import piece_text_bytes
from tests.support.runs import CLASSIC, run


def test_a_pieces_bytes_are_those_of_its_text():
    for options in ({"algorithm": "wordpiece"}, {"scheme": "sentencepiece", "byte_fallback": True}):
        tokenizer = run(CLASSIC, **options).tokenizer(0)
        text = "lowé" if "scheme" in options else "low"
        found = b"".join(piece_text_bytes(tokenizer, piece) for piece in tokenizer.encode(text).ids)
        assert found.strip() == text.encode()


def test_a_spaced_out_letter_has_an_id_of_its_own():
    tokenizer, word = run({" r": 2}).tokenizer(), "b e r r y"
    assert bare_letters(letters_of(word, "r"), tokenizer.encode(word)) == 2
