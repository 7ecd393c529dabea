"""Protocol Buffers' wire format, as far as a `.model` file needs it."""

import struct
from collections.abc import Iterator

from explorer.core.progress import checkpoint
from explorer.storage.formats.hf.fields import DamagedError

NUMBER, BYTES, FLOAT = 0, 2, 5
_FIXED_WIDTHS = {1: 8, FLOAT: 4}
_CUT_OFF = "it is cut off"


def fields(data: bytes) -> Iterator[tuple[int, int, int | bytes]]:
    """The number, wire type and value of each field of a message."""
    position = 0
    while position < len(data):
        checkpoint()
        tag, position = _varint(data, position)
        number, kind = tag >> 3, tag & 7
        if not number or (kind not in (NUMBER, BYTES) and kind not in _FIXED_WIDTHS):
            raise DamagedError("it holds bytes that are not part of a model")
        if kind in _FIXED_WIDTHS:
            value = _FIXED_WIDTHS[kind]
        else:
            value, position = _varint(data, position)
        if kind == NUMBER:
            yield number, kind, value
            continue
        if position + value > len(data):
            raise DamagedError(_CUT_OFF)
        yield number, kind, data[position : position + value]
        position += value


def _varint(data: bytes, position: int) -> tuple[int, int]:
    value = shift = 0
    while position < len(data):
        byte = data[position]
        position += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value, position
        shift += 7
        if shift > 63:
            raise DamagedError("it holds a number that never ends")
    raise DamagedError(_CUT_OFF)


class Message:
    """Of a field that stands twice, the later counts. Fields that nobody asks for are skipped."""

    def __init__(self, data: bytes) -> None:
        self._fields = {number: (kind, value) for number, kind, value in fields(data)}

    def __contains__(self, number: int) -> bool:
        return number in self._fields

    def _value(self, number: int, kind: int, default: int | bytes) -> int | bytes:
        found, value = self._fields.get(number, (kind, default))
        if found != kind:
            raise DamagedError("one of its fields is of the wrong type")
        return value

    def number(self, number: int, default: int) -> int:
        return int(self._value(number, NUMBER, default))

    def flag(self, number: int, *, default: bool) -> bool:
        return bool(self.number(number, default))

    def real(self, number: int) -> float:
        return float(struct.unpack("<f", bytes(self._value(number, FLOAT, bytes(4))))[0])

    def data(self, number: int) -> bytes:
        return bytes(self._value(number, BYTES, b""))

    def text(self, number: int, default: str = "") -> str:
        try:
            return self.data(number).decode() if number in self else default
        except UnicodeDecodeError:
            raise DamagedError("it holds text that is not UTF-8") from None
