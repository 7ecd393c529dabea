"""A file's bytes in blocks, unpacked if it is gzipped. One pass, so that a pipe works too."""

import gzip
import zlib
from collections.abc import Generator

from explorer.core.errors import ExplorerError
from explorer.core.progress import checkpoint
from explorer.storage.corpus.files.listing import ListedFile, require_readable_size
from explorer.storage.reading import unreadable

BLOCK_BYTES = 1 << 18
MAX_PACKING_RATIO = 300
"""Text packs to about a third and logs to a thirtieth; only filler packs this well."""
PACKING_JUDGED_FROM_BYTES = 32 * 10**6


class Unpacker:
    """`position` is how far `blocks` has come in the file on disk."""

    def __init__(self, file: ListedFile) -> None:
        self.gzipped = False
        self.position = 0
        self._file = file
        self.blocks = self._blocks()

    def _blocks(self) -> Generator[bytes, None, None]:
        name, unpacked = self._file.name, 0
        try:
            with self._file.path.open("rb") as raw:
                self.gzipped = raw.peek(2).startswith(b"\x1f\x8b")
                stream = gzip.GzipFile(fileobj=raw) if self.gzipped else raw
                while block := stream.read(BLOCK_BYTES):
                    checkpoint()
                    unpacked += len(block)
                    self.position = raw.tell() if raw.seekable() else unpacked
                    self._require_within_limits(unpacked)
                    yield block
        except EOFError as error:
            raise ExplorerError(f"{name} is cut off; download or copy it again.") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise ExplorerError(f"{name} is damaged; download or copy it again.") from error
        except OSError as error:
            raise unreadable(self._file.path, error) from error

    def _require_within_limits(self, unpacked: int) -> None:
        require_readable_size(unpacked)
        if unpacked > max(PACKING_JUDGED_FROM_BYTES, self.position * MAX_PACKING_RATIO):
            raise ExplorerError(
                f"{self._file.name} unpacks to over {MAX_PACKING_RATIO} times its size, "
                "as real text does not; unpack it yourself if it is a corpus."
            )
