"""What the parts of the parser share: the next token, places, and errors."""

from __future__ import annotations

import _ast
from typing import Any, NoReturn

from _postc.compiler.tokens import (
    COMMENT,
    DEDENT,
    END,
    INDENT,
    NAME,
    NEWLINE,
    NL,
    OP,
    Scanner,
    Source,
    Token,
)

KEYWORDS = frozenset(
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield".split()
)
LOAD, STORE, DELETE = _ast.Load(), _ast.Store(), _ast.Del()

_NOUNS = {
    "Attribute": "attribute",
    "Await": "await expression",
    "Call": "function call",
    "Compare": "comparison",
    "Constant": "literal",
    "Dict": "dict literal",
    "DictComp": "dict comprehension",
    "GeneratorExp": "generator expression",
    "IfExp": "conditional expression",
    "JoinedStr": "f-string expression",
    "Lambda": "lambda",
    "List": "list",
    "ListComp": "list comprehension",
    "Name": "name",
    "NamedExpr": "named expression",
    "Set": "set display",
    "SetComp": "set comprehension",
    "Starred": "starred",
    "Subscript": "subscript",
    "Tuple": "tuple",
    "Yield": "yield expression",
    "YieldFrom": "yield expression",
}


def noun_for(node: Any) -> str:
    if type(node) is _ast.Constant and (node.value in (None, ...) or isinstance(node.value, bool)):
        return "ellipsis" if node.value is ... else str(node.value)
    return _NOUNS.get(type(node).__name__, "expression")


class Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_ascii = source.text.isascii()
        self.scanner = Scanner(source)
        self.coming = (token for token in self.scanner if token.kind not in (COMMENT, NL))
        self.tokens: list[Token] = []
        self.at = 0
        self.token = Token(END, "", 1, 0, 1, 0)
        # The text of the next token, if that is a name, a keyword or a sign.
        self.word = ""
        self.scanning_error: SyntaxError | None = None

    def seek(self, at: int) -> None:
        self.at = at
        self.token = token = self.tokens[at] if at < len(self.tokens) else self.peek(0)
        self.word = token.text if token.kind == OP or token.kind == NAME else ""

    def peek(self, ahead: int = 1) -> Token:
        while self.at + ahead >= len(self.tokens):
            if self.scanning_error is not None:
                raise self.scanning_error
            try:
                self.tokens.append(next(self.coming, None) or self.tokens[-1])
            except SyntaxError as error:
                self.scanning_error = error
        return self.tokens[self.at + ahead]

    def advance(self) -> Token:
        token = self.token
        self.seek(self.at + 1)
        return token

    def accept(self, word: str) -> bool:
        if self.word != word:
            return False
        self.seek(self.at + 1)
        return True

    def expect(self, word: str) -> None:
        if not self.accept(word):
            self.fail()

    def has_name(self) -> bool:
        return self.token.kind == NAME and self.word not in KEYWORDS

    def name(self) -> str:
        if not self.has_name():
            self.fail()
        text = self.advance().text
        if not text.isascii():
            text = __import__("unicodedata").normalize("NFKC", text)
        return text

    def attempt(self, rule: Any) -> Any:
        """What the rule reads; or None, with nothing read."""
        at = self.at
        try:
            return rule()
        except SyntaxError as error:
            if error is self.scanning_error:
                raise
            self.seek(at)
            return None

    def offset(self, line: int, column: int) -> int:
        if self.is_ascii:
            return column
        return len(self.source.line(line)[:column].encode("utf-8", "surrogatepass"))

    def node(self, start: Token, kind: Any, *values: Any) -> Any:
        """One that runs from `start` to the last token that was read."""
        at = self.at - 1
        while NEWLINE <= self.tokens[at].kind <= DEDENT:
            at -= 1
        last, node = self.tokens[at], kind.__new__(kind)
        node.__dict__ = names = dict(zip(kind._fields, values))
        names["lineno"], names["col_offset"] = start.line, self.offset(start.line, start.column)
        names["end_lineno"] = last.end_line
        names["end_col_offset"] = self.offset(last.end_line, last.end_column)
        return node

    def place(self) -> tuple[int, int, int, int]:
        token = self.token
        return token.line, token.column, token.end_line, token.end_column

    def is_at_end(self) -> bool:
        """After an error: whether more text could have mended it."""
        if self.scanning_error is not None:
            return self.scanner.has_run_out
        return self.token.kind in (END, DEDENT) and self.scanner.at >= len(self.source.text)

    def fail(
        self, message: str = "invalid syntax", node: Any = None, kind: Any = SyntaxError
    ) -> NoReturn:
        if node is not None:
            raise self.source.error_at(node, message)
        if message == "invalid syntax" and self.token.kind == INDENT:
            message, kind = "unexpected indent", IndentationError
        raise self.source.error(message, *self.place(), kind)

    def as_target(self, node: Any, context: Any = STORE) -> Any:
        kind = type(node)
        if kind is _ast.Tuple or kind is _ast.List:
            for item in node.elts:
                self.as_target(item, context)
        elif kind is _ast.Starred and context is STORE:
            self.as_target(node.value)
        elif kind not in (_ast.Name, _ast.Attribute, _ast.Subscript):
            verb = "assign to" if context is STORE else "delete"
            self.fail(f"cannot {verb} {noun_for(node)}", node)
        node.ctx = context
        return node
