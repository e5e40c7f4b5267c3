"""The decoder and the encoder that a program can subclass."""

from __future__ import annotations

from typing import Any, Callable, Iterator

from _intrinsics import Auto, overridable, type_name, visit
from _json.decoding import Decoder
from _json.encoding import refuse, write
from _json.output import Output
from _json.scanning import JSONDecodeError, Scanner
from _runtime.text import str_from_span

type _OnText = Callable[[str], Any] | None
type _OnObject = Callable[[dict[str, Any]], Any] | None
type _OnPairs = Callable[[list[tuple[str, Any]]], Any] | None


def _as_hook[F](function: F) -> Auto:
    return None if function is None else lambda found: function(found)


@overridable
class JSONDecoder:
    strict: bool
    _decoder: Decoder[_OnObject, _OnText, _OnText, _OnText, _OnPairs]

    def __init__[O, F, I, C, P](
        self,
        *,
        object_hook: O = None,
        parse_float: F = None,
        parse_int: I = None,
        parse_constant: C = None,
        strict: bool = True,
        object_pairs_hook: P = None,
    ) -> None:
        self.strict = strict
        self._decoder = Decoder[_OnObject, _OnText, _OnText, _OnText, _OnPairs](
            _as_hook(object_hook),
            _as_hook(parse_float),
            _as_hook(parse_int),
            _as_hook(parse_constant),
            _as_hook(object_pairs_hook),
        )

    def decode(self, s: str) -> Any:
        scanner = Scanner(s, 0, True)
        scanner.peek()
        value, end = self.raw_decode(s, idx=scanner.at)
        scanner.at = s._offset(min(end, len(s)))
        scanner.finish()
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        if idx < 0:
            raise ValueError("idx cannot be negative")
        if idx > len(s):
            raise JSONDecodeError("Expecting value", s, idx)
        start = s._offset(idx)
        scanner = Scanner(s, start, self.strict)
        value = self._decoder.value(scanner, s._byte(start))
        return value, idx + s._distance(start, scanner.at)


def chunks_of[T, D](value: T, out: Output, default: D) -> Iterator[str]:
    """It makes them all before it gives the first. An error comes after those that precede it."""
    ends = out.chunk_ends = [0]
    return _replayed(out, ends, _problem_of_writing(value, out, default))


def _problem_of_writing[T, D](value: T, out: Output, default: D) -> Exception | None:
    try:
        write(value, out, default)
    except Exception as problem:
        return problem
    return None


def _replayed(out: Output, ends: list[int], problem: Exception | None) -> Iterator[str]:
    for at in range(1, len(ends)):
        yield str_from_span(out._data, ends[at - 1], ends[at])
    if problem is not None:
        raise problem


def _separators_of[E](encoder: E) -> tuple[str, str]:
    """A subclass may have its own, as attributes of the class."""
    return encoder.item_separator, encoder.key_separator


@overridable
class JSONEncoder:
    skipkeys: bool
    ensure_ascii: bool
    check_circular: bool
    allow_nan: bool
    sort_keys: bool
    indent: int | str | None
    _comma: str | None
    _colon: str | None
    _default: Callable[[Any], Any] | None

    def __init__[D](
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | list[str] | None = None,
        default: D = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii = skipkeys, ensure_ascii
        self.check_circular, self.allow_nan = check_circular, allow_nan
        self.sort_keys, self.indent, self._default = sort_keys, indent, _as_hook(default)
        if separators is not None:
            self._comma, self._colon = separators
        elif indent is not None:
            self._comma = ","

    @property
    def item_separator(self) -> str:
        return ", " if self._comma is None else self._comma

    @item_separator.setter
    def item_separator(self, text: str) -> None:
        self._comma = text

    @property
    def key_separator(self) -> str:
        return ": " if self._colon is None else self._colon

    @key_separator.setter
    def key_separator(self, text: str) -> None:
        self._colon = text

    def default(self, o: Any) -> Any:
        refuse(type_name(o))

    def encode(self, o: Any) -> str:
        if isinstance(o, str):
            out = self._output()
            out.string(o)
            return out.finish()
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        out = self._output()
        if not _one_shot:
            return chunks_of(o, out, self._stand_in)
        write(o, out, self._stand_in)
        return iter([out.finish()])

    def _output(self) -> Output:
        comma, colon = visit(self, tuple[str, str], _separators_of)
        return Output(
            skipkeys=self.skipkeys,
            ensure_ascii=self.ensure_ascii,
            check_circular=self.check_circular,
            allow_nan=self.allow_nan,
            sort_keys=self.sort_keys,
            indent=self.indent,
            separators=(
                comma if self._comma is None else self._comma,
                colon if self._colon is None else self._colon,
            ),
        )

    def _stand_in(self, value: Any) -> Any:
        given = self._default
        return self.default(value) if given is None else given(value)
