"""Parsing string literals, f-strings among them."""

from __future__ import annotations

import _ast
import _warnings
from typing import Any

from _postc.compiler.reader import Reader
from _postc.compiler.tokens import FSTRING_END, FSTRING_MIDDLE, FSTRING_START, STRING, Token

_SIMPLE = dict(zip("\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v")) | {"\n": ""}
_HEX_SIZES = {"x": 2, "u": 4, "U": 8}


class StringParser(Reader):
    def yield_or_expressions(self) -> Any:
        raise NotImplementedError

    def warn(self, message: str, token: Token) -> None:
        try:
            _warnings.warn_explicit(message, SyntaxWarning, self.source.filename, token.line)
        except SyntaxWarning:
            raise self.scanner.error(message, token) from None

    def unescaped(self, text: str, token: Token, is_bytes: bool) -> str:
        parts, at = [], 0
        while (start := text.find("\\", at)) >= 0:
            parts.append(text[at:start])
            part, at = self.escape(text, start, token, is_bytes)
            parts.append(part)
        return "".join(parts) + text[at:]

    def escape(self, text: str, start: int, token: Token, is_bytes: bool) -> tuple[str, int]:
        """What the one here stands for, and where it ends."""
        letter, after = text[start + 1 : start + 2], start + 2
        if letter in _SIMPLE:
            return _SIMPLE[letter], after
        if letter and letter in "01234567":
            digits = text[start + 1 : start + 4]
            digits = digits[: len(digits) - len(digits.lstrip("01234567"))]
            if int(digits, 8) > 0xFF:
                self.warn(f"invalid octal escape sequence '\\{digits}'", token)
            return chr(int(digits, 8) & (0xFF if is_bytes else -1)), start + 1 + len(digits)
        if letter == "x" or letter in _HEX_SIZES and not is_bytes:
            end = after + _HEX_SIZES[letter]
            digits = text[after:end]
            count = len(digits) - len(digits.lstrip("0123456789abcdefABCDEF"))
            if after + count == end and int(digits, 16) <= 0x10FFFF:
                return chr(int(digits, 16)), end
            if is_bytes:
                raise self.scanner.error(
                    f"(value error) invalid \\x escape at position {start}", token
                )
            truncated = f"truncated \\{letter}{'X' * _HEX_SIZES[letter]} escape"
            problem, end = (
                ("illegal Unicode character", end)
                if after + count == end
                else (truncated, after + count)
            )
        elif letter == "N" and not is_bytes:
            problem, end = "malformed \\N character escape", text.find("}", after) + 1
            if text[after : after + 1] == "{" and end > after + 2:
                try:
                    return __import__("unicodedata").lookup(text[after + 1 : end - 1]), end
                except KeyError:
                    problem = "unknown Unicode character name"
            end = end or len(text)
        else:
            if letter and letter.isascii():
                self.warn(f"invalid escape sequence '\\{letter}'", token)
            return "\\", start + 1
        lead = "(unicode error) 'unicodeescape' codec can't decode bytes in position"
        raise self.scanner.error(f"{lead} {start}-{end - 1}: {problem}", token)

    def plain_string(self) -> Any:
        token = self.advance()
        body = token.text.lstrip("rRbBuU")
        prefix = token.text[: -len(body)].lower()
        quotes = 3 if len(body) >= 6 and body[0] * 3 == body[:3] else 1
        text, is_bytes = body[quotes:-quotes], "b" in prefix
        if is_bytes and not text.isascii():
            raise self.scanner.error("bytes can only contain ASCII literal characters", token)
        text = text if "r" in prefix else self.unescaped(text, token, is_bytes)
        value = text.encode("latin-1") if is_bytes else text
        return self.node(token, _ast.Constant, value, "u" if token.text[0] == "u" else None)

    def strings(self) -> Any:
        """Those that stand side by side are one."""
        start, parts, is_formatted = self.token, [], False
        while self.token.kind in (STRING, FSTRING_START):
            if self.token.kind == STRING:
                parts.append(self.plain_string())
                continue
            is_formatted = True
            parts += self.pieces("r" in self.advance().text.lower())
            if self.token.kind != FSTRING_END:
                self.fail("f-string: expecting '}'")
            self.advance()
        kinds = {type(part.value) is bytes for part in parts}
        if True in kinds and (is_formatted or len(kinds) > 1):
            self.fail("cannot mix bytes and nonbytes literals")
        if is_formatted:
            return self.node(start, _ast.JoinedStr, _merged(parts))
        value = parts[0].value[:0].join([part.value for part in parts])
        return self.node(start, _ast.Constant, value, parts[0].kind)

    def pieces(self, is_raw: bool) -> list[Any]:
        parts = []
        while self.token.kind == FSTRING_MIDDLE or self.word == "{":
            if self.word == "{":
                parts += self.field(is_raw)
                continue
            token = self.advance()
            text = token.text if is_raw else self.unescaped(token.text, token, False)
            parts.append(self.node(token, _ast.Constant, text, None))
            # The token of a doubled brace has only the first.
            parts[-1].end_col_offset += (
                token.end_column < self.token.column and token.text[-1] in "{}"
            )
        return parts

    def field(self, is_raw: bool) -> list[Any]:
        opener, parts, conversion, spec = self.advance(), [], -1, None
        if self.word in ("}", "!", ":", "="):
            self.fail(f"f-string: valid expression required before '{self.word}'")
        value = self.yield_or_expressions()
        if self.accept("="):
            lines = [self.source.line(line) for line in range(opener.line, self.token.line + 1)]
            lines[-1] = lines[-1][: self.token.column]
            parts.append(
                self.node(opener, _ast.Constant, "\n".join(lines)[opener.end_column :], None)
            )
            parts[0].col_offset += 1
            parts[0].end_col_offset = self.offset(self.token.line, self.token.column)
        if self.word == "!":
            mark = self.advance()
            if self.word in (":", "}"):
                self.fail("f-string: conversion type must come right after the exclamanation mark")
            if self.word not in ("s", "r", "a") or self.token.column != mark.end_column:
                self.fail(
                    f"f-string: invalid conversion character {self.word!r}: "
                    "expected 's', 'r', or 'a'"
                )
            conversion = ord(self.advance().text)
        if self.word == ":":
            colon = self.advance()
            spec = self.node(colon, _ast.JoinedStr, _merged(self.pieces(is_raw)))
        if not self.accept("}"):
            self.fail("f-string: expecting '}'")
        if parts and conversion < 0 and spec is None:
            conversion = ord("r")
        return [*parts, self.node(opener, _ast.FormattedValue, value, conversion, spec)]


def _merged(parts: list[Any]) -> list[Any]:
    kept: list[Any] = []
    for part in parts:
        if kept and type(part) is type(kept[-1]) is _ast.Constant:
            kept[-1].value += part.value
            kept[-1].end_lineno, kept[-1].end_col_offset = part.end_lineno, part.end_col_offset
        else:
            kept.append(part)
    return [part for part in kept if part.value != ""]
