"""``token-explorer train``: learn a tokenizer, and print each step as it is learned."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from explorer.analysis.train.cut_script import cut_script
from explorer.cli.common.output import as_utf8, discard_output, note, padded, print_json
from explorer.cli.common.progress_line import ProgressLine, progress_line
from explorer.core import training
from explorer.core.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from explorer.core.corpus.corpus import Corpus
from explorer.core.errors import ExplorerError
from explorer.core.options import with_options
from explorer.core.pipeline.split import PATTERNS
from explorer.core.run import Run, Stop
from explorer.core.settings import DEFAULT_MERGES, Settings, Ties
from explorer.core.text.labels import plural, shortened
from explorer.core.text.sentences import quoted
from explorer.core.text.spelling import Scheme
from explorer.storage.corpus.files.choices import ReadOptions
from explorer.storage.corpus.presets import list_presets, load_preset
from explorer.storage.corpus.reader import read_corpus, require_writable_beside
from explorer.storage.project.contents import Project
from explorer.storage.project.saving import save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpus",
        nargs="*",
        type=Path,
        metavar="CORPUS",
        help="files or folders of text or word counts",
    )
    add("--preset", metavar="NAME", help=", ".join(preset.name for preset in list_presets()))
    add("--algorithm", choices=list(ALGORITHMS), help=f"default: {DEFAULT_ALGORITHM.name}")
    add(
        "--scheme",
        choices=list(map(str, Scheme)),
        help="the base symbols (default: bytes, chars or sentencepiece, by algorithm)",
    )
    split = parser.add_mutually_exclusive_group().add_argument
    split("--split", choices=list(PATTERNS), help="default: gpt2 for bytes, else whitespace")
    split("--pattern", type=as_utf8, metavar="REGEX", help="split with your own pattern")
    limit = parser.add_mutually_exclusive_group().add_argument
    limit(
        "--merges",
        type=int,
        metavar="N",
        help=f"stop after N merges, or for Unigram at N longer pieces (default: {DEFAULT_MERGES})",
    )
    limit("--vocab-size", type=int, metavar="N", help="stop at N pieces, base symbols included")
    add("--ties", choices=list(map(str, Ties)), help="which pair wins a tie (default: first-seen)")
    add("--min-count", type=int, metavar="N", help="stop when the best pair is rarer (default: 2)")
    add(
        "--counts",
        action=argparse.BooleanOptionalAction,
        help="whether the files are tables of word counts (default: recognise them)",
    )
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1252 (default: detect it)")
    add("--column", type=as_utf8, metavar="NAME", help="the column or field that holds the text")
    add("--replace-bad-bytes", action="store_true", help="read bytes that do not decode as U+FFFD")
    add("--lowercase", action="store_true", help="lower-case the corpus and all that is encoded")
    add("--normalize", type=str.lower, choices=["nfc", "nfkc"], help="a Unicode normal form")
    add("--byte-fallback", action="store_true", help="sentencepiece: spell unknowns in bytes")
    add("--out", type=Path, metavar="FILE", help="save the project")
    add("--json", action="store_true", help="print one JSON object a step")


def run(arguments: argparse.Namespace) -> int:
    if arguments.corpus and arguments.preset is not None:
        raise ExplorerError("Give corpus files or --preset, not both.")
    if not arguments.corpus and arguments.preset is None:
        raise ExplorerError(
            "There is nothing to train on: name a text file, or try --preset classic."
        )
    if arguments.preset is not None and _read_options(arguments) != ReadOptions():
        raise ExplorerError(
            "--encoding, --column, --counts and --replace-bad-bytes are for corpus files: "
            "leave them out with --preset."
        )
    preset = None if arguments.preset is None else load_preset(arguments.preset)
    settings = _settings(preset.settings if preset else Settings(), arguments)
    if arguments.out:
        require_writable_beside(arguments.out, arguments.corpus)
    with progress_line() as line:
        corpus = preset.corpus if preset else _read(arguments, settings, line)
        trace = training.prepare(corpus, settings)
    for warning in trace.notes:
        note(warning)
    if cut := cut_script(corpus, settings):
        note(f"{cut.finding} {quoted(cut.example)} --split {cut.remedy.name} keeps them whole.")
    for event in training.learn(trace):
        training.record(trace, event)
        if not isinstance(event, Stop):
            _print_step(trace, arguments)
    summary, size = trace.summary(), plural(trace.tokenizer().vocab_size, "piece")
    note(summary if size in summary else f"{summary} · {size}")
    if arguments.out:
        sample = preset.sample if preset else ""
        save_project(Project.of(corpus, trace, text=sample), arguments.out)
        note(f"Saved {arguments.out}")
    return 0


def _settings(defaults: Settings, arguments: argparse.Namespace) -> Settings:
    return with_options(
        defaults,
        algorithm=arguments.algorithm,
        scheme=arguments.scheme,
        split=arguments.split,
        pattern=arguments.pattern,
        ties=arguments.ties,
        merges=arguments.merges,
        vocab_size=arguments.vocab_size,
        min_count=arguments.min_count,
        lowercase=arguments.lowercase or None,
        normalize=arguments.normalize,
        byte_fallback=arguments.byte_fallback or None,
    )


def _read_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        arguments.encoding, arguments.column, arguments.counts, arguments.replace_bad_bytes
    )


def _read(arguments: argparse.Namespace, settings: Settings, line: ProgressLine) -> Corpus:
    return read_corpus(arguments.corpus, settings, _read_options(arguments), notify=line.note)


def _print_step(trace: Run, arguments: argparse.Namespace) -> None:
    try:
        if arguments.json:
            print_json(trace.step_fields(len(trace)))
        else:
            cells = _cells(trace)
            if len(trace) == 1:
                print(_row(cells))
            print(_row(cells.values()))
        sys.stdout.flush()
    except BrokenPipeError:
        # `train --out FILE | head` is still owed its file.
        if not arguments.out:
            raise
        discard_output()


def _cells(trace: Run) -> dict[str, str]:
    """The plain fields of the latest step."""
    cells = {}
    for name, value in trace.step_fields(len(trace)).items():
        if isinstance(value, float):
            cells[name] = f"{value:.6g}"
        elif isinstance(value, int):
            cells[name] = f"{value:,}"
        elif isinstance(value, str) and not name.endswith("_hex"):
            cells[name] = value
        if name == "right":
            cells["piece"] = trace.label(trace.model.ids_at(len(trace))[-1])
    return cells


def _row(cells: Iterable[str]) -> str:
    number, *middle, last = cells
    labels = "  ".join(padded(shortened(label, 60), 16) for label in middle)
    return f"{number:>6}  {labels}  {last:>10}"
