"""How much of a model its token table is, and what weight tying saves."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import regex

from explorer.analysis.table import Table
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened

BITS = {"float32": 32, "float16": 16, "int8": 8, "int4": 4}
MAX_COUNT = 10**15
_MAX_TYPED = 40
_WHOLE = regex.compile(r"\d+|[1-9]\d{0,2}([,.' _])\d{3}(?:\1\d{3})*")
_SCALED = regex.compile(
    r"(?i)(\d+(?:\.\d+|,\d{1,2})?) ?(k|m|b|t|thousand|million|billion|trillion|e\+?\d\d?)"
)
_POWERS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "billion": 9}
_POWERS |= {"t": 12, "trillion": 12}


@dataclass(frozen=True)
class ModelSize:
    """`total` is the model as it is built: with one table if `tied`, else with two."""

    title: str
    vocabulary: int
    width: int
    total: int
    tied: bool
    source: str = ""
    tying_presumed: bool = False

    def __post_init__(self) -> None:
        if self.rest < 0:
            tables = "The table alone has" if self.tied else "The two tables alone have"
            raise ExplorerError(
                f"{tables} {self.total - self.rest:,} parameters, more than the whole model's "
                f"{self.total:,}: raise the total, or lower the vocabulary or the width."
            )

    @property
    def table(self) -> int:
        return self.vocabulary * self.width

    @property
    def rest(self) -> int:
        return self.total - self.table * (1 if self.tied else 2)

    @property
    def share(self) -> float:
        return self.table / self.total

    def total_if(self, *, tied: bool) -> int:
        return self.rest + self.table * (1 if tied else 2)

    @property
    def saved_share(self) -> float:
        """What tying takes off the model with two tables."""
        return self.table / self.total_if(tied=False)


def memory(parameters: int, precision: str) -> int:
    """In bytes, without the scales that a quantised format adds."""
    return -(-parameters * BITS[precision] // 8)


def read_count(typed: str, what: str) -> int:
    """A whole number as people type it: 50257, 50,257, 128k, 6.7B or 7e9."""
    typed = " ".join(typed.split())
    count = Decimal(0)
    if len(typed) <= _MAX_TYPED:
        if _WHOLE.fullmatch(typed):
            count = Decimal(regex.sub(r"\D", "", typed))
        elif match := _SCALED.fullmatch(typed):
            power = _POWERS.get(match[2].lower()) or int(match[2][1:])
            count = Decimal(match[1].replace(",", ".")).scaleb(power)
    if not 1 <= count <= MAX_COUNT or count % 1:
        cause = f"“{shortened(typed)}” cannot be the {what}" if typed else f"The {what} is missing"
        raise ExplorerError(
            f"{cause}: type a whole number from 1 to 1,000 trillion, such as 4096, 128k or 7B."
        )
    return int(count)


def written_count(count: float) -> str:
    return _scaled(count, ("", "k", "M", "B", "T"))


def written_bytes(count: float) -> str:
    return _scaled(count, (" bytes", " kB", " MB", " GB", " TB"))


def written_share(share: float) -> str:
    percent = Decimal(f"{share * 100:.2g}")
    return "over 99%" if percent == 100 and share < 1 else f"{percent:f}%"


def _scaled(count: float, units: Sequence[str]) -> str:
    """To three significant digits, in steps of 1,000."""
    rounded = Decimal(f"{count:.3g}")
    step = min(rounded.adjusted() // 3, len(units) - 1)
    return f"{rounded.scaleb(-3 * step).normalize():,f}{units[step]}"


def size_table(models: Sequence[ModelSize], precision: str) -> Table:
    columns = ["Model", "Vocabulary", "Width", "Table", "Whole model", "Share (%)"]
    columns += [f"Bytes in {precision}", "Tied", "Tying saves (% of untied)", "Source"]
    return Table(
        columns,
        [
            (
                model.title,
                model.vocabulary,
                model.width,
                model.table,
                model.total,
                100 * model.share,
                memory(model.table, precision),
                "presumably" if model.tying_presumed else "yes" if model.tied else "no",
                100 * model.saved_share,
                model.source or "Typed",
            )
            for model in models
        ],
    )
