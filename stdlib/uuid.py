"""Identifiers as in RFC 4122."""

from __future__ import annotations

from enum import Enum
from os import listdir, urandom
from time import time_ns

from _builtins.bytes import bytes as Bytes
from _builtins.checks import raise_type_error, raise_value_error
from _hashes.digests import HASH, md5, sha1
from _intrinsics import for_linux
from _python.importing import is_instance_of, python_class
from _python.objects import PyObject

type Integer = int
type Fields = tuple[int, int, int, int, int, int]

RESERVED_NCS = "reserved for NCS compatibility"
RFC_4122 = "specified in RFC 4122"
RESERVED_MICROSOFT = "reserved for Microsoft compatibility"
RESERVED_FUTURE = "reserved for future definition"


# In ticks of 100 ns, from the start of the Gregorian calendar.
_UNIX_EPOCH = 122_192_928_000_000_000


class SafeUUID(Enum):
    safe = 0
    unsafe = -1
    unknown = None


def _from_number(number: int) -> bytes:
    if number < 0 or number.bit_length() > 128:
        raise_value_error("int is out of range (need a 128-bit value)")
    return number.to_bytes(16)


def _from_text(text: str) -> bytes:
    digits = text.replace("urn:", "").replace("uuid:", "").strip("{}").replace("-", "")
    if len(digits) != 32:
        raise_value_error("badly formed hexadecimal UUID string")
    if digits.isascii() and not digits.strip("0123456789abcdefABCDEF"):
        return bytes.fromhex(digits)
    return _from_number(int(digits, 16))


def _from_fields(fields: Fields) -> bytes:
    data = b""
    for index, size in enumerate([4, 2, 2, 1, 1, 6]):
        if fields[index] < 0 or fields[index].bit_length() > 8 * size:
            need = "an 8" if size == 1 else f"a {8 * size}"
            raise_value_error(f"field {index + 1} out of range (need {need}-bit value)")
        data += fields[index].to_bytes(size)
    return data


def _sixteen(data: bytes, name: str) -> bytes:
    if len(data) != 16:
        raise_value_error(name + " is not a 16-char string")
    return data


def _swapped(data: bytes) -> bytes:
    return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]


def _with_version(data: bytes, version: int) -> bytes:
    if not 1 <= version <= 5:
        raise_value_error("illegal version number")
    marked = bytearray(data)
    marked[6], marked[8] = version << 4 | data[6] & 0x0F, 0x80 | data[8] & 0x3F
    return bytes(marked)


def _number(data: bytes) -> int:
    return int.from_bytes(data)


