"""Pattern. `S` and `A` are as for a Match. `N` has a None for each group, or is None if unknown."""

from __future__ import annotations

from typing import Iterator

from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes
from _builtins.checks import raise_runtime_error
from _builtins.dict_views import mappingproxy
from _builtins.interrupts import poll
from _builtins.str_builder import StrBuilder
from _builtins.words import require_size
from _intrinsics import (
    Auto,
    Word,
    has_attribute,
    inline,
    is_fixed_tuple,
    map_each,
    members,
    same_type,
    static_error,
    type_of,
    typed_by_pattern,
    zero,
)
from _re.match import Match, captured, finished, narrowed
from _re.program import Program
from _re.template import Template
from _runtime.regex import ANCHORED, MUST_ADVANCE, SEARCH, WHOLE, re_flags

_END = 0x7FFFFFFFFFFFFFF
FLAG_NAMES = "TEMPLATE IGNORECASE LOCALE MULTILINE DOTALL UNICODE VERBOSE DEBUG ASCII"


def flags_text(flags: int, order: list[int]) -> str:
    names = FLAG_NAMES.split()
    parts = ["re." + names[bit] for bit in order if flags >> bit & 1]
    rest = flags >> len(names) << len(names)
    return "|".join(parts + [hex(rest)] if rest else parts)


@inline
def _subject[T, S](string: T, kind: type[S]) -> S:
    if same_type(S, bytes) and (isinstance(string, bytearray) or has_attribute(string, "tobytes")):
        return bytes(as_bytes(string))
    elif same_type(S, bytes) and same_type(T, str):
        static_error("cannot use a bytes pattern on a string-like object")
    elif same_type(S, str) and same_type(T, bytes):
        static_error("cannot use a string pattern on a bytes-like object")
    else:
        text: S = string
        return text


class _Scan[S]:
    """The matches in a text, one after another."""

    program: Program
    text: S
    marks: Buffer[Word]
    pos: Word
    endpos: Word
    at: Word  # this and the next are in bytes
    end: Word
    mode: Word
    group: Word  # the last that `next_group` gave

    @inline
    def __init__(self, program: Program, text: S, pos: int, endpos: int) -> None:
        require_size(pos)
        require_size(endpos)
        self.program = program
        self.text = text
        self.marks = Buffer[Word].allocate(program.registers)
        self.pos = min(max(pos, 0), text._length)
        self.endpos = min(max(endpos, 0), text._length)
        self.at = 0 if pos <= 0 else text._offset(self.pos)
        self.end = text._size if endpos >= text._length else text._offset(self.endpos)
        self.mode = SEARCH

    @inline
    def advance(self) -> bool:
        if not self.program.run(self.text._raw(), self.at, self.end, self.mode, self.marks):
            return False
        self.at = self.marks.get(1)
        self.mode = MUST_ADVANCE if self.at == self.marks.get(0) else SEARCH
        self.group = 0
        return True

    def text_of(self, number: int) -> S:
        return captured(self.text, self.marks, number) or S()


def _next_group[K, S](kind: K, scan: _Scan[S]) -> S:
    scan.group += 1
    return scan.text_of(scan.group)


