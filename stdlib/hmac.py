"""Keyed message digests."""

from _builtins.bytes import as_bytes
from _builtins.checks import raise_type_error
from _hashes.keyed import HMAC
from _runtime.hashes import hash_same


def new[K, M, D](key: K, msg: M = None, digestmod: D = "") -> HMAC:
    return HMAC(key, msg, digestmod)


def digest[K, M, D](key: K, msg: M, digest: D) -> bytes:
    return HMAC(key, msg, digest).digest()


def compare_digest[A, B](a: A, b: B, /) -> bool:
    if isinstance(a, str) and isinstance(b, str):
        if not (a.isascii() and b.isascii()):
            raise_type_error("comparing strings with non-ASCII characters is not supported")
        return hash_same(a.encode(), b.encode())
    elif isinstance(a, str) or isinstance(b, str):
        raise_type_error("a bytes-like object is required, not 'str'")
    else:
        return hash_same(bytes(as_bytes(a)), bytes(as_bytes(b)))
