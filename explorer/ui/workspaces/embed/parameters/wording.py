"""What the Parameters view says."""

from explorer.analysis.embed.parameters import (
    ModelSize,
    memory,
    written_bytes,
    written_count,
    written_share,
)


def size_finding(model: ModelSize, chart: str, precision: str) -> tuple[str, str]:
    if chart == "tying":
        return _tying_finding(model)
    table = f"{model.title}'s token table" if model.source else "Your token table"
    size = written_bytes(memory(model.table, precision))
    count = (
        f"Its {model.vocabulary:,} rows of {model.width:,} numbers "
        f"make {written_count(model.table)} parameters."
    )
    if chart == "memory":
        return f"{table} takes {size} in {precision}.", count
    headline = f"{table} is {written_share(model.share)} of the model."
    return headline, f"{count} They take {size} in {precision}."


def _tying_finding(model: ModelSize) -> tuple[str, str]:
    name = model.title if model.source else "your model"
    share, count = written_share(model.saved_share), written_count(model.table)
    if not model.tied:
        return (
            f"Weight tying would make {name} {share} smaller.",
            f"It scores the next token with a second table, of {count} parameters.",
        )
    verb = "presumably scores" if model.tying_presumed else "scores"
    return (
        f"Weight tying makes {name} {share} smaller.",
        f"It {verb} the next token with its token table. That saves {count} parameters.",
    )


def tying_caption(model: ModelSize, precision: str, *, tied: bool) -> tuple[str, str]:
    name, total = "Tied" if tied else "Untied", model.total_if(tied=tied)
    if tied == model.tied:
        name += ", presumably as built" if model.tying_presumed else ", as built"
    return name, f"{written_count(total)} parameters, {written_bytes(memory(total, precision))}"
