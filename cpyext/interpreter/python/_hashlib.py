"""`_hashlib`, for PBKDF2. `hashlib` and `hmac` do without the rest of what OpenSSL offers."""

from __future__ import annotations

import _blake2
import _md5
import _sha1
import _sha2
import _sha3
from _operator import _compare_digest as compare_digest  # noqa: F401
from typing import Any

from _postc import calls as _calls
from _postc import hashes as _hashes

HASH, HASHXOF = _hashes.Hash, _hashes.Shake
_KINDS = {
    kind.name: kind
    for module in (_md5, _sha1, _sha2, _sha3, _blake2)
    for kind in vars(module).values()
    if isinstance(kind, type) and hasattr(kind, "name")
}
openssl_md_meth_names = frozenset(_KINDS)
# The turns between two polls.
_BATCH = 4096


class UnsupportedDigestmodError(ValueError):
    pass


def get_fips_mode() -> int:
    return 0


def new(name: str, string: Any = b"", *, usedforsecurity: bool = True) -> Any:
    if not isinstance(name, str):
        raise TypeError("name must be a string")
    spelling = name.lower().replace("sha2-", "sha").replace("sha3-", "sha3_").replace("-", "")
    kind = _KINDS.get(spelling.replace("shake1", "shake_1").replace("shake2", "shake_2"))
    if kind is None:
        raise UnsupportedDigestmodError(f"unsupported hash type {name}")
    return kind(string)


def openssl_md5(string: Any = b"", *, usedforsecurity: bool = True) -> Any:
    return _md5.md5(string)


def openssl_sha1(string: Any = b"", *, usedforsecurity: bool = True) -> Any:
    return _sha1.sha1(string)


def openssl_sha256(string: Any = b"", *, usedforsecurity: bool = True) -> Any:
    return _sha2.sha256(string)


def hmac_new(key: Any, msg: Any = b"", digestmod: Any = None) -> Any:
    raise UnsupportedDigestmodError(f"Unsupported digestmod {digestmod!r}")


def hmac_digest(key: Any, msg: Any, digest: Any) -> Any:
    return hmac_new(key, msg, digest)


def pbkdf2_hmac(
    hash_name: str, password: Any, salt: Any, iterations: int, dklen: int | None = None
) -> bytes:
    key, salt = bytes(_calls.bytes_view(password)), bytes(_calls.bytes_view(salt))
    whole = new(hash_name, key)
    if isinstance(whole, HASHXOF):
        raise UnsupportedDigestmodError(f"unsupported hash type {hash_name}")
    size = whole.digest_size if dklen is None else _calls.c_int(dklen)
    if _calls.c_int(iterations) < 1:
        raise ValueError("iteration value must be greater than 0.")
    if size < 1:
        raise ValueError("key length must be greater than 0.")
    key = (whole.digest() if len(key) > whole.block_size else key).ljust(whole.block_size, b"\0")
    inner, outer = [new(hash_name, bytes([byte ^ pad for byte in key])) for pad in (0x36, 0x5C)]
    parts = []
    for number in range(1, -(-size // whole.digest_size) + 1):
        first, second = inner.copy(), outer.copy()
        first.update(salt + number.to_bytes(4))
        second.update(first.digest())
        link, total = _calls.filled(second.digest()), _calls.filled(second.digest())
        for left in range(iterations - 1, 0, -_BATCH):
            _hashes.native.chain(inner._state, outer._state, link, total, min(left, _BATCH))
        parts.append(bytes(total))
    return b"".join(parts)[:size]
