"""Source text, and its tokens."""

from __future__ import annotations

import _sre
from typing import Any

# As the `token` module numbers them.
END, NAME, NUMBER, STRING, NEWLINE, INDENT, DEDENT = range(7)
OP, FSTRING_START, FSTRING_MIDDLE, FSTRING_END, COMMENT, NL = 55, 61, 62, 63, 64, 65

_DIGITS = r"[0-9](?:_?[0-9])*"
_NUMBER = (
    r"0[xX](?:_?[0-9a-fA-F])+|0[oO](?:_?[0-7])+|0[bB](?:_?[01])+"
    rf"|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?[jJ]?"
)
_NEXT = _sre.compile(
    r"[ \t\f]*(?:((?:[rR][bBfF]?|[bBfF][rR]?|[uU])?(?:'''|\"\"\"|'|\"))"
    r"|((?:[a-zA-Z_]|[^\x00-\x7f])(?:[a-zA-Z0-9_]|[^\x00-\x7f])*)"
    rf"|({_NUMBER})"
    r"|(\*\*=?|//=?|<<=?|>>=?|->|\.\.\.|<>|[-+*/%&|^@<>=!:]=?|[()\[\]{},;.~])"
    r"|(#[^\r\n]*)|(\r?\n|\r)|(\\\r?\n)|)",
    0,
).match
_QUOTE, _WORD, _NUMERAL, _SIGN, _REMARK, _BREAK, _JOIN = range(1, 8)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BASES = {"x": "hexadecimal", "o": "octal", "b": "binary"}
_MOST_BRACKETS, _MOST_INDENTS = 200, 100


class Source:
    def __init__(self, text: str, filename: str) -> None:
        self.text = text
        self.filename = filename
        self._lines: list[str] = []

    def line(self, number: int) -> str:
        self._lines = self._lines or self.text.split("\n")
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def error(
        self,
        message: str,
        line: int,
        column: int,
        end_line: int,
        end_column: int,
        kind: Any = SyntaxError,
    ) -> Any:
        """Columns count code points, from zero."""
        text = self.line(line) + "\n" if self.text else None
        return kind(message, (self.filename, line, column + 1, text, end_line, end_column + 1))

    def error_at(self, node: Any, message: str) -> Any:
        def column(line: int, offset: int) -> int:
            text = self.line(line)
            return (
                offset if text.isascii() else len(text.encode()[:offset].decode("utf-8", "replace"))
            )

        end_line = node.end_lineno or node.lineno
        end = column(end_line, node.end_col_offset or node.col_offset)
        return self.error(message, node.lineno, column(node.lineno, node.col_offset), end_line, end)


def decoded(given: Any, filename: str) -> str:
    """With each line's end as one newline."""
    if not isinstance(given, str):
        try:
            data = memoryview(given).tobytes()
        except TypeError:
            raise TypeError("compile() arg 1 must be a string, bytes or AST object") from None
        cookie = rb"(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"
        declared = _sre.compile(cookie, 0).match(data)
        try:
            given = data.decode(declared[1].decode() if declared else "utf-8-sig")
        except (LookupError, UnicodeError) as error:
            lead = "(unicode error) " if isinstance(error, UnicodeError) else ""
            raise SyntaxError(f"{lead}{error}", (filename, 0, -1, None)) from None
    if "\0" in given:
        raise SyntaxError("source code string cannot contain null bytes")
    return str(given.replace("\r\n", "\n").replace("\r", "\n"))


class Token:
    __slots__ = ("column", "end_column", "end_line", "kind", "line", "text")

    def __init__(
        self, kind: int, text: str, line: int, column: int, end_line: int, end_column: int
    ) -> None:
        self.kind = kind
        self.text = text
        self.line = line
        self.column = column
        self.end_line = end_line
        self.end_column = end_column


class _Field:
    """An f-string that is open, or a replacement field in one."""

    def __init__(self, opener: Token, depth: int, is_text: bool) -> None:
        self.opener = opener
        self.depth = depth
        self.is_text = is_text
        self.is_format = False


