"""The split patterns of well-known tokenizers, which have names and need no time-out.

The patterns are data of those tokenizers, as their files give them.
"""

from explorer.core.pipeline import split
from explorer.core.pipeline.pipeline import PlainSplitter, Splitter
from explorer.core.pipeline.stages.dialects import Dialect, translate
from explorer.core.pipeline.stages.patterns import Pattern
from explorer.core.pipeline.stages.splitters import PatternSplitter

GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
# Not cl100k's as tiktoken has it, which keeps white space at the end of a text in one word.
LLAMA3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
QWEN = LLAMA3.replace("{1,3}", "")
O200K = (
    r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+"
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    r"|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*"
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

KNOWN: dict[str, Splitter] = {
    GPT2: PlainSplitter(split.Split.named("gpt2"), keep_space=True),
    O200K: PlainSplitter(split.Split.named("o200k"), keep_space=True),
    LLAMA3: PlainSplitter(split.LLAMA3, keep_space=True),
    QWEN: PatternSplitter(Pattern(translate(QWEN, Dialect.ONIGURUMA), "Qwen's pattern")),
}
"""By the pattern as written. Each matches all of any text, and means the same in both dialects."""
