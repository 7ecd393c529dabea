"""What a user's own special tokens may be."""

from collections.abc import Iterable

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import invisible_name, shortened, visible

MAX_SPECIAL_TOKENS = 300
MAX_SPELLING = 64


def checked_special_tokens(spellings: Iterable[str]) -> tuple[str, ...]:
    spellings = tuple(spellings)
    if len(spellings) > MAX_SPECIAL_TOKENS:
        raise ExplorerError(
            f"There are {len(spellings):,} special tokens: keep at most {MAX_SPECIAL_TOKENS}."
        )
    for index, spelling in enumerate(spellings):
        name = f"The special token “{shortened(visible(spelling))}”"
        if not 2 <= len(spelling) <= MAX_SPELLING:
            raise ExplorerError(
                f"{name} is too {'short' if len(spelling) < 2 else 'long'}: "
                f"use 2 to {MAX_SPELLING} characters, as in <|end|>."
            )
        if any(map(invisible_name, spelling)):
            raise ExplorerError(f"{name} holds a space or an invisible character: leave that out.")
        if spelling in spellings[:index]:
            raise ExplorerError(f"{name} is there twice: keep one.")
    return spellings