class Scanner:
    """Iterating over it gives the tokens, comments and blank lines among them."""

    def __init__(self, source: Source) -> None:
        self.source, self.text = source, source.text
        self.at = self.line_start = 0
        self.line = 1
        self.brackets: list[Token] = []
        self.fields: list[_Field] = []
        # Each is measured with tabs of eight columns and of one, which must agree.
        self.indents = [(0, 0)]
        self.has_run_out = False

    def take(self, kind: int, start: int, end: int) -> Token:
        text, line, column = self.text[start:end], self.line, start - self.line_start
        if kind in (STRING, FSTRING_MIDDLE) and "\n" in text:
            self.line += text.count("\n")
            self.line_start = start + text.rindex("\n") + 1
        self.at = end
        return Token(kind, text, line, column, self.line, end - self.line_start)

    def error(self, message: str, at: int | Token, kind: Any = SyntaxError) -> Any:
        line, column = (
            (at.line, at.column) if isinstance(at, Token) else (self.line, at - self.line_start)
        )
        return self.source.error(message, line, column, line, column, kind)

    def start_line(self, at: int) -> None:
        self.at = self.line_start = at
        self.line += 1

    def __iter__(self) -> Any:
        has_code = False
        while True:
            if self.fields and self.fields[-1].is_text:
                yield from self.literal_part(self.fields[-1])
                continue
            found = _NEXT(self.text, self.at)
            group, end = found.lastindex, found.end()
            start = found.start(group) if group else end
            if group == _REMARK:
                yield self.take(COMMENT, start, end)
            elif group == _BREAK or start == len(self.text):
                ends_statement = has_code and not self.brackets
                if group is None and self.brackets:
                    self.has_run_out = True
                    raise self.error(
                        f"'{self.brackets[-1].text}' was never closed", self.brackets[-1]
                    )
                if group or has_code or self.at > self.line_start:
                    last = self.take(NEWLINE if ends_statement else NL, start, end)
                    last.end_column += group is None
                    yield last
                    self.start_line(end)
                has_code = has_code and not ends_statement
                if group is None:
                    break
            else:
                if not has_code:
                    has_code = True
                    yield from self.indentation(start)
                if group == _JOIN:
                    if end == len(self.text):
                        self.has_run_out = True
                        raise self.error("unexpected EOF while parsing", start + 1)
                    self.start_line(end)
                else:
                    yield self.code(group, start, end)
        for _ in self.indents[1:]:
            yield Token(DEDENT, "", self.line, 0, self.line, 0)
        yield Token(END, "", self.line, 0, self.line, 0)

    def indentation(self, start: int) -> Any:
        blank = self.text[self.line_start : start].rpartition("\f")[2]
        wide, narrow = len(blank.expandtabs()), len(blank)
        if wide > self.indents[-1][0] and narrow > self.indents[-1][1]:
            if len(self.indents) >= _MOST_INDENTS:
                raise self.error(
                    "too many levels of indentation", self.line_start, IndentationError
                )
            self.indents.append((wide, narrow))
            yield self.take(INDENT, self.line_start, start)
        kept = [level for level in self.indents if level[0] <= wide]
        if kept[-1][0] != wide and len(kept) < len(self.indents):
            message = "unindent does not match any outer indentation level"
            raise self.error(
                message, self.line_start + len(self.source.line(self.line)), IndentationError
            )
        if kept[-1] != (wide, narrow):
            raise self.error(
                "inconsistent use of tabs and spaces in indentation", self.line_start, TabError
            )
        while len(self.indents) > len(kept):
            self.indents.pop()
            yield self.take(DEDENT, start, start)

    def code(self, group: int | None, start: int, end: int) -> Token:
        if group == _SIGN:
            return self.sign(start, end)
        if group == _QUOTE:
            return self.string(start, end)
        if group == _NUMERAL:
            return self.number(start, end)
        word = self.text[start:end]
        if group == _WORD and (word.isascii() or word.isidentifier()):
            return self.take(NAME, start, end)
        while self.text[start:end] and word[: len(word) - (end - start) + 1].isidentifier():
            start += 1
        odd = self.text[start]
        if odd == "\\":
            self.has_run_out = start + 1 == len(self.text)
            problem = (
                "unexpected EOF while parsing"
                if self.has_run_out
                else "unexpected character after line continuation character"
            )
            raise self.error(problem, start + 1)
        if not odd.isprintable():
            raise self.error(f"invalid non-printable character U+{ord(odd):04X}", start)
        if not odd.isascii():
            raise self.error(f"invalid character '{odd}' (U+{ord(odd):04X})", start)
        return self.take(OP, start, start + 1)

    def number(self, start: int, end: int) -> Token:
        digits, rest = self.text[start:end], self.text[end : end + 4]
        base = _BASES.get(self.text[start + 1 : start + 2].lower() if digits[0] == "0" else "")
        # `1if x else 2` is allowed.
        is_keyword = rest.startswith(("and", "else", "for", "if", "in", "is", "or", "not"))
        if (
            rest[:1].isdigit()
            and rest[0].isascii()
            or base
            and len(digits) == 1
            and rest[1:2].isdigit()
        ):
            at = end + (len(digits) == 1)
            raise self.error(f"invalid digit '{self.text[at]}' in {base} literal", at)
        if rest[:1].isascii() and rest[:1].isidentifier() and not is_keyword:
            kind = base or ("imaginary" if digits[-1] in "jJ" else "decimal")
            raise self.error(f"invalid {kind} literal", end - 1)
        if digits[0] == "0" and digits.replace("_", "").isdigit() and digits.strip("0_"):
            message = (
                "leading zeros in decimal integer literals are not permitted; "
                "use an 0o prefix for octal integers"
            )
            raise self.error(message, start)
        return self.take(NUMBER, start, end)

    def sign(self, start: int, end: int) -> Token:
        first, field = self.text[start], self.fields[-1] if self.fields else None
        is_outermost = field is not None and field.depth == len(self.brackets)
        token = self.take(OP, start, start + 1 if is_outermost and first == ":" else end)
        if first in _CLOSERS:
            if len(self.brackets) >= _MOST_BRACKETS:
                raise self.error("too many nested parentheses", token)
            self.brackets.append(token)
        elif first in ")]}":
            if not self.brackets or is_outermost and first != "}":
                raise self.error(f"{'f-string: ' * is_outermost}unmatched '{first}'", token)
            opener = self.brackets.pop()
            if _CLOSERS[opener.text] != first:
                place = "" if opener.line == token.line else f" on line {opener.line}"
                message = (
                    f"closing parenthesis '{first}' does not match "
                    f"opening parenthesis '{opener.text}'"
                )
                raise self.error(message + place, token)
            if is_outermost:
                self.fields.pop()
        elif field is not None and is_outermost and first == ":":
            field.is_text = field.is_format = True
        return token

    def unterminated(self, opener: Token, noun: str, at: int) -> Any:
        is_triple = opener.text.endswith(("'''", '"""'))
        self.has_run_out = is_triple or at >= len(self.text)
        last = self.line + self.text.count("\n", self.line_start, min(at, len(self.text) - 1))
        kind = f"{'triple-quoted ' * is_triple}{noun}"
        return self.error(f"unterminated {kind} literal (detected at line {last})", opener)

    def string(self, start: int, end: int) -> Token:
        text, opener = self.text, self.take(FSTRING_START, start, end)
        quote = opener.text.lstrip("rRbBfFuU")
        if "f" in opener.text.lower():
            self.fields.append(_Field(opener, -1, True))
            return opener
        while True:
            close = text.find(quote, end) % (len(text) + 1)
            escape = text.find("\\", end, close) % (len(text) + 1)
            stop = min(close, escape)
            broken = text.find("\n", end, stop) if len(quote) == 1 else -1
            if broken >= 0 or stop == len(text):
                if self.fields and self.fields[-1].opener.text.endswith(quote):
                    raise self.error("f-string: expecting '}'", opener)
                raise self.unterminated(opener, "string", stop if broken < 0 else broken)
            if stop == close:
                return self.take(STRING, start, close + len(quote))
            end = min(escape + 2, len(text))

    def literal_part(self, field: _Field) -> Any:
        """Up to the next field or the end, of an f-string or of a field's format."""
        text, start, at = self.text, self.at, self.at
        quote, is_raw = field.opener.text.lstrip("rRfF"), "r" in field.opener.text.lower()
        while at < len(text) and text[at] not in "{}" and not text.startswith(quote, at):
            if text[at] == "\n" and len(quote) == 1:
                break
            if text.startswith("\\N{", at) and not is_raw and "}" in text[at:]:
                at = text.index("}", at)
            at += 2 if text[at] == "\\" and text[at + 1 : at + 2] not in "{}" else 1
        mark = text[at : at + 1]
        is_doubled = mark in ("{", "}") and text[at + 1 : at + 2] == mark and not field.is_format
        if at > start or is_doubled:
            yield self.take(FSTRING_MIDDLE, start, at + is_doubled)
        if is_doubled:
            self.at += 1
        elif mark == "{":
            if sum([each.is_format for each in self.fields if each.opener is field.opener]) > 2:
                raise self.error("f-string: expressions nested too deeply", at)
            self.brackets.append(self.take(OP, at, at + 1))
            self.fields.append(_Field(field.opener, len(self.brackets), False))
            yield self.brackets[-1]
        elif field.is_format and mark in ("}", "\n"):
            field.is_text = False
        elif mark == "}":
            raise self.error("f-string: single '}' is not allowed", at)
        elif not text.startswith(quote, at):
            raise self.unterminated(field.opener, "f-string", at)
        elif field.is_format:
            raise self.error("f-string: expecting '}'", at)
        else:
            self.fields.pop()
            yield self.take(FSTRING_END, at, at + len(quote))
