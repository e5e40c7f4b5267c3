"""Message digests, and keys from passwords."""

from __future__ import annotations

from _builtins.bytes import as_bytes
from _builtins.checks import raise_value_error
from _hashes.digests import (
    HASH,
    blake2b,
    blake2s,
    md5,
    sha1,
    sha224,
    sha256,
    sha384,
    sha3_224,
    sha3_256,
    sha3_384,
    sha3_512,
    sha512,
    shake_128,
    shake_256,
)
from _hashes.keyed import HMAC

scrypt = __intrinsic__("unsupported")

algorithms_guaranteed = {
    "md5",
    "sha1",
    "sha224",
    "sha256",
    "sha384",
    "sha512",
    "sha3_224",
    "sha3_256",
    "sha3_384",
    "sha3_512",
    "shake_128",
    "shake_256",
    "blake2b",
    "blake2s",
}
algorithms_available = set(algorithms_guaranteed)


def _named(name: str) -> HASH | None:
    match name.lower().replace("sha3-", "sha3_").replace("sha-", "sha"):
        case "md5":
            return md5()
        case "sha1":
            return sha1()
        case "sha224":
            return sha224()
        case "sha256":
            return sha256()
        case "sha384":
            return sha384()
        case "sha512":
            return sha512()
        case "sha3_224":
            return sha3_224()
        case "sha3_256":
            return sha3_256()
        case "sha3_384":
            return sha3_384()
        case "sha3_512":
            return sha3_512()
        case "shake_128":
            return shake_128()
        case "shake_256":
            return shake_256()
        case "blake2b":
            return blake2b()
        case "blake2s":
            return blake2s()
    return None


def new[D](name: str, data: D = b"", *, usedforsecurity: bool = True) -> HASH:
    made = _named(name)
    if made is None:
        raise_value_error("unsupported hash type " + name)
    return made._with(data)


def _begun[D](digest: D) -> HASH:
    """From a name, or a function such as `sha256`."""
    return new(digest) if isinstance(digest, str) else digest()


def file_digest[F, D](fileobj: F, digest: D, /) -> HASH:
    made = _begun(digest)
    while block := fileobj.read(1 << 18):
        made.update(block)
    return made


def pbkdf2_hmac[P, S](
    hash_name: str, password: P, salt: S, iterations: int, dklen: int | None = None
) -> bytes:
    keyed = HMAC(password, None, hash_name)
    size = keyed.digest_size if dklen is None else dklen
    if iterations < 1:
        raise_value_error("iteration value must be greater than 0.")
    if size < 1:
        raise_value_error("key length must be greater than 0.")
    key = bytearray()
    while len(key) < size:
        number = len(key) // keyed.digest_size + 1
        key += keyed._chained(bytes(as_bytes(salt)) + number.to_bytes(4), iterations)
    return bytes(key[:size])
