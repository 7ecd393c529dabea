"""Undo and redo of edits to the true text."""

from explorer.ui.text.buffer import MAX_CHARACTERS, Edit

_MOST_CHARACTERS_KEPT = 10 * MAX_CHARACTERS


class UndoHistory:
    """Steps of one or more edits. A run of typing, or of deleting, is one step."""

    def __init__(self) -> None:
        self._done: list[list[Edit]] = []
        self._undone: list[list[Edit]] = []
        self._typing = False

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self, *edits: Edit, typed: bool = False) -> None:
        self._undone.clear()
        if typed and self._typing and _continues(self._done[-1][-1], edits[0]):
            self._done[-1].extend(edits)
        else:
            self._done.append(list(edits))
        self._typing = typed
        if not typed:
            self._forget_oldest()

    def undo(self) -> list[Edit]:
        """The edits that take back the last step."""
        self._typing = False
        if not self._done:
            return []
        step = self._done.pop()
        self._undone.append(step)
        return [Edit(edit.start, edit.inserted, edit.removed) for edit in reversed(step)]

    def redo(self) -> list[Edit]:
        """The edits of the step that was last taken back."""
        if not self._undone:
            return []
        self._done.append(self._undone.pop())
        return list(self._done[-1])

    def _forget_oldest(self) -> None:
        kept = 0
        for index in reversed(range(len(self._done))):
            kept += sum(len(edit.removed) + len(edit.inserted) for edit in self._done[index])
            if kept > _MOST_CHARACTERS_KEPT:
                del self._done[:index]
                return


def _continues(before: Edit, edit: Edit) -> bool:
    if edit.inserted:
        starts_word = before.inserted.isspace() and not edit.inserted.isspace()
        follows = edit.start == before.start + len(before.inserted)
        return bool(before.inserted) and follows and not edit.removed and not starts_word
    return not before.inserted and before.start in (edit.start, edit.start + len(edit.removed))
