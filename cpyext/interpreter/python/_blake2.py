"""`_blake2`. RFC 7693 has the block of parameters."""

from __future__ import annotations

from typing import Any

from _postc import hashes as _hashes
from _postc.calls import block as _block
from _postc.calls import bytes_view as _bytes_view
from _postc.calls import index as _index

BLAKE2B_MAX_DIGEST_SIZE = BLAKE2B_MAX_KEY_SIZE = 64
BLAKE2S_MAX_DIGEST_SIZE = BLAKE2S_MAX_KEY_SIZE = 32
BLAKE2B_SALT_SIZE = BLAKE2B_PERSON_SIZE = 16
BLAKE2S_SALT_SIZE = BLAKE2S_PERSON_SIZE = 8


def _byte(name: str, value: int, least: int, most: int, unit: str = "") -> bytes:
    if not least <= _index(value) <= most:
        raise ValueError(f"{name} must be between {least} and {most}{unit}")
    return bytes([value])


def _number(name: str, value: int, size: int) -> bytes:
    if _index(value) < 0:
        raise ValueError("value must be positive")
    if value >= 256**size:
        raise OverflowError(f"{name} is too large")
    return _index(value).to_bytes(size, "little")


def _padded(name: str, value: Any, most: int) -> bytes:
    if len(view := _bytes_view(value)) > most:
        raise ValueError(f"maximum {name} length is {most} bytes")
    return bytes(view).ljust(most, b"\0")


class _Blake2(_hashes.Hash):
    MAX_KEY_SIZE: int

    def __init__(
        self,
        data: Any = b"",
        /,
        *,
        digest_size: int | None = None,
        key: Any = b"",
        salt: Any = b"",
        person: Any = b"",
        fanout: int = 1,
        depth: int = 1,
        leaf_size: int = 0,
        node_offset: int = 0,
        node_depth: int = 0,
        inner_size: int = 0,
        last_node: bool = False,
        usedforsecurity: bool = True,
    ) -> None:
        width = self.MAX_KEY_SIZE
        self.digest_size = width if digest_size is None else digest_size
        first_block, key_size = _padded("key", key, width) + bytes(width), len(_bytes_view(key))
        head = [
            _byte("digest_size", self.digest_size, 1, width, " bytes"),
            bytes([key_size]),
            _byte("fanout", fanout, 0, 255),
            _byte("depth", depth, 1, 255),
            _number("leaf_size", leaf_size, 4),
            _number("node_offset", node_offset, 8 if width == 64 else 6),
            _byte("node_depth", node_depth, 0, 255),
            _byte("inner_size", inner_size, 0, width),
        ]
        tail = _padded("salt", salt, width // 4) + _padded("person", person, width // 4)
        self._state = _block(_hashes.native.state_size())
        parameters = b"".join(head).ljust(width // 2, b"\0") + tail
        _hashes.native.blake2(self._state, parameters, bool(last_node))
        self.update(first_block if key_size else b"")
        self.update(data)


class blake2b(_Blake2):
    name, block_size = "blake2b", 128
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 64
    SALT_SIZE = PERSON_SIZE = 16


class blake2s(_Blake2):
    name, block_size = "blake2s", 64
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 32
    SALT_SIZE = PERSON_SIZE = 8
