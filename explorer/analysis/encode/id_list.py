"""Reading ids as people paste them: from JSON, Python, NumPy, PyTorch or a spreadsheet."""

import re
from typing import NamedTuple

from explorer.core.progress import checkpoint
from explorer.core.text.labels import listed, shortened, visible

_WORDS_NAMED = 3
_NAMED_LIST = re.compile(r"""\b(?:input_ids|token_ids|ids)["']?\s*[:=]\s*(?:[\w.]+\()?\[""")
_WRAPPING = re.compile(
    r"\b(?:dtype|device|shape|requires_grad)=(?:\([^()]{0,80}\)|[^,)]{0,80})"
    r"|\b[A-Za-z_][\w.]{0,40}(?=\(|\s?[=:])"
)
_WORD = re.compile(r"""[^\s,;|:=\[\](){}"'`\ufeff，、]+""")
_NUMBER = re.compile(r"([-+]?\d{1,30})(?:\.0*)?|(0[xX][0-9a-fA-F]{1,30})")
_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3},\d{3}(?!,?\d)")


class IdList(NamedTuple):
    ids: list[int]
    notes: list[str]
    """A sentence for whatever was left out or could be meant otherwise."""


def read_ids(written: str) -> IdList:
    """The ids in a text. Words that are no numbers are named, and the rest is still read.

    >>> read_ids("tensor([[9906, 1917]], device='cuda:0')")
    IdList(ids=[9906, 1917], notes=[])
    """
    notes = []
    if named := list(_NAMED_LIST.finditer(written)):
        # Such a record also holds a mask of ones, which are no ids.
        written = " ".join(_bracketed(written, match.end()) for match in named)
    ids: list[int] = []
    strays: dict[str, None] = {}
    for match in _WORD.finditer(_WRAPPING.sub(" ", written)):
        checkpoint()
        if number := _NUMBER.fullmatch(match[0]):
            ids.append(int(number[1]) if number[1] else int(number[2], 16))
        else:
            strays[match[0]] = None
    if strays:
        names = [f"“{shortened(visible(word[:30]))}”" for word in list(strays)[:_WORDS_NAMED]]
        names += ["others"] * (len(strays) > _WORDS_NAMED)
        notes.append(f"Left out {listed(names)}: an id is a whole number.")
    if grouped := _THOUSANDS.search(written):
        one = grouped[0].replace(",", "")
        notes.append(f"{grouped[0]} is read as two ids; write {one} if it is one.")
    return IdList(ids, notes)


def _bracketed(written: str, start: int) -> str:
    """From just inside an opening bracket to the one that closes it."""
    depth = 1
    for bracket in re.compile(r"[\[\]]").finditer(written, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return written[start : bracket.start()]
    return written[start:]
