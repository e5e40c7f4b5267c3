"""HMAC, from RFC 2104."""

from __future__ import annotations

from hashlib import _begun

from _builtins.bytes import as_bytes
from _builtins.checks import raise_type_error
from _builtins.interrupts import poll
from _hashes.digests import HASH
from _intrinsics import blank
from _runtime.hashes import hash_chain

_TURNS_BETWEEN_POLLS = 4096


class HMAC:
    _inner: HASH
    _outer: HASH

    def __init__[K, M, D](self, key: K, msg: M = None, digestmod: D = "") -> None:
        if isinstance(key, str):
            raise_type_error("key: expected bytes or bytearray, but got 'str'")
        else:
            if isinstance(digestmod, str) and not digestmod:
                raise_type_error("Missing required parameter 'digestmod'.")
            self._set_key(bytes(as_bytes(key)), _begun(digestmod))
            if msg is not None:
                self.update(msg)

    def _set_key(self, key: bytes, empty: HASH) -> None:
        if len(key) > empty.block_size:
            key = empty.copy()._with(key).digest()
        key = key.ljust(empty.block_size, b"\0")
        self._inner = empty.copy()._with(bytes([byte ^ 0x36 for byte in key]))
        self._outer = empty._with(bytes([byte ^ 0x5C for byte in key]))

    @property
    def name(self) -> str:
        return "hmac-" + self._inner.name

    @property
    def digest_size(self) -> int:
        return self._inner.digest_size

    @property
    def block_size(self) -> int:
        return self._inner.block_size

    def update[D](self, msg: D) -> None:
        self._inner.update(msg)

    def copy(self) -> HMAC:
        made = blank(HMAC)
        made._inner, made._outer = self._inner.copy(), self._outer
        return made

    def digest(self) -> bytes:
        return self._outer.copy()._with(self._inner.digest()).digest()

    def hexdigest(self) -> str:
        return self.digest().hex()

    def _chained(self, message: bytes, iterations: int) -> bytes:
        """One block of PBKDF2's key."""
        last = self._outer.copy()._with(self._inner.copy()._with(message).digest())
        link, total = last.digest(), last.digest()
        for done in range(1, iterations, _TURNS_BETWEEN_POLLS):
            turns = min(iterations - done, _TURNS_BETWEEN_POLLS)
            hash_chain(self._inner._state, self._outer._state, link, total, turns)
            poll()
        return total
