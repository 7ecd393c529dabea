"""A little text from all over a corpus, however large, for judging what is in it."""

_STRETCH = 250
_MOST_CHARACTERS = 60_000


class TextSampler:
    """Keeps all of a short text. Of a long one it keeps stretches that are evenly spaced."""

    def __init__(self) -> None:
        self._kept: list[str] = []
        self._size = self._to_pass = 0
        self._stride = 1

    def feed(self, text: str) -> None:
        """The next part of a text, or the next entry of a table."""
        stretches = -(-len(text) // _STRETCH)
        while self._to_pass < stretches:
            start = self._to_pass * _STRETCH
            self._kept.append(text[start : start + _STRETCH])
            self._size += len(self._kept[-1])
            if self._size > _MOST_CHARACTERS and len(self._kept) % 2:
                self._kept, self._stride = self._kept[::2], 2 * self._stride
                self._size = sum(map(len, self._kept))
            self._to_pass += self._stride
        self._to_pass -= stretches

    @property
    def text(self) -> str:
        return "\n".join(self._kept)
