"""The figures of the Embed workspace, from the analysis that its views use."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from explorer.analysis.embed import neighbours, positions
from explorer.analysis.embed.lookup import Lookup, look_up
from explorer.analysis.embed.parameters import ModelSize, written_count, written_share
from explorer.analysis.embed.similarity import Match
from explorer.analysis.embed.tables import EmbeddingTable, random_table
from explorer.analysis.embed.word_order import Bag, twins
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import listed
from explorer.core.text.sentences import piece
from explorer.learning.lessons.fact_source import FactSource
from explorer.learning.lessons.facts.table import fact

_MOST_COMPUTED = 1_024
"""Of positions, dimensions or heads: a lesson's arguments must not ask for a huge array."""


def _table(setting: FactSource) -> EmbeddingTable:
    """Before training, if the scene ticks that box."""
    table: EmbeddingTable = setting.supplies.resource("table", setting.scene.table or "")
    untrained = setting.scene.controls.get("untrained")
    return random_table(table.tokenizer, table.width) if untrained else table


def _within(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise ExplorerError(f"The {what} goes from {least} to {most:,}, not to {number:,}.")
    return number


def _lookup(setting: FactSource) -> Lookup:
    return look_up(_table(setting), setting.text)


@fact
def table_rows(setting: FactSource) -> int:
    """How many rows the scene's table has."""
    return _table(setting).size


@fact
def table_width(setting: FactSource) -> int:
    """How many numbers each row has."""
    return _table(setting).width


@fact
def rows_looked_up(setting: FactSource) -> int:
    """How many rows the text picks, with those of special tokens."""
    return len(_lookup(setting))


@fact
def row_at(setting: FactSource, position: int) -> int:
    """The row that is picked at this position, counting from 0."""
    lookup = _lookup(setting)
    return lookup.encoding[_within(position, 0, len(lookup) - 1, "position")].id


def _labels(matches: Sequence[Match], count: int) -> str:
    wanted = matches[: _within(count, 1, len(matches), "count")]
    return listed([piece(match.label) for match in wanted])


@fact
def nearest(setting: FactSource, word: str, count: int = 1) -> str:
    """The pieces nearest to a word."""
    return _labels(neighbours.neighbourhood(_table(setting), [word]).matches[0], count)


@fact
def nearest_cosine(setting: FactSource, word: str) -> str:
    """The cosine of the first of them."""
    return f"{neighbours.neighbourhood(_table(setting), [word]).matches[0][0].cosine:.3f}"


@fact
def next_ids_cosine(setting: FactSource, word: str) -> str:
    """The mean cosine of a word with the pieces that have the next ids."""
    return f"{fmean(one.cosine for one in neighbours.next_ids(_table(setting), word).by_id):.2f}"


@fact
def analogy(setting: FactSource, start: str, minus: str, plus: str) -> str:
    """The piece nearest to the result."""
    return _labels(neighbours.analogy(_table(setting), start, minus, plus).with_inputs, 1)


@fact
def analogy_without_inputs(setting: FactSource, start: str, minus: str, plus: str) -> str:
    """The same, with the three words left out."""
    return _labels(neighbours.analogy(_table(setting), start, minus, plus).without_inputs, 1)


def _model(setting: FactSource, name: str) -> ModelSize:
    models: dict[str, ModelSize] = setting.supplies.resource("model-sizes")
    if name not in models:
        raise ExplorerError(f"There is no model named {name}: use {', '.join(models)}.")
    return models[name]


@fact
def model_vocabulary(setting: FactSource, model: str) -> int:
    """The rows of a published model's table."""
    return _model(setting, model).vocabulary


@fact
def model_width(setting: FactSource, model: str) -> int:
    """Its width."""
    return _model(setting, model).width


@fact
def model_table(setting: FactSource, model: str) -> str:
    """The parameters in its table."""
    return written_count(_model(setting, model).table)


@fact
def model_total(setting: FactSource, model: str) -> str:
    """The parameters in all of it."""
    return written_count(_model(setting, model).total)


@fact
def table_share(setting: FactSource, model: str) -> str:
    """The table's share of them."""
    return written_share(_model(setting, model).share)


@fact
def tying_saves(setting: FactSource, model: str) -> str:
    """The share that weight tying takes off the model with two tables."""
    return written_share(_model(setting, model).saved_share)


@fact
def layer_squares(setting: FactSource, model: str, layers: int) -> int:
    """Its parameters outside the token tables, for each layer, in units of width²."""
    size = _model(setting, model)
    return round(size.rest / _within(layers, 1, _MOST_COMPUTED, "layer count") / size.width**2)


@fact
def without_twin(setting: FactSource, first: str, second: str) -> int:
    """With positions added, how many vectors of one sentence the other lacks."""
    table = _table(setting)
    bags = []
    for text in (first, second):
        ids = table.tokenizer.encode(text).ids
        if table.positions is None or len(ids) > len(table.positions):
            raise ExplorerError(f"{table.name} has too few positions: shorten the sentences.")
        bags.append(Bag(ids, (), table.rows(ids).astype(np.float64)).placed(table.positions))
    return len(bags[0].ids) - len(twins(*bags))


@fact
def wave_similarity(setting: FactSource, width: int, distance: int) -> str:
    """The cosine of two sinusoidal position vectors this far apart."""
    length = _within(distance, 0, _MOST_COMPUTED, "distance") + 1
    table = positions.sinusoidal(length, _within(width, 1, _MOST_COMPUTED, "width"))
    return f"{positions.similarity_to(table, 0)[-1]:.2f}"


@fact
def learned_positions(setting: FactSource) -> int:
    """How many positions GPT-2 has a vector for."""
    return len(setting.supplies.resource("positions"))


@fact
def alibi_penalty(setting: FactSource, heads: int, head: int, distance: int) -> str:
    """What ALiBi takes off a score at this distance, in one of so many heads."""
    slopes = positions.alibi_slopes(_within(heads, 1, _MOST_COMPUTED, "head count"))
    return f"{slopes[_within(head, 1, heads, 'head') - 1] * distance:.3g}"
