"""One tensor of a published model, and the small safetensors file in which it is kept alone."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from explorer.storage.formats.safetensors.header import header_of_one


class PublishedTensor(NamedTuple):
    """In float32: any shorter type would change its values."""

    name: str
    shape: tuple[int, int]
    start: int
    """In the model's file, at the catalogue's revision."""
    sha256: str
    """Of the tensor's own bytes."""

    @property
    def size(self) -> int:
        return 4 * self.shape[0] * self.shape[1]

    @property
    def file_name(self) -> str:
        return f"{self.name.removesuffix('.weight')}.safetensors"

    @property
    def header(self) -> bytes:
        return header_of_one(self.name, self.shape)

    def is_kept_in(self, path: Path) -> bool:
        with path.open("rb") as file:
            if file.read(len(self.header)) != self.header:
                return False
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
