"""Reading and writing JSON."""

from __future__ import annotations

from typing import Any

from _intrinsics import is_class, same_type, type_name, typed_by_use
from _json.classes import JSONDecoder as JSONDecoder
from _json.classes import JSONEncoder as JSONEncoder
from _json.classes import chunks_of
from _json.decoding import Anything, Decoder, value_as
from _json.encoding import write
from _json.output import Output
from _json.scanning import JSONDecodeError as JSONDecodeError
from _json.scanning import Scanner
from _runtime.objects import defer_collection
from _runtime.text import str_from_span

from . import decoder as decoder
from . import encoder as encoder

type Wanted = Any


def detect_encoding(b: bytes | bytearray) -> str:
    """From a mark, or from where the zeros of the first characters are."""
    head = bytes(b[:4])
    if head in (b"\0\0\xfe\xff", b"\xff\xfe\0\0"):
        return "utf-32"
    if head[:2] in (b"\xfe\xff", b"\xff\xfe"):
        return "utf-16"
    if len(head) in (2, 4) and head[0] == 0:
        return "utf-32-be" if head[1] == 0 and len(head) == 4 else "utf-16-be"
    if len(head) in (2, 4) and head[1] == 0:
        return "utf-32-le" if head[2:] == b"\0\0" else "utf-16-le"
    return "utf-8-sig" if head[:3] == b"\xef\xbb\xbf" else "utf-8"


def _text_of[S](s: S) -> str:
    if isinstance(s, str):
        text: str = s
        if text.startswith("\ufeff"):
            raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", text, 0)
        return text
    elif isinstance(s, (bytes, bytearray)):
        data = bytes(s)
        return data.decode(detect_encoding(data), "surrogatepass")
    else:
        raise TypeError("the JSON object must be str, bytes or bytearray, not " + type_name(s))


def _whole[D, T](decoder: D, text: str, is_strict: bool, kind: type[T]) -> T:
    scanner = Scanner(text, 0, is_strict)
    value = value_as(decoder, scanner, T)
    scanner.finish()
    return value


def _plain[T](text: str, kind: type[T]) -> T:
    decoder = Decoder(None, None, None, None, None)
    # With no hooks, nothing that it makes is garbage.
    defer_collection(1)
    try:
        if not same_type(T, Anything):
            try:
                return _whole(decoder, text, True, T)
            except TypeError:
                pass  # what follows may be bad JSON, or repeat the key with another value
        return _whole(decoder, text, True, Anything)
    finally:
        defer_collection(-1)


def _hooked[O, F, I, C, P](
    text: str,
    *,
    object_hook: O = None,
    parse_float: F = None,
    parse_int: I = None,
    parse_constant: C = None,
    object_pairs_hook: P = None,
    strict: bool = True,
) -> Any:
    hooks = Decoder(object_hook, parse_float, parse_int, parse_constant, object_pairs_hook)
    return _whole(hooks, text, strict, Anything)


@typed_by_use
def loads[S, C, Ks](s: S, *, cls: C = None, **options: Ks) -> Wanted:
    text = _text_of(s)
    if cls is not None:
        return cls(**options).decode(text)
    elif len(options) == 0:
        return _plain(text, Wanted)
    else:
        return _hooked(text, **options)


@typed_by_use
def load[F, Ks](fp: F, **options: Ks) -> Wanted:
    return loads(fp.read(), **options)


def _encoder_of[C, D, Ks](
    cls: C,
    default: D,
    *,
    skipkeys: bool = False,
    ensure_ascii: bool = True,
    check_circular: bool = True,
    allow_nan: bool = True,
    indent: int | str | None = None,
    separators: tuple[str, str] | list[str] | None = None,
    sort_keys: bool = False,
    **others: Ks,
) -> JSONEncoder:
    """A subclass is given every option, as under CPython."""
    return cls(
        skipkeys=skipkeys,
        ensure_ascii=ensure_ascii,
        check_circular=check_circular,
        allow_nan=allow_nan,
        indent=indent,
        separators=separators,
        default=default,
        sort_keys=sort_keys,
        **others,
    )


def dumps[T, C, D, Ks](obj: T, *, cls: C = None, default: D = None, **options: Ks) -> str:
    if cls is not None:
        return _encoder_of(cls, default, **options).encode(obj)
    out = Output(**options)
    write(obj, out, default)
    return out.finish()


def dump[T, F, C, D, Ks](obj: T, fp: F, *, cls: C = None, default: D = None, **options: Ks) -> None:
    if cls is not None:
        for chunk in _encoder_of(cls, default, **options).iterencode(obj):
            fp.write(chunk)
    elif is_class(fp):
        for chunk in chunks_of(obj, Output(**options), default):
            fp.write(chunk)
    else:
        # A file cannot tell one write from many.
        out = Output(**options)
        try:
            write(obj, out, default)
        finally:
            fp.write(str_from_span(out._data, 0, out.settled))
