"""`_tokenize`, on the compiler's scanner."""

from __future__ import annotations

import token as names
from typing import Any

from _postc.compiler import tokens


def _read_all(readline: Any, encoding: str | None) -> str:
    lines = []
    try:
        while line := readline():
            lines.append(line if encoding is None else line.decode(encoding))
    except StopIteration:
        pass
    return "".join(lines)


def TokenizerIter(readline: Any, /, *, extra_tokens: bool, encoding: str | None = None) -> Any:
    source = tokens.Source(_read_all(readline, encoding), "<string>")
    scanner = tokens.Scanner(source)
    last = source.text.count("\n") + 1
    try:
        for each in scanner:
            kind = each.kind
            if not extra_tokens and kind in (tokens.COMMENT, tokens.NL):
                continue
            if not extra_tokens and kind == tokens.OP:
                kind = names.EXACT_TOKEN_TYPES.get(each.text, kind)
            numbers = range(each.line, each.end_line + 1)
            text = "".join([source.line(at) + "\n" * (at < last) for at in numbers])
            yield kind, each.text, (each.line, each.column), (each.end_line, each.end_column), text
    except SyntaxError as error:
        if error.msg.endswith(("was never closed", "EOF while parsing")):
            error.msg = "unexpected EOF in multi-line statement"
        raise
