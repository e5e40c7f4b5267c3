"""The classes of `_md5`, `_sha1`, `_sha2`, `_sha3` and `_blake2`."""

from __future__ import annotations

from typing import Any

import _postc_hashes as native

from _postc.calls import block, filled


class Hash:
    __slots__ = ("_state",)
    name: str
    digest_size: int
    block_size: int
    _begin: Any

    def __init__(self, string: Any = b"", *, usedforsecurity: bool = True) -> None:
        self._state = block(native.state_size())
        self._begin()
        self.update(string)

    def update(self, data: Any, /) -> None:
        if isinstance(data, str):
            raise TypeError("Strings must be encoded before hashing")
        try:
            view = memoryview(data)
        except TypeError:
            raise TypeError("object supporting the buffer API required") from None
        native.update(self._state, view)

    def _digest(self, size: int) -> bytes:
        digest = block(size)
        native.digest(self._state, digest)
        return bytes(digest)

    def digest(self) -> bytes:
        return self._digest(self.digest_size)

    def hexdigest(self) -> str:
        return self.digest().hex()

    def copy(self) -> Any:
        other = object.__new__(type(self))
        other._state = filled(self._state)
        if hasattr(self, "__dict__"):
            vars(other).update(vars(self))
        return other

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__name__}' object")


class Shake(Hash):
    __slots__ = ()

    def digest(self, length: int, /) -> bytes:  # type: ignore[override]
        if length < 0:
            raise ValueError("value must be positive")
        if length >= 1 << 29:
            raise ValueError("length is too large")
        return self._digest(length)

    def hexdigest(self, length: int, /) -> str:  # type: ignore[override]
        return self.digest(length).hex()


def define(module: str, name: str, size: int, block_size: int, begin: Any, *args: int) -> type:
    names = {"name": name, "digest_size": size, "block_size": block_size, "__module__": module}
    names |= {"__slots__": (), "_begin": lambda self: begin(self._state, *args)}
    return type(name, (Hash if size else Shake,), names)
