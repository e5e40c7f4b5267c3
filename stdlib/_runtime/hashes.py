"""Primitives for message digests. runtime/include/post_hashes.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import UInt8

HASH_WORDS = 56


@primitive("post_hash_md5", engine="hashes")
def hash_md5(state: Buffer[Word]) -> None: ...


@primitive("post_hash_sha1", engine="hashes")
def hash_sha1(state: Buffer[Word]) -> None: ...


@primitive("post_hash_sha256", engine="hashes")
def hash_sha256(state: Buffer[Word], size: Word) -> None: ...


@primitive("post_hash_sha512", engine="hashes")
def hash_sha512(state: Buffer[Word], size: Word) -> None: ...


@primitive("post_hash_keccak", engine="hashes")
def hash_keccak(state: Buffer[Word], block_size: Word, suffix: Word) -> None: ...


@primitive("post_hash_blake2", engine="hashes")
def hash_blake2(state: Buffer[Word], parameters: bytes, is_last_node: bool) -> None: ...


@primitive("post_hash_update", engine="hashes")
def hash_update(state: Buffer[Word], data: Buffer[UInt8], size: Word) -> None: ...


@primitive("post_hash_digest", engine="hashes")
def hash_digest(state: Buffer[Word], digest: bytes) -> None: ...


@primitive("post_hash_chain", engine="hashes")
def hash_chain(
    inner: Buffer[Word], outer: Buffer[Word], link: bytes, total: bytes, turns: Word
) -> None: ...


@primitive("post_hash_same", effect="pure", engine="hashes")
def hash_same(secret: bytes, given: bytes) -> bool: ...
