"""WordPiece training beside our BPE, on the same words and to the same vocabulary size."""

import tempfile
import time
from pathlib import Path

from benchmarks.measure import side_by_side
from benchmarks.report import Row

BYTES = 5_000_000
PIECES = 8_000


def ours(path: str, algorithm: str) -> str:
    """The vocabulary size, and the CPU time from the file to the last merge."""
    from explorer.core import algorithms
    from explorer.core.settings import Settings
    from explorer.core.text.spelling import Scheme
    from explorer.core.training import train
    from explorer.storage.corpus.reader import read_corpus

    settings = Settings(vocab_size=PIECES).with_scheme(Scheme.CHARS)
    settings = settings.with_algorithm(algorithms.ALGORITHMS[algorithm])
    began = time.process_time()
    size = train(read_corpus([Path(path)], settings), settings).tokenizer().vocab_size
    return f"{size} {time.process_time() - began}"


def run(corpus: Path) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, corpus.open("rb") as source:
        sample = Path(folder) / "corpus.txt"
        sample.write_text(source.read(BYTES).decode("utf-8", "ignore"), encoding="utf-8")
        megabytes = sample.stat().st_size / 1e6
        costs = side_by_side((ours, sample, "wordpiece"), (ours, sample, "bpe"))
    (size, own), (peer_size, peer) = (map(float, cost.output.split()) for cost in costs)
    if not size == peer_size == PIECES:
        raise SystemExit(f"A trainer stopped short of {PIECES:,} pieces: use a larger corpus.")
    return [
        Row(
            f"{megabytes:.0f} MB, {PIECES:,} pieces: CPU time",
            f"{own:.1f} s ({own / peer:.2f}× our BPE)",
            f"our BPE {peer:.1f} s",
            "at most 3× our BPE",
            own <= 3 * peer,
        )
    ]
