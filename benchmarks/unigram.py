"""Unigram training against sentencepiece: its time, and the tokens it needs for unseen text.

Both get the same lines, with white space collapsed and no other normalisation, keep every
character, and allow pieces of up to 16 characters that never cross a space. By default
sentencepiece also forbids pieces that mix scripts, digits and punctuation. We do not, so the
target is set against a run without that rule. Its vocabulary has no <s> or </s> here.
"""

import io
import tempfile
from pathlib import Path

from benchmarks.measure import measure
from benchmarks.report import Row

PIECES = 8_000
TRAINING_BYTES = 5_000_000
HELD_OUT_BYTES = 1_000_000


def ours(path: str, saved: str, split: str = "whitespace") -> int:
    import json

    from explorer.core import algorithms
    from explorer.core.pipeline.split import Split
    from explorer.core.settings import Settings
    from explorer.core.text.spelling import Scheme
    from explorer.core.unigram.trace import Round
    from explorer.core.unigram.training import learn, start
    from explorer.storage.corpus.reader import read_corpus

    settings = Settings(
        algorithms.UNIGRAM, Scheme.SENTENCEPIECE, Split.named(split), vocab_size=PIECES
    )
    corpus = read_corpus([Path(path)], settings)
    trace = start(corpus.name, settings, *corpus.words(settings.split, settings.normalization))
    for step in learn(trace):
        if isinstance(step, Round):
            trace.append(step)
    Path(saved).write_text(json.dumps([trace.model.spelling.characters, trace.script()]))
    return trace.tokenizer().vocab_size


def with_sentencepiece(path: str, saved: str, rules: str = "ours") -> int:
    import sentencepiece

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        input=path,
        model_writer=model,
        vocab_size=PIECES,
        normalization_rule_name="identity",
        character_coverage=1.0,
        split_by_unicode_script=rules == "default",
        split_by_number=rules == "default",
        max_sentence_length=1 << 20,
        bos_id=-1,
        eos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    Path(saved).write_bytes(model.getvalue())
    return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).vocab_size()


def _our_tokens(saved: Path, lines: list[str]) -> int:
    import json

    from explorer.core import algorithms
    from explorer.core.settings import Settings, default_split
    from explorer.core.text.spelling import Scheme
    from explorer.core.tokenizer import Tokenizer
    from explorer.core.unigram.training import model_of

    settings = Settings(
        algorithms.UNIGRAM, Scheme.SENTENCEPIECE, default_split(Scheme.SENTENCEPIECE)
    )
    model = model_of(settings, *json.loads(saved.read_text()))
    return len(Tokenizer("ours", settings.pipeline, model).encode("\n".join(lines)).ids)


def _their_tokens(saved: Path, lines: list[str]) -> int:
    import sentencepiece

    return sum(map(len, sentencepiece.SentencePieceProcessor(str(saved)).encode(lines)))


def _divided(corpus: Path) -> tuple[list[str], list[str]]:
    """The first 5 MB of lines to train on, and the next 1 MB to hold out."""
    training, held_out, size = [], [], 0
    with corpus.open(encoding="utf-8") as file:
        for raw in file:
            if line := " ".join(raw.split()):
                (training if size < TRAINING_BYTES else held_out).append(line)
                size += len(line.encode()) + 1
            if size >= TRAINING_BYTES + HELD_OUT_BYTES:
                return training, held_out
    raise SystemExit("The Unigram benchmark needs 6 MB of text: use a larger corpus.")


def run(corpus: Path) -> list[Row]:
    training, held_out = _divided(corpus)
    with tempfile.TemporaryDirectory() as folder:
        text, saved = Path(folder) / "corpus.txt", Path(folder) / "model"
        text.write_text("\n".join(training), encoding="utf-8")
        own, tokens = measure(ours, text, saved), _our_tokens(saved, held_out)
        peer, alike = measure(with_sentencepiece, text, saved), _their_tokens(saved, held_out)
        usual = measure(with_sentencepiece, text, saved, "default")
        by_default = _their_tokens(saved, held_out)
        if not own.output == peer.output == usual.output:
            raise SystemExit("The vocabularies differ in size: use a more varied corpus.")
        whole = measure(ours, text, saved, "none")
        text.write_text("\n".join(training[: len(training) // 4]), encoding="utf-8")
        quarter = measure(ours, text, saved, "none")
    return [
        Row(
            f"Unigram, 5 MB, {PIECES:,} pieces: tokens for 1 MB held out",
            f"{tokens:,} ({tokens / alike - 1:+.1%})",
            f"sentencepiece {alike:,}; with its rule on scripts {by_default:,}",
            "at most 3% more than sentencepiece",
            tokens <= 1.03 * alike,
        ),
        Row(
            "CPU time",
            f"{own.cpu:.1f} s ({own.cpu / peer.cpu:.2f}× sentencepiece), {own.megabytes:.0f} MB",
            f"sentencepiece {peer.cpu:.1f} s, {peer.megabytes:.0f} MB; "
            f"with its rule on scripts {usual.cpu:.1f} s",
            "at most 3× sentencepiece",
            own.cpu <= 3 * peer.cpu,
        ),
        Row(
            "the same text, split `none`",
            f"{whole.cpu:.1f} s, {whole.megabytes:.0f} MB",
            f"a quarter of it: {quarter.cpu:.1f} s",
            "under 6× (quadratic is 16×)",
            whole.cpu < 6 * quarter.cpu,
        ),
    ]
