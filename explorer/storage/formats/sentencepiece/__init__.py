"""SentencePiece's `.model` files."""

from explorer.storage.formats.sentencepiece.reader import is_sentencepiece, read_sentencepiece

__all__ = ["is_sentencepiece", "read_sentencepiece"]
