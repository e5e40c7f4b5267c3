"""The hash object, and a function that begins each kind."""

from __future__ import annotations

from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes, new_bytes
from _builtins.checks import raise_overflow_error, raise_type_error, raise_value_error
from _intrinsics import Word
from _runtime.hashes import (
    HASH_WORDS,
    hash_blake2,
    hash_digest,
    hash_keccak,
    hash_md5,
    hash_sha1,
    hash_sha256,
    hash_sha512,
    hash_update,
)


class HASH:
    name: str
    digest_size: int  # zero where the caller chooses
    block_size: int
    _state: Buffer[Word]

    def __init__(self, name: str, digest_size: int, block_size: int) -> None:
        self.name, self.digest_size, self.block_size = name, digest_size, block_size
        self._state = Buffer[Word].allocate(HASH_WORDS)

    def update[D](self, obj: D, /) -> None:
        if isinstance(obj, str):
            raise_type_error("Strings must be encoded before hashing")
        else:
            data = as_bytes(obj)
            hash_update(self._state, data._raw(), data._size)

    def _with[D](self, data: D) -> HASH:
        self.update(data)
        return self

    def copy(self) -> HASH:
        made = HASH(self.name, self.digest_size, self.block_size)
        made._state.copy_from(0, self._state, 0, HASH_WORDS)
        return made

    def digest(self, length: int | None = None) -> bytes:
        if length is None and self.digest_size == 0:
            raise_type_error("digest() missing required argument 'length' (pos 1)")
        if length is not None and self.digest_size != 0:
            raise_type_error("HASH.digest() takes no arguments (1 given)")
        if length is not None and length < 0:
            raise_value_error("negative digest length")
        made = new_bytes(self.digest_size if length is None else length)
        hash_digest(self._state, made)
        return made

    def hexdigest(self, length: int | None = None) -> str:
        return self.digest(length).hex()


def md5[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    made = HASH("md5", 16, 64)
    hash_md5(made._state)
    return made._with(string)


def sha1[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    made = HASH("sha1", 20, 64)
    hash_sha1(made._state)
    return made._with(string)


def _narrow(name: str, size: int) -> HASH:
    made = HASH(name, size, 64)
    hash_sha256(made._state, size)
    return made


def _wide(name: str, size: int) -> HASH:
    made = HASH(name, size, 128)
    hash_sha512(made._state, size)
    return made


def _sponge(name: str, size: int, capacity: int) -> HASH:
    made = HASH(name, size, 200 - capacity)
    hash_keccak(made._state, made.block_size, 0x06 if size != 0 else 0x1F)
    return made


def sha224[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _narrow("sha224", 28)._with(string)


def sha256[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _narrow("sha256", 32)._with(string)


def sha384[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _wide("sha384", 48)._with(string)


def sha512[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _wide("sha512", 64)._with(string)


def sha3_224[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _sponge("sha3_224", 28, 56)._with(string)


def sha3_256[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _sponge("sha3_256", 32, 64)._with(string)


def sha3_384[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _sponge("sha3_384", 48, 96)._with(string)


def sha3_512[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _sponge("sha3_512", 64, 128)._with(string)


def shake_128[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _sponge("shake_128", 0, 32)._with(string)


def shake_256[D](string: D = b"", *, usedforsecurity: bool = True) -> HASH:
    return _sponge("shake_256", 0, 64)._with(string)


def _at_most(data: bytes, size: int, name: str) -> bytes:
    if len(data) > size:
        raise_value_error(f"maximum {name} length is {size} bytes")
    return data.ljust(size, b"\0")


def _byte_between(value: int, least: int, most: int, name: str, unit: str) -> bytes:
    if not least <= value <= most:
        raise_value_error(f"{name} must be between {least} and {most}{unit}")
    return value.to_bytes()


def _little(value: int, size: int, name: str) -> bytes:
    if value < 0:
        raise_value_error("value must be positive")
    if value.bit_length() > 8 * size:
        raise_overflow_error(name + " is too large")
    return value.to_bytes(size, "little")


def _blake2(
    width: int,
    size: int,
    key: bytes,
    salt: bytes,
    person: bytes,
    tree: tuple[int, int, int, int, int, int],
    last_node: bool,
) -> HASH:
    """`width` is that of the state, in bytes."""
    fanout, depth, leaf_size, node_offset, node_depth, inner_size = tree
    head = _byte_between(size, 1, width, "digest_size", " bytes")
    tail = _at_most(salt, width // 4, "salt") + _at_most(person, width // 4, "person")
    shape = (
        _byte_between(fanout, 0, 255, "fanout", "")
        + _byte_between(depth, 1, 255, "depth", "")
        + _little(leaf_size, 4, "leaf_size")
        + _little(node_offset, 8 if width == 64 else 6, "node_offset")
        + _byte_between(node_depth, 0, 255, "node_depth", "")
        + _byte_between(inner_size, 0, width, "inner_size", "")
    )
    block = _at_most(key, width, "key") + bytes(width)
    made = HASH("blake2b" if width == 64 else "blake2s", size, 2 * width)
    parameters = (head + len(key).to_bytes() + shape).ljust(width // 2, b"\0") + tail
    hash_blake2(made._state, parameters, last_node)
    return made._with(block) if key else made


def blake2b[D](
    data: D = b"",
    /,
    *,
    digest_size: int = 64,
    key: bytes = b"",
    salt: bytes = b"",
    person: bytes = b"",
    fanout: int = 1,
    depth: int = 1,
    leaf_size: int = 0,
    node_offset: int = 0,
    node_depth: int = 0,
    inner_size: int = 0,
    last_node: bool = False,
    usedforsecurity: bool = True,
) -> HASH:
    tree = fanout, depth, leaf_size, node_offset, node_depth, inner_size
    return _blake2(64, digest_size, key, salt, person, tree, last_node)._with(data)


def blake2s[D](
    data: D = b"",
    /,
    *,
    digest_size: int = 32,
    key: bytes = b"",
    salt: bytes = b"",
    person: bytes = b"",
    fanout: int = 1,
    depth: int = 1,
    leaf_size: int = 0,
    node_offset: int = 0,
    node_depth: int = 0,
    inner_size: int = 0,
    last_node: bool = False,
    usedforsecurity: bool = True,
) -> HASH:
    tree = fanout, depth, leaf_size, node_offset, node_depth, inner_size
    return _blake2(32, digest_size, key, salt, person, tree, last_node)._with(data)
