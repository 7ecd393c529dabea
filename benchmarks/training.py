"""BPE training, from the file on disk to the last merge."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Cost, measure, side_by_side
from benchmarks.report import Row

MERGES = 32_000
GPT2 = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


def ours(path: str, split: str = "gpt2") -> int:
    from explorer.core.options import with_options
    from explorer.core.settings import Settings
    from explorer.core.training import train
    from explorer.storage.corpus.reader import read_corpus

    settings = with_options(Settings(), split=split, merges=MERGES)
    return len(train(read_corpus([Path(path)], settings), settings))


def documents(path: str) -> Iterator[str]:
    """The file in runs of whole lines: small enough for a peer to spread over its threads."""
    with Path(path).open(encoding="utf-8") as file:
        while lines := file.readlines(4_096):
            yield "".join(lines)


def with_rustbpe(path: str) -> int:
    import rustbpe

    trainer = rustbpe.Tokenizer()
    trainer.train_from_iterator(documents(path), 256 + MERGES, pattern=GPT2)
    return len(trainer.get_mergeable_ranks()) - 256


def with_gigabpe(path: str) -> int:
    import gigabpe

    pieces, _ = gigabpe.train_bpe([path], vocab_size=256 + MERGES, pretokenizer="bytelevel")
    return len(pieces) - 256  # Its alphabet leaves out unseen bytes, so it makes a few more merges.


def with_tokenizers(path: str) -> int:
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=256 + MERGES, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(documents(path), trainer)
    return tokenizer.get_vocab_size() - 256


def run(corpus: Path) -> list[Row]:
    own, giga, rust, hugging = side_by_side(
        (ours, corpus), (with_gigabpe, corpus), (with_rustbpe, corpus), (with_tokenizers, corpus)
    )
    if not own.output == giga.output == rust.output == hugging.output:
        raise SystemExit("The trainers made different numbers of pieces: use a larger corpus.")
    work = f"{corpus.stat().st_size / 1e6:.0f} MB, {MERGES:,} merges"
    rows = [
        Row(
            f"{work}: CPU time",
            f"{own.cpu:.1f} s ({own.cpu / giga.cpu:.1f}× gigabpe)",
            f"gigabpe {giga.cpu:.1f} s, rustbpe {rust.cpu:.1f} s, tokenizers {hugging.cpu:.1f} s",
            "at most 3× gigabpe; ahead of the others",
            own.cpu <= 3 * giga.cpu and own.cpu < min(rust.cpu, hugging.cpu),
        ),
        Row(
            "wall time",
            f"{own.wall:.1f} s",
            f"gigabpe {giga.wall:.1f} s, rustbpe {rust.wall:.1f} s, "
            f"tokenizers {hugging.wall:.1f} s",
            "",
            True,
        ),
        Row(
            "peak memory",
            f"{own.megabytes:.0f} MB",
            f"gigabpe {giga.megabytes:.0f} MB, rustbpe {rust.megabytes:.0f} MB, "
            f"tokenizers {hugging.megabytes:.0f} MB",
            "at most 2× rustbpe",
            own.megabytes <= 2 * rust.megabytes,
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        scratch, text = Path(folder) / "corpus.txt", corpus.read_text(encoding="utf-8")
        rows += _ten_times(scratch, text, own)
        rows.append(_growth(scratch, "no spaces", "".join(text.split()), "whitespace"))
        rows.append(_growth(scratch, "split `none`", text, "none"))
        rows.append(_growth(scratch, "one letter repeated", "a" * 10_000_000, "gpt2"))
    return rows


def _ten_times(scratch: Path, text: str, once: Cost) -> list[Row]:
    scratch.write_text(text * 10, encoding="utf-8")
    cost = measure(ours, scratch)
    times, memory = cost.cpu / once.cpu, cost.megabytes / once.megabytes
    return [
        Row(
            "ten times that text",
            f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB",
            f"{times:.1f}× the time, {memory:.2f}× the memory",
            "at most 11× the time; memory within a quarter",
            times <= 11 and memory <= 1.25,
        ),
    ]


def _growth(scratch: Path, name: str, text: str, split: str) -> Row:
    costs = []
    for size in (2_500_000, 10_000_000):
        scratch.write_text(text[:size], encoding="utf-8")
        costs.append(measure(ours, scratch, split))
    small, large = costs
    return Row(
        f"10 MB, {name}",
        f"{large.cpu:.1f} s, {large.megabytes:.0f} MB",
        f"a quarter of it: {small.cpu:.1f} s",
        "under 6× (quadratic is 16×)",
        large.cpu < 6 * small.cpu,
    )
