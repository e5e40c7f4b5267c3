"""Parsing the patterns of `match`."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.expressions import CONSTANTS, OPERATORS, ExpressionParser
from _postc.compiler.reader import LOAD
from _postc.compiler.tokens import FSTRING_START, NUMBER, STRING, Token


class PatternParser(ExpressionParser):
    def case_pattern(self) -> Any:
        start, items = self.token, [self.sequence_item()]
        if self.word != "," and type(items[0]) is not _ast.MatchStar:
            return items[0]
        self.expect(",")
        while self.word not in (":", "if"):
            items.append(self.sequence_item())
            if not self.accept(","):
                break
        return self.node(start, _ast.MatchSequence, items)

    def capture(self) -> str | None:
        name = self.name()
        return None if name == "_" else name

    def sequence_item(self) -> Any:
        start = self.token
        return (
            self.node(start, _ast.MatchStar, self.capture()) if self.accept("*") else self.pattern()
        )

    def pattern(self) -> Any:
        start, options = self.token, [self.closed_pattern()]
        while self.accept("|"):
            options.append(self.closed_pattern())
        whole = options[0] if len(options) == 1 else self.node(start, _ast.MatchOr, options)
        if not self.accept("as"):
            return whole
        if self.word == "_" or not self.has_name():
            self.fail(
                "cannot use '_' as a target" if self.word == "_" else "invalid pattern target"
            )
        return self.node(start, _ast.MatchAs, whole, self.name())

    def literal(self) -> Any:
        start = self.token
        if start.kind in (STRING, FSTRING_START) or self.word in ("None", "True", "False"):
            return self.atom()
        is_negative = self.accept("-")
        if self.token.kind != NUMBER:
            self.fail()
        value = first = self.atom()
        if is_negative:
            value = self.node(start, _ast.UnaryOp, _ast.USub(), value)
        if self.word not in ("+", "-"):
            return value
        if isinstance(first.value, complex):
            self.fail("real number required in complex literal", first)
        operator = OPERATORS[self.advance().text][1]
        if self.token.kind != NUMBER or self.token.text[-1] not in "jJ":
            self.fail("imaginary number required in complex literal")
        return self.node(start, _ast.BinOp, value, operator, self.atom())

    def dotted_value(self) -> Any:
        start = self.token
        value = self.node(start, _ast.Name, self.name(), LOAD)
        while self.accept("."):
            value = self.node(start, _ast.Attribute, value, self.name(), LOAD)
        return value

    def closed_pattern(self) -> Any:
        start = self.token
        if self.word in ("(", "["):
            return self.sequence_pattern()
        if self.accept("{"):
            return self.mapping_pattern(start)
        if self.word in ("None", "True", "False"):
            return self.node(start, _ast.MatchSingleton, CONSTANTS[self.advance().text])
        if not self.has_name():
            return self.node(start, _ast.MatchValue, self.literal())
        if self.peek().text not in (".", "("):
            return self.node(start, _ast.MatchAs, None, self.capture())
        value = self.dotted_value()
        if self.accept("("):
            return self.class_pattern(start, value)
        return self.node(start, _ast.MatchValue, value)

    def sequence_pattern(self) -> Any:
        start, items, has_comma = self.advance(), [], False
        closer = ")" if start.text == "(" else "]"
        while self.word != closer:
            items.append(self.sequence_item())
            if not self.accept(","):
                break
            has_comma = True
        is_group = closer == ")" and len(items) == 1 and not has_comma
        if is_group and type(items[0]) is _ast.MatchStar:
            self.fail()
        self.expect(closer)
        return items[0] if is_group else self.node(start, _ast.MatchSequence, items)

    def mapping_pattern(self, start: Token) -> Any:
        keys, patterns, rest = [], [], None
        while self.word != "}" and rest is None:
            if self.accept("**"):
                rest = self.capture() or self.fail()
            else:
                keys.append(
                    self.dotted_value()
                    if self.has_name() and self.peek().text == "."
                    else self.literal()
                )
                self.expect(":")
                patterns.append(self.pattern())
            if not self.accept(","):
                break
        self.expect("}")
        return self.node(start, _ast.MatchMapping, keys, patterns, rest)

    def class_pattern(self, start: Token, kind: Any) -> Any:
        positional, names, named = [], [], []
        while self.word != ")":
            if self.has_name() and self.peek().text == "=":
                names.append(self.name())
                self.advance()
                named.append(self.pattern())
            else:
                positional.append(self.pattern())
                if named:
                    self.fail("positional patterns follow keyword patterns", positional[-1])
            if not self.accept(","):
                break
        self.expect(")")
        return self.node(start, _ast.MatchClass, kind, positional, names, named)