class UUID:
    _is_immutable = True

    _data: Bytes

    def __init__[N](
        self,
        hex: str | None = None,
        bytes: Bytes | None = None,
        bytes_le: Bytes | None = None,
        fields: Fields | None = None,
        int: N = None,
        version: Integer | None = None,
    ) -> None:
        if (hex is None) + (bytes is None) + (bytes_le is None) + (fields is None) + (
            int is None
        ) != 4:
            raise_type_error(
                "one of the hex, bytes, bytes_le, fields, or int arguments must be given"
            )
        if hex is not None:
            self._data = _from_text(hex)
        elif bytes is not None:
            self._data = _sixteen(bytes, "bytes")
        elif bytes_le is not None:
            self._data = _swapped(_sixteen(bytes_le, "bytes_le"))
        elif fields is not None:
            self._data = _from_fields(fields)
        elif int is not None:
            self._data = _from_number(int)
        if version is not None:
            self._data = _with_version(self._data, version)

    @property
    def bytes(self) -> Bytes:
        return self._data

    @property
    def bytes_le(self) -> Bytes:
        return _swapped(self._data)

    @property
    def is_safe(self) -> SafeUUID:
        return SafeUUID.unknown

    @property
    def hex(self) -> str:
        return self._data.hex()

    @property
    def int(self) -> Integer:
        return _number(self._data)

    @property
    def urn(self) -> str:
        return "urn:uuid:" + self.__str__()

    @property
    def time_low(self) -> Integer:
        return _number(self._data[:4])

    @property
    def time_mid(self) -> Integer:
        return _number(self._data[4:6])

    @property
    def time_hi_version(self) -> Integer:
        return _number(self._data[6:8])

    @property
    def clock_seq_hi_variant(self) -> Integer:
        return self._data[8]

    @property
    def clock_seq_low(self) -> Integer:
        return self._data[9]

    @property
    def node(self) -> Integer:
        return _number(self._data[10:])

    @property
    def fields(self) -> Fields:
        clock = self.time_low, self.time_mid, self.time_hi_version
        return clock + (self._data[8], self._data[9], self.node)

    @property
    def time(self) -> Integer:
        return (self.time_hi_version & 0x0FFF) << 48 | self.time_mid << 32 | self.time_low

    @property
    def clock_seq(self) -> Integer:
        return _number(self._data[8:10]) & 0x3FFF

    @property
    def variant(self) -> str:
        top = self._data[8] >> 5
        if top < 6:
            return RESERVED_NCS if top < 4 else RFC_4122
        return RESERVED_MICROSOFT if top == 6 else RESERVED_FUTURE

    @property
    def version(self) -> Integer | None:
        return self._data[6] >> 4 if self.variant == RFC_4122 else None

    def __int__(self) -> Integer:
        return _number(self._data)

    def __hash__(self) -> Integer:
        return hash(_number(self._data))

    def __eq__(self, other: UUID) -> bool:
        return self._data == other._data

    def __lt__(self, other: UUID) -> bool:
        return self._data < other._data

    def __le__(self, other: UUID) -> bool:
        return self._data <= other._data

    def __gt__(self, other: UUID) -> bool:
        return self._data > other._data

    def __ge__(self, other: UUID) -> bool:
        return self._data >= other._data

    def __str__(self) -> str:
        text = self._data.hex()
        return "-".join([text[:8], text[8:12], text[12:16], text[16:20], text[20:]])

    def __repr__(self) -> str:
        return f"UUID('{self}')"

    @staticmethod
    def _as_twin(value: UUID) -> PyObject | None:
        kind = python_class("uuid", "UUID")
        return None if kind is None else kind(str(value))

    @staticmethod
    def _from_twin(value: PyObject) -> UUID | None:
        return UUID(str(value)) if is_instance_of(value, "uuid", "UUID") else None


def _hardware_addresses() -> list[int]:
    found = list[int]()
    if for_linux():
        try:
            for name in sorted(listdir("/sys/class/net")):
                with open(f"/sys/class/net/{name}/address", "rb") as file:
                    digits = file.read().strip().replace(b":", b"")
                if len(digits) == 12 and int(digits, 16) != 0:
                    found.append(int(digits, 16))
        except OSError:
            pass
    return found


class _Host:
    node: int
    last_time: int


_HOST = _Host()


def getnode() -> int:
    """An address that a maker gave, or else one that this machine chose, or else a random one."""
    if _HOST.node == 0:
        known = _hardware_addresses() + [_number(urandom(6)) | 1 << 40]
        _HOST.node = ([it for it in known[:-1] if it & 1 << 41 == 0] + known)[0]
    return _HOST.node


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    now = _HOST.last_time = max(time_ns() // 100 + _UNIX_EPOCH, _HOST.last_time + 1)
    turn = _number(urandom(2)) if clock_seq is None else clock_seq
    clock = now & 0xFFFFFFFF, now >> 32 & 0xFFFF, now >> 48 & 0x0FFF
    return UUID(
        fields=clock + (turn >> 8 & 0x3F, turn & 0xFF, getnode() if node is None else node),
        version=1,
    )


def _named[N](begun: HASH, namespace: UUID, name: N, version: int) -> UUID:
    begun.update(namespace._data + (name.encode() if isinstance(name, str) else name))
    return UUID(bytes=begun.digest()[:16], version=version)


def uuid3[N](namespace: UUID, name: N) -> UUID:
    return _named(md5(), namespace, name, 3)


def uuid4() -> UUID:
    return UUID(bytes=urandom(16), version=4)


def uuid5[N](namespace: UUID, name: N) -> UUID:
    return _named(sha1(), namespace, name, 5)


NAMESPACE_DNS = UUID("6ba7b810-9dad-11d1-80b4-00c04fd430c8")
NAMESPACE_URL = UUID("6ba7b811-9dad-11d1-80b4-00c04fd430c8")
NAMESPACE_OID = UUID("6ba7b812-9dad-11d1-80b4-00c04fd430c8")
NAMESPACE_X500 = UUID("6ba7b814-9dad-11d1-80b4-00c04fd430c8")
