"""Which encoding some bytes are in, and whether that is safe to act on."""

import codecs
from typing import NamedTuple

import regex

from explorer.core.errors import ExplorerError
from explorer.storage.corpus.files.choices import EncodingChoice

UTF8 = "utf-8"
WESTERN = "cp1252"
_UNICODE = {
    UTF8: "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
}
_LEGACY = {
    WESTERN: "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "iso8859-15": "Western (ISO 8859-15)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS 866)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Simplified Chinese (GBK, GB 18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (EUC-KR)",
}
_LABELS = _UNICODE | _LEGACY
# UTF-32 comes first: its little-endian mark starts like that of UTF-16.
_MARKS = {"\ufeff".encode(name): name for name in reversed(_UNICODE)}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}

_SAMPLE_BYTES = 16_384
_CONFIDENT = 0.15
_CLOSE_RIVAL = 0.9
_EVERYDAY_WESTERN = set("àáâãäåæçèéêëíîïñóôõöøùúûüßœÀÁÄÅÇÉÖØÜ‘’“”„–—…•€£©®™°§«»¿¡×\u00a0")
# What a wrong code page leaves: a control, a word of accents only, a capital or symbol in a word.
_ODDITY = regex.compile(
    r"[\x80-\x9f\ufffd\p{Co}]|\b[À-ÿ]{2,}\b|\p{Ll}[\p{Lu}--A-Z]|[\p{Ll}--a-z]\p{Lu}"
    r"|\p{LC}[^\x00-\x7f\p{L}\p{M}’‘´·–—…\xa0\xad\u3000-\u30ff\uff00-\uffef]\p{LC}",
    regex.V1,
)
_NOT_WRITING = regex.compile(r"[\p{Cn}\p{Co}\ufffd\x00-\x08\x0e-\x19]")
_DASH_NEAR_WORD_END = regex.compile(r"\p{L}[–—]\p{L}{1,2}\b")
_ASCII = bytes(range(128))
_NON_ASCII = regex.compile(rb"[\x80-\xff]")


class Guess(NamedTuple):
    """`likely` are encodings to try, the best first."""

    likely: tuple[str, ...]
    sure: bool


def label(encoding: str) -> str:
    return _LABELS.get(encoding, encoding)


def offered(likely: tuple[str, ...]) -> tuple[EncodingChoice, ...]:
    return tuple(EncodingChoice(name, label(name)) for name in dict.fromkeys((*likely, *_LABELS)))


def named(encoding: str, head: bytes = b"") -> str:
    """Python's name for what the user typed. `head` settles the byte order, if they did not."""
    try:
        name = WESTERN if encoding.lower() == "ansi" else codecs.lookup(encoding).name
        "a".encode(name)
    except (LookupError, ValueError):
        name = "undefined"
    if name in _NOT_CHARSETS:
        raise ExplorerError(
            f"There is no encoding named “{encoding}”; try utf-8, utf-16, cp1252 or gb18030."
        )
    if name in ("utf-16", "utf-32"):
        found = marked(head) or wide(head) or ""
        return found if found.startswith(name) else f"{name}-le"
    return UTF8 if name == "utf-8-sig" else name


def marked(head: bytes) -> str | None:
    """The encoding that a byte-order mark announces."""
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)


def wide(head: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark: only the right one shows word gaps and no junk."""
    sample = head[:_SAMPLE_BYTES]
    if b"\0" not in sample:
        return None
    gaps = {}
    for name in reversed(_UNICODE):
        text = _decoded(sample, name)
        if name != UTF8 and text and len(_NOT_WRITING.findall(text)) <= len(text) / 500:
            is_plain = text.isascii() and text.isprintable()
            gap_count = len(text) if is_plain else sum(map(text.count, " \r\n\t，。"))
            if gap_count > len(text) / 200:
                gaps[name] = gap_count
    # A stray zero in one-byte text is no evidence: each space or line end would bring its own.
    best = max(gaps, key=gaps.__getitem__, default=None)
    return best if best and sample.count(0) >= sample.count(b"\n") / 2 else None


def utf8_evidence(content: bytes) -> tuple[int, int]:
    """How many characters beyond ASCII are good UTF-8, and how many places are not."""
    text = _decoded(content, UTF8)
    bad = text.count("\ufffd") - content.count("\ufffd".encode())
    ascii_bytes = len(content) - len(content.translate(None, _ASCII))
    return len(text) - ascii_bytes - bad, bad


def guess(content: bytes) -> Guess:
    """For bytes that are not all UTF-8. The answer is UTF-8 if they are that with a few faults."""
    good, bad = utf8_evidence(content)
    if good >= bad:
        return Guess((UTF8,), sure=True)
    sample = _telling_lines(content)
    ranked = _ranked(sample)
    readings = {name: _decoded(sample, name) for name in (*ranked, WESTERN)}
    plausible = [name for name in ranked if _is_plausible(readings[name])]
    likely = tuple(dict.fromkeys((*plausible, WESTERN, *ranked)))
    best, confidence = readings[likely[0]], ranked.get(likely[0], 0)
    western = readings[WESTERN]
    # With next to no evidence, the commonest code page stands if its reading is unremarkable.
    everyday = all(char.isascii() or char in _EVERYDAY_WESTERN for char in set(western))
    # Mac Roman's ñ and ó are this code page's dashes.
    everyday = everyday and not _DASH_NEAR_WORD_END.search(western)
    if best == western or (everyday and confidence < _CONFIDENT and _is_plausible(western)):
        if good:  # Western text is next to never valid UTF-8 by chance.
            return Guess((UTF8, *likely), sure=True)
        leads = confidence >= _CLOSE_RIVAL * max(ranked.values(), default=0)
        sure = _is_plausible(western) and leads and (everyday or confidence >= _CONFIDENT)
        return Guess((WESTERN, *likely), sure)
    rivals = [ranked[name] for name in plausible if readings[name] != best]
    return Guess(likely, confidence >= max(_CONFIDENT, max(rivals, default=0) / _CLOSE_RIVAL))


def _ranked(sample: bytes) -> dict[str, float]:
    import chardet

    ranked: dict[str, float] = {}
    for found in chardet.detect_all(
        sample, ignore_threshold=True, compat_names=False, include_encodings=list(_LEGACY)
    ):
        if found["encoding"]:
            ranked.setdefault(codecs.lookup(found["encoding"]).name, found["confidence"])
    return ranked


def _telling_lines(content: bytes) -> bytes:
    """Plain ASCII says nothing about the encoding, and would crowd out what does."""
    sample = bytearray()
    for line in content.splitlines():
        if found := _NON_ASCII.search(line):
            sample += line[max(0, found.start() - 100) :] + b"\n"
            if len(sample) > _SAMPLE_BYTES:
                break
    return bytes(sample[:_SAMPLE_BYTES])


def _decoded(sample: bytes, encoding: str) -> str:
    """A character that the end of the sample cuts through is no fault."""
    return codecs.getincrementaldecoder(encoding)("replace").decode(sample)


def _is_plausible(text: str) -> bool:
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return len(_ODDITY.findall(text)) <= beyond_ascii / 50
