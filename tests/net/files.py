"""One small file of each kind that a user opens, and room for what they save."""

import base64
from itertools import count

import explorer

_PROSE = "The lowest widths were newer than the slowest. Ünï 12345 <b>bold</b> 👩‍💻 مرحبا\n" * 3
_QUESTIONS = {
    "merge": 'kind = "merge"',
    "cuts": 'kind = "boundaries", word = "lowest", show = { step = 4 }',
    "number": 'kind = "number", answer = "{count 1}"',
}
_LESSON = """format = "token-explorer-lesson"
version = 1
title = "A lesson"
[[step]]
title = "A question"
text = "What comes next?"
look = "pairs"
scene = {{ corpus = "classic", step = 2 }}
question = {{ {question} }}
[[step]]
title = "The end"
text = "That is all."
"""


class Files:
    def __init__(self, folder):
        self.saved, self._numbers = folder / "saved", count()
        self.saved.mkdir()
        root = folder / "samples"
        (root / "folder").mkdir(parents=True)
        ranks = [bytes([byte]) for byte in range(256)] + [b"lo", b"low", b"es", b"est"]
        texts = {
            "a-corpus.txt": _PROSE,
            "table.csv": "English,Deutsch\nThe lowest house.,Das niedrigste Haus.\nNo.,Nein.\n",
            "void.txt": "",
            "ranks.tiktoken": "".join(
                f"{base64.b64encode(piece).decode()} {rank}\n" for rank, piece in enumerate(ranks)
            ),
            **{f"{name}.toml": _LESSON.format(question=q) for name, q in _QUESTIONS.items()},
            "folder/eng.txt": _PROSE,
            "folder/deu.txt": "Das niedrigste Haus.\n",
        }
        for name, text in texts.items():
            (root / name).write_text(text, "utf-8")
        for algorithm in ("wordpiece", "unigram"):
            explorer.train(_PROSE, algorithm=algorithm, out=root / f"{algorithm}.json")
        self.samples = sorted(root.iterdir(), key=lambda path: (path.suffix == ".toml", path))

    def new_path(self, suffix):
        return self.saved / f"{next(self._numbers)}.{suffix or 'out'}"
