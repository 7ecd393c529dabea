"""The tokens of both prompts on either side of the break, and what to say of them."""

from PySide6.QtCore import QRectF

from explorer.analysis.compare.contender import not_known
from explorer.analysis.compare.shared_prefix import SharedPrefix
from explorer.analysis.naming import named
from explorer.core.text.labels import plural
from explorer.ui.workspaces.compare.marks import (
    WORD_GAP,
    Band,
    Mark,
    MarkCaption,
    caption_at,
    caption_width,
    extent_of,
    id_caption,
    token_tile,
    token_width,
)

_IN_VIEW = (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)
"""Tokens before the break and after it, as room runs short."""
_MOST_NAMED = 6
_LEFT, _TOP, _PITCH, _HEIGHT = 70, 30, 58, 34


def close_up(prefix: SharedPrefix, room: float) -> list[Mark]:
    marks: list[Mark] = []
    for shared, fresh in _IN_VIEW if any(map(len, prefix.encodings)) else ():
        marks = _around_the_break(prefix, shared, fresh)
        if extent_of(marks).width() <= room:
            break
    return marks


def _around_the_break(prefix: SharedPrefix, most_shared: int, most_fresh: int) -> list[Mark]:
    tokenizer, first = prefix.contender.tokenizer, max(0, prefix.tokens - most_shared)
    before = prefix.encodings[0].id_array[first : prefix.tokens].tolist()
    shared_width = sum(token_width(tokenizer.label(piece), piece) + 4 for piece in before)
    shared_width += WORD_GAP * max(
        sum(map(encoding.follows_gap, range(first + 1, prefix.tokens)))
        for encoding in prefix.encodings
    )
    shared = f"{plural(prefix.tokens, 'token')} reused"
    fresh = f"{plural(prefix.fresh, 'token')} to compute"
    edge = _LEFT + max(caption_width(shared, bold=True) + 14, shared_width + 30)
    marks: list[Mark] = [
        Band(QRectF(_LEFT, 0, edge - _LEFT + 2, _TOP + 2 * _PITCH), "accent_soft"),
        MarkCaption(QRectF(_LEFT, 2, edge - _LEFT - 6, 24), shared, side="right", bold=True),
        caption_at(edge + 12, 3, fresh, color="muted"),
    ]
    for prompt, (name, encoding) in enumerate(
        zip(("First", "Second"), prefix.encodings, strict=True)
    ):
        top, left = _TOP + prompt * _PITCH, edge - shared_width
        marks.append(MarkCaption(QRectF(0, top, _LEFT, _HEIGHT), name, bold=True))
        if first:
            marks.append(MarkCaption(QRectF(left - 22, top, 20, _HEIGHT), "…", color="muted"))
        after = min(len(encoding), prefix.tokens + most_fresh)
        for index in range(first, after):
            piece = encoding.id_array.item(index)
            left += 12 * (index == prefix.tokens)
            left += WORD_GAP * (index > first and encoding.follows_gap(index))
            box = QRectF(left, top, token_width(tokenizer.label(piece), piece), _HEIGHT)
            marks.append(token_tile(box, tokenizer, piece, lit=index in prefix.changed(prompt)))
            marks.append(id_caption(box, piece))
            left = box.right() + 4
        if after < len(encoding):
            marks.append(MarkCaption(QRectF(left + 2, top, 20, _HEIGHT), "…", color="muted"))
    return marks


def finding(prefix: SharedPrefix) -> tuple[str, str]:
    one, two = prefix.encodings
    characters, tokens = plural(prefix.characters, "character"), plural(prefix.tokens, "token")
    if not (one.text and two.text):
        return "There is nothing to share yet.", "Type or paste a prompt into both boxes."
    if one.text == two.text:
        return f"The prompts are the same: {characters}, {tokens}.", "Edit one to see what breaks."
    headline = (
        f"A cache can reuse {prefix.tokens:,} of the second prompt's {plural(len(two), 'token')}."
    )
    if prefix.lost and prefix.changed(0) and prefix.changed(1):
        old, new = (_changed_labels(prefix, prompt) for prompt in (0, 1))
        detail = (
            f"The prompts share {characters}, but the edit turns {old} into {new}. "
            f"So the cache ends {plural(prefix.lost, 'character')} earlier."
        )
    elif prefix.tokens and min(prefix.break_in(0), prefix.break_in(1)) > prefix.characters:
        detail = "The ids agree past the edit: this tokenizer cannot tell the two spellings apart."
    elif prefix.tokens == len(one):
        detail = "The second prompt keeps every token of the first."
    elif not prefix.characters:
        detail = "They differ from the first character. Put what changes at the end of a prompt."
    else:
        detail = "The edit changes no token before it. All that follows it is computed again."
    if unknown := not_known(prefix.contender, two, "the second prompt"):
        return unknown, f"What is lost cannot differ, so this flatters the cache. {detail}"
    return headline, detail


def _changed_labels(prefix: SharedPrefix, prompt: int) -> str:
    ids, changed = prefix.encodings[prompt].id_array, prefix.changed(prompt)
    tiles = (named(prefix.contender.tokenizer, ids.item(at)) for at in changed[:_MOST_NAMED])
    return " ".join(tiles) + (
        f" and {len(changed) - _MOST_NAMED:,} more" * (len(changed) > _MOST_NAMED)
    )
