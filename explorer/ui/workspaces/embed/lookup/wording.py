"""What the Lookup view says."""

from explorer.analysis.embed.lookup import Lookup, Positions
from explorer.core.text.labels import plural, shortened
from explorer.ui.widgets.text import in_reading_order
from explorer.ui.workspaces.embed.heat_map import signed

POSITION_TITLES = {
    Positions.LEARNED: "Learned positions",
    Positions.UNTRAINED: "Untrained positions",
    Positions.SINUSOIDAL: "Sinusoidal positions",
}


def finding(lookup: Lookup) -> tuple[str, str]:
    table, count = lookup.table, len(lookup.encoding)
    if not count:
        return "There are no tokens to look up.", "Type or paste some text."
    rows = f"{table.size:,} {'trained' if table.trained else 'random, untrained'} rows"
    if lookup.too_long:
        return (
            (
                f"The text is too long for this model: {count:,} tokens, "
                f"but only {lookup.position_limit:,} positions."
            ),
            (
                f"There is no position vector for the last {plural(count - len(lookup), 'token')}. "
                f"Shorten the text; shown are the first {len(lookup):,}, picked from {rows}."
            ),
        )
    headline = (
        f"{plural(count, 'token')} → a matrix of {count:,} × {table.width:,}: "
        f"each id picks one of {rows}."
    )
    cut = f" Shown are the first {len(lookup):,} tokens." if len(lookup) < count else ""
    return headline, _positions(lookup) + cut


def _positions(lookup: Lookup) -> str:
    if lookup.scheme is Positions.SINUSOIDAL:
        stand_in = "This model has no position table; as a stand-in" if lookup.table.trained else ""
        return (
            f"{stand_in or 'As in the first Transformer'}, each row is multiplied by "
            f"√{lookup.table.width} and a sinusoidal vector for its position is added."
        )
    kind = "learned" if lookup.scheme is Positions.LEARNED else "still random"
    added = f"The {kind} vector of each position is added"
    if lookup.bert_like:
        return f"{added}. BERT-like models then add a segment vector, and normalise (LayerNorm)."
    return f"{added}, so the same token reads differently in another place."


def arithmetic(lookup: Lookup, position: int, dimension: int) -> str:
    """One cell of the sum, worked out."""
    token, cell = lookup.encoding[position], (position, dimension)
    row, added, total = (
        signed(matrix.item(cell), 4) for matrix in (lookup.rows, lookup.positions, lookup.total)
    )
    times = "" if lookup.scale == 1 else f" × {lookup.scale:.4g}"
    added = f"({added})" if added.startswith("−") else added
    return in_reading_order(
        f"{shortened(token.label)} is row {token.id:,}, at position {position:,}. "
        f"Dimension {dimension:,}:  {row}{times} + {added} = {total}"
    )
