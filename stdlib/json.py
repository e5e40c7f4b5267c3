"""Reading and writing JSON."""

from __future__ import annotations

from typing import Any, Callable

from _intrinsics import overridable, type_name
from _json.decoding import Decoder, Scanner
from _json.decoding import JSONDecodeError as JSONDecodeError
from _json.encoding import Output, refuse, write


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
        if s.startswith("\ufeff"):
            raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
        return s
    elif isinstance(s, (bytes, bytearray)):
        return s.decode(detect_encoding(s), "surrogatepass")
    else:
        raise TypeError("the JSON object must be str, bytes or bytearray, not " + type_name(s))


def loads[S, O, F, I, C, P](
    s: S,
    *,
    object_hook: O = None,
    parse_float: F = None,
    parse_int: I = None,
    parse_constant: C = None,
    object_pairs_hook: P = None,
    strict: bool = True,
) -> Any:
    return Decoder(object_hook, parse_float, parse_int, parse_constant, object_pairs_hook).whole(
        _text_of(s), strict
    )


def load[F, Ks](fp: F, **options: Ks) -> Any:
    return loads(fp.read(), **options)


class JSONDecoder:
    strict: bool

    def __init__(self, *, strict: bool = True) -> None:
        self.strict = strict

    def decode(self, s: str) -> Any:
        return Decoder(None, None, None, None, None).whole(s, self.strict)

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        if idx < 0:
            raise ValueError("idx cannot be negative")
        if idx > len(s):
            raise JSONDecodeError("Expecting value", s, idx)
        scanner = Scanner(s, self.strict)
        scanner.at = s._offset(idx)
        value = Decoder(None, None, None, None, None).value(scanner, s._byte(scanner.at))
        return value, s._distance(0, scanner.at)


@overridable
class JSONEncoder:
    skipkeys: bool
    ensure_ascii: bool
    check_circular: bool
    allow_nan: bool
    sort_keys: bool
    indent: int | str | None
    _separators: tuple[str, str] | None
    _default: Callable[[Any], Any] | None

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Callable[[Any], Any] | None = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = (
            skipkeys,
            ensure_ascii,
            check_circular,
        )
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        self._separators, self._default = separators, default

    def default(self, o: Any) -> Any:
        refuse(type_name(o))

    def encode(self, o: Any) -> str:
        out = Output(
            skipkeys=self.skipkeys,
            ensure_ascii=self.ensure_ascii,
            check_circular=self.check_circular,
            allow_nan=self.allow_nan,
            sort_keys=self.sort_keys,
            indent=self.indent,
            separators=self._separators,
        )
        write(o, out, self._stand_in)
        return out.finish()

    def _stand_in(self, value: Any) -> Any:
        given = self._default
        return self.default(value) if given is None else given(value)


def dumps[T, C, D, Ks](obj: T, *, cls: C = None, default: D = None, **options: Ks) -> str:
    if cls is None:
        out = Output(**options)
        write(obj, out, default)
        return out.finish()
    elif default is None:
        return cls(**options).encode(obj)
    else:
        return cls(default=default, **options).encode(obj)


def dump[T, F, Ks](obj: T, fp: F, **options: Ks) -> None:
    fp.write(dumps(obj, **options))
