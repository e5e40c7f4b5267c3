"""Random values from the system, for keys and tokens."""

from base64 import urlsafe_b64encode
from hmac import compare_digest as compare_digest
from os import urandom

from _builtins.checks import raise_index_error, raise_value_error
from _intrinsics import Auto
from _random.system import SystemRandom as SystemRandom

DEFAULT_ENTROPY = 32


def randbits(k: int) -> int:
    if k < 0:
        raise_value_error("number of bits must be non-negative")
    return int.from_bytes(urandom((k + 7) // 8)) >> -k % 8


def randbelow(exclusive_upper_bound: int) -> int:
    if exclusive_upper_bound <= 0:
        raise_value_error("Upper bound must be positive.")
    while True:
        drawn = randbits(exclusive_upper_bound.bit_length())
        if drawn < exclusive_upper_bound:
            return drawn


def choice[S](seq: S) -> Auto:
    if len(seq) == 0:
        raise_index_error("Cannot choose from an empty sequence")
    return seq[randbelow(len(seq))]


def token_bytes(nbytes: int | None = None) -> bytes:
    return urandom(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    return urlsafe_b64encode(token_bytes(nbytes)).decode().rstrip("=")
