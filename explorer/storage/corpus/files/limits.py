"""How much is read before a corpus is refused. The limits on words are in `core.counting`."""

MAX_CORPUS_BYTES = 20 * 10**9
MAX_FILES = 200_000
MAX_RECORD_CHARACTERS = 50_000_000
"""One line of a table or of JSON Lines has to be held whole."""
MAX_DOCUMENT_BYTES = 500 * 10**6
"""A .docx after unpacking, or a .pdf: their libraries hold much of the file."""
MAX_PACKING_RATIO = 300
"""Text packs to about a third and logs to a thirtieth; only filler packs this well."""
PACKING_JUDGED_FROM_BYTES = 32 * 10**6
