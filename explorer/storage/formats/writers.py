"""The formats on offer."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.storage.formats.exportable import Export, Exportable
from explorer.storage.formats.hf.writer import as_tokenizer_json
from explorer.storage.formats.subword_nmt import as_subword_codes
from explorer.storage.formats.tables import as_merge_table, as_vocabulary_table
from explorer.storage.formats.tiktoken.writer import as_tiktoken


class Format(NamedTuple):
    title: str
    file_name: str
    write: Callable[[Exportable], Export]


FORMATS = {
    "hf": Format("tokenizer.json (Hugging Face)", "tokenizer.json", as_tokenizer_json),
    "tiktoken": Format("Rank table (tiktoken)", "tokenizer.tiktoken", as_tiktoken),
    "subword-nmt": Format("Codes (subword-nmt)", "codes.bpe", as_subword_codes),
    "csv": Format("Table of merges (CSV)", "merges.csv", as_merge_table),
    "csv-vocabulary": Format(
        "Table of the vocabulary (CSV)", "vocabulary.csv", as_vocabulary_table
    ),
}
