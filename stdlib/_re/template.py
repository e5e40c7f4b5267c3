"""The replacements of `sub` and `expand`."""

from typing import NoReturn

from _builtins.buffer import Buffer
from _builtins.codecs import decode_latin1
from _builtins.str_builder import StrBuilder
from _intrinsics import Word, cold, same_type
from _re.program import Program, error


class Template[S]:
    """Text, and after each piece but the last a group."""

    _pieces: list[S]
    _groups: list[int]
    _source: S
    _text: str
    _at: int

    def __init__(self, source: S, program: Program) -> None:
        self._source = source
        self._groups = []
        self._pieces = [source]
        if same_type(S, str):
            self._text = source
        else:
            self._text = decode_latin1(source)
        if "\\" in self._text:
            pieces = self._parse(program)
            if same_type(S, str):
                self._pieces = pieces
            else:
                self._pieces = [bytes([ord(letter) for letter in piece]) for piece in pieces]

    def write(self, out: StrBuilder, text: S, marks: Buffer[Word]) -> None:
        for at in range(len(self._pieces)):
            piece = self._pieces[at]
            out.add_span(piece._raw(), 0, piece._size)
            if at < len(self._groups):
                start = marks.get(2 * self._groups[at])
                end = marks.get(2 * self._groups[at] + 1)
                if 0 <= start < end:
                    out.add_span(text._raw(), start, end)

    @cold
    def _fail(self, message: str, position: int) -> NoReturn:
        if not same_type(S, str):
            message = message.encode("ascii", "backslashreplace").decode()
        raise error(message, self._source, position)

    def _parse(self, program: Program) -> list[str]:
        pieces, text = [""], self._text
        while (start := text.find("\\", self._at)) >= 0:
            pieces[-1] += text[self._at : start]
            if start + 1 == len(text):
                self._fail("bad escape (end of pattern)", start)
            self._at = start + 2
            letter = text[start + 1]
            octal = len(text[start + 1 : start + 4]) - len(
                text[start + 1 : start + 4].lstrip("01234567")
            )
            if letter == "0" or octal == 3:
                self._at = start + 1 + octal
                pieces[-1] += self._octal(start)
            elif letter == "g" or "1" <= letter <= "9":
                group = self._named(program) if letter == "g" else self._numbered(start)
                if group > program.groups:
                    self._fail(
                        f"invalid group reference {group}", start + (3 if letter == "g" else 1)
                    )
                self._groups.append(group)
                pieces.append("")
            elif letter in "abtnvfr":
                pieces[-1] += chr(7 + "abtnvfr".index(letter))
            elif letter.isascii() and letter.isalpha():
                self._fail("bad escape \\" + letter, start)
            else:
                pieces[-1] += letter if letter == "\\" else "\\" + letter
        pieces[-1] += text[self._at :]
        return pieces

    def _octal(self, start: int) -> str:
        digits = self._text[start + 1 : self._at]
        if int(digits, 8) > 0o377:
            self._fail(f"octal escape value \\{digits} outside of range 0-0o377", start)
        return chr(int(digits, 8))

    def _numbered(self, start: int) -> int:
        self._at += "0" <= self._text[self._at : self._at + 1] <= "9"
        return int(self._text[start + 1 : self._at])

    def _named(self, program: Program) -> int:
        text, start = self._text, self._at + 1
        if not text.startswith("<", self._at):
            self._fail("missing <", self._at)
        end = start
        while end < len(text) and text[end] != ">":
            end += 2 if text[end] == "\\" else 1
        if end == start:
            self._fail("missing group name", start)
        if end >= len(text):
            self._fail("missing >, unterminated name", start)
        name, self._at = text[start:end], end + 1
        if name.isascii() and name.isdecimal():
            return int(name)
        if not name.isidentifier() or not (same_type(S, str) or name.isascii()):
            self._fail(f"bad character in group name {name!r}", start)
        if name not in program.numbers:
            raise IndexError(f"unknown group name {name!r}")
        return program.numbers[name]
