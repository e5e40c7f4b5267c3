"""`_codecs`: the registry, and the built-in codecs as `encodings` calls them."""

from __future__ import annotations

import sys
from typing import Any

from _postc_coders import (  # noqa: F401
    charmap_build,
    charmap_decode,
    charmap_encode,
    escape_decode,
    lookup_error,
    register_error,
)
from _postc_coders import decode_utf as _decode_utf

_SEARCHES: list[Any] = []
_FOUND: dict[str, Any] = {}


def _searches() -> list[Any]:
    """The standard ones come first."""
    if "encodings" not in sys.modules:
        import encodings  # noqa: F401
    return _SEARCHES


def register(search: Any, /) -> None:
    if not callable(search):
        raise TypeError("argument must be callable")
    _searches().append(search)


def unregister(search: Any, /) -> None:
    if search in _SEARCHES:
        _SEARCHES.remove(search)
        _FOUND.clear()


def lookup(encoding: str, /) -> Any:
    if not isinstance(encoding, str):
        raise TypeError(f"lookup() argument must be str, not {type(encoding).__name__}")
    if encoding in _FOUND:
        return _FOUND[encoding]
    kept = [c if c.isascii() and c.isalnum() or c == "." else " " for c in encoding.lower()]
    name = "_".join("".join(kept).split())
    for search in _searches():
        found = search(name)
        if found is not None:
            if not isinstance(found, tuple) or len(found) != 4:
                raise TypeError("codec search functions must return 4-tuples")
            _FOUND[encoding] = found
            return found
    raise LookupError(f"unknown encoding: {encoding}")


def _convert(verb: str, value: Any, encoding: str, errors: str | None) -> Any:
    function = lookup(encoding)[verb == "decoding"]
    try:
        return (function(value) if errors is None else function(value, errors))[0]
    except Exception as error:
        error.add_note(f"{verb} with {encoding!r} codec failed")
        raise


def encode(obj: Any, encoding: str = "utf-8", errors: str | None = None) -> Any:
    return _convert("encoding", obj, encoding, errors)


def decode(obj: Any, encoding: str = "utf-8", errors: str | None = None) -> Any:
    return _convert("decoding", obj, encoding, errors)


def _as_bytes(data: Any) -> bytes:
    return data.encode() if isinstance(data, str) else memoryview(data).tobytes()


def _encode(encoding: str, text: str, errors: str | None) -> tuple[bytes, int]:
    if not isinstance(text, str):
        name = encoding.replace("-", "_")
        raise TypeError(f"{name}_encode() argument 1 must be str, not {type(text).__name__}")
    return str.encode(text, encoding, errors or "strict"), len(text)


def _decode(encoding: str, data: Any, errors: str | None) -> tuple[str, int]:
    data = memoryview(data).tobytes()
    return data.decode(encoding, errors or "strict"), len(data)


def _decode_escapes(encoding: str, data: Any, errors: str | None, final: bool) -> tuple[str, int]:
    data = _as_bytes(data)
    if not final:
        try:
            data.decode(encoding)
        except UnicodeDecodeError as error:
            # An escape may end in the next piece.
            data = data[: error.start] if error.end == len(data) else data
        lone = (len(data) - len(data.rstrip(b"\\"))) % 2
        data = data[: len(data) - lone]
    return _decode(encoding, data, errors)


def _ordered(name: str, order: int) -> str:
    return name + ("" if order == 0 else "-le" if order < 0 else "-be")


def utf_7_encode(text: str, errors: str | None = None, /) -> Any:
    return _encode("utf-7", text, errors)


def utf_8_encode(text: str, errors: str | None = None, /) -> Any:
    return _encode("utf-8", text, errors)


def utf_16_encode(text: str, errors: str | None = None, order: int = 0, /) -> Any:
    return _encode(_ordered("utf-16", order), text, errors)


def utf_16_le_encode(text: str, errors: str | None = None, /) -> Any:
    return utf_16_encode(text, errors, -1)


def utf_16_be_encode(text: str, errors: str | None = None, /) -> Any:
    return utf_16_encode(text, errors, 1)


def utf_32_encode(text: str, errors: str | None = None, order: int = 0, /) -> Any:
    return _encode(_ordered("utf-32", order), text, errors)


def utf_32_le_encode(text: str, errors: str | None = None, /) -> Any:
    return utf_32_encode(text, errors, -1)


def utf_32_be_encode(text: str, errors: str | None = None, /) -> Any:
    return utf_32_encode(text, errors, 1)


def ascii_encode(text: str, errors: str | None = None, /) -> Any:
    return _encode("ascii", text, errors)


def latin_1_encode(text: str, errors: str | None = None, /) -> Any:
    return _encode("latin-1", text, errors)


def unicode_escape_encode(text: str, errors: str | None = None, /) -> Any:
    return _encode("unicode-escape", text, errors)


def raw_unicode_escape_encode(text: str, errors: str | None = None, /) -> Any:
    return _encode("raw-unicode-escape", text, errors)


def escape_encode(data: bytes, errors: str | None = None, /) -> Any:
    if not isinstance(data, bytes):
        raise TypeError(f"escape_encode() argument 1 must be bytes, not {type(data).__name__}")
    return repr(b'"' + data)[3:-1].encode(), len(data)


def readbuffer_encode(data: Any, errors: str | None = None, /) -> Any:
    return _as_bytes(data), len(_as_bytes(data))


def utf_7_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(7, data, errors, 0, final)[:2]


def utf_8_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(8, data, errors, 0, final)[:2]


def utf_16_ex_decode(data: Any, errors: Any = None, order: int = 0, final: bool = False, /) -> Any:
    return _decode_utf(16, data, errors, order, final)


def utf_16_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(16, data, errors, 0, final)[:2]


def utf_16_le_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(16, data, errors, -1, final)[:2]


def utf_16_be_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(16, data, errors, 1, final)[:2]


def utf_32_ex_decode(data: Any, errors: Any = None, order: int = 0, final: bool = False, /) -> Any:
    return _decode_utf(32, data, errors, order, final)


def utf_32_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(32, data, errors, 0, final)[:2]


def utf_32_le_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(32, data, errors, -1, final)[:2]


def utf_32_be_decode(data: Any, errors: str | None = None, final: bool = False, /) -> Any:
    return _decode_utf(32, data, errors, 1, final)[:2]


def ascii_decode(data: Any, errors: str | None = None, /) -> Any:
    return _decode("ascii", data, errors)


def latin_1_decode(data: Any, errors: str | None = None, /) -> Any:
    return _decode("latin-1", data, errors)


def unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> Any:
    return _decode_escapes("unicode-escape", data, errors, final)


def raw_unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> Any:
    return _decode_escapes("raw-unicode-escape", data, errors, final)
