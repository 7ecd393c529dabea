"""The text of Word and PDF files. Their libraries are slow to load, so they load on first use."""

import logging
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.core.errors import ExplorerError
from explorer.core.progress import checkpoint, report
from explorer.core.text.labels import plural
from explorer.core.text.offsets import without_surrogates
from explorer.storage.corpus.files.listing import ListedFile
from explorer.storage.reading import not_text

MAX_DOCUMENT_BYTES = 500 * 10**6
"""A .docx after unpacking, or a .pdf: their libraries hold much of the file."""

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word keeps a second copy of a text box for old readers, and of moved text for tracked changes.
_COPIES = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{_WORD}moveFrom",
    f"{_WORD}del",
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def word_paragraphs(file: ListedFile) -> Iterator[str]:
    """The body in reading order, with its tables and text boxes, and tracked changes accepted."""
    import docx

    with _opened(file, "Word document"), file.path.open("rb") as stream:
        with zipfile.ZipFile(stream) as archive:
            if not any(name.startswith("word/") for name in archive.namelist()):
                raise not_text(file.name)
            _require_size(file, sum(member.file_size for member in archive.infolist()))
        body = docx.Document(stream).element.body
        for copy in list(body.iter(*_COPIES)):
            copy.getparent().remove(copy)
        for paragraph in body.iter(f"{_WORD}p"):
            checkpoint()
            runs = paragraph.iter(f"{_WORD}r")
            own = (run for run in runs if next(run.iterancestors(f"{_WORD}p")) is paragraph)
            yield "".join(run.text for run in own)


def pdf_pages(file: ListedFile, notes: list[str]) -> Iterator[str]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    _require_size(file, file.size)
    with _opened(file, "PDF"), file.path.open("rb") as stream:
        reader = pypdf.PdfReader(stream)
        if reader.is_encrypted and not reader.decrypt(""):
            raise ExplorerError(f"{file.name} needs a password; save a copy without one.")
        blank, pages = 0, len(reader.pages)
        for index, page in enumerate(reader.pages):
            report(f"Reading {file.name}", index, pages)
            text = without_surrogates(page.extract_text()).translate(_LIGATURES)
            if text.strip():
                yield text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
            else:
                blank += 1
    if blank == pages:
        raise ExplorerError(
            f"{file.name} has no text, perhaps only scanned pictures; "
            "run text recognition (OCR) on it first."
        )
    if blank:
        notes.append(f"{file.name} has {plural(blank, 'page')} with no text.")


def _require_size(file: ListedFile, size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise ExplorerError(
            f"{file.name} holds over {MAX_DOCUMENT_BYTES // 10**6} MB; save it as plain text."
        )


@contextmanager
def _opened(file: ListedFile, kind: str) -> Iterator[None]:
    try:
        yield
    except ExplorerError:
        raise
    except Exception as error:  # On a damaged file, both libraries raise all kinds.
        raise ExplorerError(
            f"{file.name} is damaged, cut off or protected, and cannot be read as a {kind}; "
            "save it again, or as plain text."
        ) from error
