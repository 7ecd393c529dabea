"""What every tokenizer can explain: the stages before its model, and the cuts that they make."""

from abc import ABC, abstractmethod
from itertools import compress

from explorer.analysis.explain.excerpt import Excerpt, excerpt, in_bytes
from explorer.analysis.explain.findings import Boundary, Cell, Move, Reason, Stage, Tree
from explorer.analysis.train.origin import Origin
from explorer.core.run import Run
from explorer.core.text.alignment import Aligned
from explorer.core.text.labels import plural, shortened, visible
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding

_NEIGHBOURS = 2
_SHOWN_CHARACTERS = 40
_CONTEXT = 16


def _shown(text: str, limit: int = 24) -> str:
    return shortened(visible(text[: limit + 1]), limit)


class Explainer(ABC):
    """Explains one encoding, which `tokenizer` made. Tokens are given by their position."""

    step_name = "merge"
    moves_name = "merges"
    """What `moves` lists."""

    def __init__(self, tokenizer: Tokenizer, encoding: Encoding) -> None:
        self.tokenizer, self.encoding = tokenizer, encoding

    @abstractmethod
    def inside_word(self, after: int) -> Boundary:
        """Why the model cut between two known tokens of one word."""

    @abstractmethod
    def model_stages(self, position: int, part: Excerpt) -> list[Stage]:
        """What the model does to a word. The cells of the last stage are its tokens."""

    @abstractmethod
    def learned(self, piece: int) -> list[str]:
        """Where a piece of the model came from, as far as the model itself records it."""

    def moves(self, position: int) -> list[Move] | None:
        """What the model did to the token's word, in order; None if that is too long to list."""
        return []

    def piece_tree(self, piece: int) -> Tree | None:
        """None if the piece is too long to take apart."""
        return Tree(piece, 0, 1)

    def token_tree(self, position: int) -> Tree | None:
        return self.piece_tree(self.id_at(position))

    def id_at(self, position: int) -> int:
        return int(self.encoding.id_array[position])

    def name(self, piece: int) -> str:
        """A piece's label, short enough for a sentence."""
        return shortened(self.tokenizer.label(piece))

    def is_added(self, position: int) -> bool:
        return self.encoding.word_of(position) in self.encoding.added_words

    def source(self, position: int) -> str:
        """The text that a token stands for, short enough for a sentence."""
        token = self.encoding[position]
        return _shown(self.encoding.text[token.char_start : token.char_end])

    def about(self, piece: int) -> list[str]:
        if added := self.tokenizer.pipeline.added_by_id.get(piece):
            kind = "A special" if added.special else "An added"
            return [f"{kind} token: it was put into the vocabulary by hand, not learned."]
        if piece == self.encoding.unknown_id:
            return ["It stands for anything not in the vocabulary, which decoding then loses."]
        if in_bytes(self.tokenizer.model, piece):
            return ["Byte fallback: a character that has no piece is spelled in its UTF-8 bytes."]
        return self.learned(piece)

    def origin(self, run: Run, piece: int, position: int | None) -> Origin:
        """`run` may have made this tokenizer, and so know more than the model does."""
        return Origin(self.about(piece), self.step_to_visit(piece))

    def standing(self, run: Run, piece: int, number: int) -> list[str]:
        """What `run` knows of a piece while its step `number` is on show, applied or not."""
        return []

    def aside(self, run: Run, piece: int) -> list[str]:
        """What `origin` leaves unsaid, for where there is room."""
        return []

    def span_of(self, position: int | None) -> tuple[int, int] | None:
        token = None if position is None else self.encoding[position]
        return None if token is None else (token.byte_start, token.byte_end)

    def step_to_visit(self, piece: int) -> int | None:
        return self.tokenizer.step_of(piece) or None

    def provenance(self, piece: int) -> str:
        """Where a piece of the model stands, in a word or two for a table."""
        step = self.tokenizer.step_of(piece)
        return f"{self.step_name} {step:,}" if step else "base"

    def note(self, piece: int) -> str:
        return f"id {piece}"

    def absence(self, piece: int) -> str:
        """Why the vocabulary lacks the piece at this step; empty if it does not."""
        early = self.tokenizer.step_of(piece) > self.tokenizer.step
        return "not learned yet at this step" if early else ""

    def boundary(self, after: int) -> Boundary:
        """Why token `after` and the next stay apart."""
        encoding, sides = self.encoding, (after, after + 1)
        for position in sides:
            if self.is_added(position):
                return self.found(
                    Reason.SPECIAL, after, self._added(position), "one is an added token"
                )
        if encoding.word_of(after) != encoding.word_of(after + 1):
            return self.between_words(after)
        for position in sides:
            if self.id_at(position) == encoding.unknown_id:
                sentence = (
                    f"{self.source(position)} is not in the vocabulary, so it becomes "
                    f"{self.name(self.id_at(position))}, which never joins a neighbour."
                )
                return self.found(Reason.UNKNOWN, after, sentence, "one is unknown")
            if in_bytes(self.tokenizer.model, self.id_at(position)):
                sentence = (
                    f"{self.source(position) or 'The space marker'} has no piece, so byte "
                    "fallback spells it in UTF-8, with one token for each byte."
                )
                return self.found(Reason.BYTE_FALLBACK, after, sentence, "one is a fallback byte")
        return self.inside_word(after)

    def between_words(self, after: int) -> Boundary:
        word = self.encoding.word_of(after)
        left, right = (_shown(self.encoding.words[index]) for index in (word, word + 1))
        sentence = (
            f"The split ({self.tokenizer.pipeline.splitter.name}) cut here: {left} and {right} "
            "are separate words, and no token crosses the edge of a word."
        )
        return self.found(Reason.SPLIT, after, sentence, "the split cut here")

    def found(self, reason: Reason, after: int, sentence: str, brief: str) -> Boundary:
        return Boundary(reason, self.id_at(after), self.id_at(after + 1), sentence, brief)

    def stages(self, position: int) -> list[Stage]:
        """The way of the token's word from text to ids."""
        word, piece = self.encoding.word_of(position), self.id_at(position)
        alone = [Cell(self.tokenizer.label(piece), piece, (0, 1))]
        if self.is_added(position):
            middle = [Stage("Added token", "never split or joined", alone)]
        elif part := excerpt(self.tokenizer.model, self.encoding, position, position + 1):
            middle = self.model_stages(position, part)
        else:
            middle = [Stage("Token", "too long to take apart", alone)]
        ids = [Cell(str(cell.piece), None, cell.span) for cell in middle[-1].cells]
        tokens = int(self.encoding.word_tokens[word + 1] - self.encoding.word_tokens[word])
        note = ("" if tokens == len(ids) else f"{len(ids)} of its ") + plural(tokens, "token")
        return [
            *self._normalising(position),
            self._splitting(word),
            *middle,
            Stage("Ids", note, ids),
        ]

    def _normalising(self, position: int) -> list[Stage]:
        """One stage for each normaliser."""
        encoding, word = self.encoding, self.encoding.word_of(position)
        start, end = encoding.word_span(word)
        if end - start > _SHOWN_CHARACTERS:
            start = max(start, encoding.char_starts.item(position) - _CONTEXT)
        end = min(end, start + _SHOWN_CHARACTERS + 1)
        given, pipeline = encoding.text[start:end], self.tokenizer.pipeline
        if not given:
            return [Stage("Normalise", "it stands for no text", [])]
        cell = Cell(_shown(given, _SHOWN_CHARACTERS))
        added = pipeline.added_by_id[self.id_at(position)] if self.is_added(position) else None
        if not pipeline.normalizers or (added and not added.normalized):
            return [Stage("Normalise", "none: taken as typed", [cell])]
        # With its surroundings, or what is done to the ends of a text would be done to each word.
        first = max(start - _CONTEXT, 0)
        text, stages = Aligned(encoding.text[first : end + _CONTEXT]), []
        for normalizer in pipeline.normalizers:
            text = normalizer(text)
            starts, ends = (edge + first for edge in text.spans())
            inside = (starts < end) & ((ends > start) | (start == 0))
            normal = "".join(compress(text.text, inside.tolist()))
            before, cell = cell, Cell(_shown(normal, _SHOWN_CHARACTERS))
            cells = [cell] if normal == given else [before._replace(faint=True), cell]
            effect = "no change" if normal == given else "changed"
            stages.append(Stage("Normalise", f"{normalizer.name}: {effect}", cells))
            given = normal
        return stages

    def _splitting(self, word: int) -> Stage:
        words = self.encoding.words
        near = range(max(word - _NEIGHBOURS, 0), min(word + _NEIGHBOURS + 1, len(words)))
        cells = [
            Cell(_shown(words[index], 24 if index == word else 10), faint=index != word)
            for index in near
            if words[index]
        ]
        return Stage("Split into words", self.tokenizer.pipeline.splitter.name, cells)

    def _added(self, position: int) -> str:
        piece = self.id_at(position)
        if not self.encoding.words[self.encoding.word_of(position)]:
            return f"{self.name(piece)} is a special token that the model puts around every text."
        added = self.tokenizer.pipeline.added_by_id[piece]
        return (
            f"{self.name(piece)} is {'a special' if added.special else 'an added'} token: it is "
            "found by its spelling before the text is split, and never joins a neighbour."
        )
