"""Finding pieces in a vocabulary that is too large to label, and whose ids keep changing."""

import re

import numpy as np

from explorer.core.model import Model
from explorer.core.text.offsets import Ints

_SIGNS = str.maketrans("␣▁↵⇥", "  \n\t")
_LONGEST_ID = 9


class SeedSearch:
    """Keeps its last answer, so that moving the playhead costs no new search."""

    def __init__(self) -> None:
        self._asked: tuple[Model, str] | None = None
        self._found: Ints = np.zeros(0, np.int64)

    def find(self, model: Model, query: str, size: int) -> Ints:
        """The ids below `size` whose text holds `query`, and the id that it is, if it is one."""
        if not query:
            return np.arange(size)
        if self._asked != (model, query):
            self._asked = model, query
            holds = re.compile(re.escape(query.translate(_SIGNS).encode(errors="replace"))).search
            found = [piece for piece, data in enumerate(model.pieces) if holds(data)]
            if query.isdecimal() and len(query) <= _LONGEST_ID and int(query) not in found:
                found.append(int(query))
            self._found = np.array(found, np.int64)
        return self._found[self._found < size]