@typed_by_pattern
class Pattern[S, A, N]:
    _is_immutable = True

    pattern: S
    _program: Program

    @inline
    def __init__(self, pattern: S, program: Program) -> None:
        self.pattern = pattern
        self._program = program
        if is_fixed_tuple(N) and len(zero(N)) != program.groups:
            raise_runtime_error("postc miscounted the groups of this pattern")

    @property
    def flags(self) -> int:
        return re_flags(self._program.code)

    @property
    def groups(self) -> int:
        return self._program.groups

    @property
    def groupindex(self) -> Auto:
        return mappingproxy(self._program.numbers)

    @inline
    def _match(self, scan: _Scan[S], offset: int, index: int) -> Match[S, A]:
        made = Match[S, A](self.pattern, self._program, scan.text, scan.marks, offset, index)
        made.pos = scan.pos
        made.endpos = scan.endpos
        return made

    def _first(self, string: S, pos: int, endpos: int, mode: int) -> Match[S, A] | None:
        scan = _Scan[S](self._program, string, pos, endpos)
        scan.mode = mode
        offset = scan.at
        return self._match(scan, offset, scan.pos) if scan.advance() else None

    def search[T](self, string: T, pos: int = 0, endpos: int = _END) -> Match[S, A] | None:
        return self._first(_subject(string, S), pos, endpos, SEARCH)

    def match[T](self, string: T, pos: int = 0, endpos: int = _END) -> Match[S, A] | None:
        return self._first(_subject(string, S), pos, endpos, ANCHORED)

    def fullmatch[T](self, string: T, pos: int = 0, endpos: int = _END) -> Match[S, A] | None:
        return self._first(_subject(string, S), pos, endpos, ANCHORED | WHOLE)

    def _matches(self, string: S, pos: int, endpos: int) -> Iterator[Match[S, A]]:
        scan = _Scan[S](self._program, string, pos, endpos)
        offset, index = scan.at, scan.pos
        while scan.advance():
            poll()
            index += string._distance(offset, scan.at)
            offset = scan.at
            yield self._match(scan, offset, index)
            scan.marks = Buffer[Word].allocate(self._program.registers)

    def finditer[T](self, string: T, pos: int = 0, endpos: int = _END) -> Auto:
        return self._matches(_subject(string, S), pos, endpos)

    @inline
    def _found(self, scan: _Scan[S]) -> Auto:
        groups = self._program.groups
        if not is_fixed_tuple(N):
            if groups > 1:
                return tuple([scan.text_of(number + 1) for number in range(groups)])
            return scan.text_of(groups)
        elif len(zero(N)) > 1:
            return map_each(_next_group, members(N), scan)
        else:
            return scan.text_of(groups)

    def findall[T](self, string: T, pos: int = 0, endpos: int = _END) -> Auto:
        scan = _Scan[S](self._program, _subject(string, S), pos, endpos)
        found = []
        while scan.advance():
            found.append(self._found(scan))
        return found

    def split[T](self, string: T, maxsplit: int = 0) -> Auto:
        text = _subject(string, S)
        scan = _Scan[S](self._program, text, 0, _END)
        pieces, start, count = list[type_of(narrowed(captured(text, scan.marks, 0), A))](), 0, 0
        while (maxsplit == 0 or count < maxsplit) and scan.advance():
            pieces.append(text._slice(start, scan.marks.get(0)))
            for number in range(self._program.groups):
                pieces.append(narrowed(captured(text, scan.marks, number + 1), A))
            start = scan.at
            count += 1
        pieces.append(text._slice(start, text._size))
        return pieces

    def sub[R, T](self, repl: R, string: T, count: int = 0) -> S:
        return self.subn(repl, string, count)[0]

    def subn[R, T](self, repl: R, string: T, count: int = 0) -> tuple[S, int]:
        text = _subject(string, S)
        if isinstance(repl, (str, bytes, bytearray)):
            return self._expanded(Template[S](_subject(repl, S), self._program), text, count)
        else:
            return self._computed(repl, text, count)

    def _expanded(self, template: Template[S], text: S, limit: int) -> tuple[S, int]:
        scan = _Scan[S](self._program, text, 0, _END)
        if limit < 0 or not scan.advance():
            return text, 0
        out, start, count = StrBuilder(), 0, 0
        while count == 0 or count != limit and scan.advance():
            out.add_span(text._raw(), start, scan.marks.get(0))
            template.write(out, text, scan.marks)
            start = scan.at
            count += 1
        out.add_span(text._raw(), start, text._size)
        return finished(out, S), count

    def _computed[F](self, function: F, text: S, limit: int) -> tuple[S, int]:
        out, start, count = StrBuilder(), 0, 0
        if limit >= 0:
            for match in self._matches(text, 0, _END):
                out.add_span(text._raw(), start, match._marks.get(0))
                start = match._marks.get(1)
                given = function(match)
                if given is not None:
                    piece = _subject(given, S)
                    out.add_span(piece._raw(), 0, piece._size)
                count += 1
                if count == limit:
                    break
        out.add_span(text._raw(), start, text._size)
        return finished(out, S), count

    def __eq__[T, B, M](self, other: Pattern[T, B, M]) -> bool:
        return self.pattern == other.pattern and self.flags == other.flags

    def __hash__(self) -> int:
        return hash(self.pattern)

    def __repr__(self) -> str:
        is_usual = same_type(S, str) and self.flags & 0x124 == 0x20
        flags = flags_text(self.flags - (0x20 if is_usual else 0), list(range(9)))
        return f"re.compile({repr(self.pattern)[:200]}{', ' if flags else ''}{flags})"
