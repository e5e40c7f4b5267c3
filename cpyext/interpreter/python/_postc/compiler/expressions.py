"""Parsing expressions."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.reader import KEYWORDS, LOAD, STORE, noun_for
from _postc.compiler.strings import StringParser
from _postc.compiler.tokens import FSTRING_START, NAME, NUMBER, STRING, Token

# Each with how tightly it binds.
OPERATORS = {
    "|": (1, _ast.BitOr()),
    "^": (2, _ast.BitXor()),
    "&": (3, _ast.BitAnd()),
    "<<": (4, _ast.LShift()),
    ">>": (4, _ast.RShift()),
    "+": (5, _ast.Add()),
    "-": (5, _ast.Sub()),
    "*": (6, _ast.Mult()),
    "/": (6, _ast.Div()),
    "//": (6, _ast.FloorDiv()),
    "%": (6, _ast.Mod()),
    "@": (6, _ast.MatMult()),
    "**": (8, _ast.Pow()),
}
_UNARY_LEVEL = 7
_UNARY = {"+": _ast.UAdd(), "-": _ast.USub(), "~": _ast.Invert()}
_COMPARISONS = {
    "==": _ast.Eq(),
    "!=": _ast.NotEq(),
    "<": _ast.Lt(),
    "<=": _ast.LtE(),
    ">": _ast.Gt(),
    ">=": _ast.GtE(),
    "in": _ast.In(),
    "is": _ast.Is(),
    "not": _ast.NotIn(),
}
_AND, _OR, _NOT, _IS_NOT = _ast.And(), _ast.Or(), _ast.Not(), _ast.IsNot()
CONSTANTS = {"None": None, "True": True, "False": False, "...": ...}
_STARTERS = {*CONSTANTS, *_UNARY, "(", "[", "{", "*", "not", "lambda", "await"}
# After one of these a lone name or number is a whole expression, as most are.
_ENDERS = {",", ")", "]", "}", ":", "=", ""}


class ExpressionParser(StringParser):
    def has_expression(self) -> bool:
        kind = self.token.kind
        if kind == NAME and self.word not in KEYWORDS:
            return True
        return kind in (NUMBER, STRING, FSTRING_START) or self.word in _STARTERS

    def listed(self, item: Any) -> Any:
        """One item, or several as a tuple with no brackets."""
        start, items = self.token, [item()]
        if self.word != ",":
            return items[0]
        while self.accept(",") and self.has_expression():
            items.append(item())
        return self.node(start, _ast.Tuple, items, LOAD)

    def expressions(self) -> Any:
        return self.listed(self.starred)

    def yield_or_expressions(self) -> Any:
        start = self.token
        if not self.accept("yield"):
            return self.expressions()
        if self.accept("from"):
            return self.node(start, _ast.YieldFrom, self.expression())
        return self.node(start, _ast.Yield, self.expressions() if self.has_expression() else None)

    def starred(self, plain: Any = None, inner: Any = None) -> Any:
        start = self.token
        if self.accept("*"):
            return self.node(start, _ast.Starred, (inner or self.arithmetic)(), LOAD)
        return (plain or self.expression)()

    def item(self) -> Any:
        return self.starred(self.named)

    def target(self) -> Any:
        return self.starred(self.arithmetic)

    def named(self) -> Any:
        start, value = self.token, self.expression()
        if self.word != ":=":
            return value
        if type(value) is not _ast.Name or start.kind != NAME:
            self.fail(f"cannot use assignment expressions with {noun_for(value)}", value)
        self.advance()
        value.ctx = STORE
        return self.node(start, _ast.NamedExpr, value, self.expression())

    def expression(self) -> Any:
        start = self.token
        if (start.kind == NAME or start.kind == NUMBER) and self.peek().text in _ENDERS:
            if self.word != "lambda":
                return self.atom()
        if self.accept("lambda"):
            parameters = self.parameters(":")
            self.expect(":")
            return self.node(start, _ast.Lambda, parameters, self.expression())
        value = self.disjunction()
        if not self.accept("if"):
            return value
        test = self.disjunction()
        if not self.accept("else"):
            self.fail("expected 'else' after 'if' expression", self.node(start, _ast.Tuple))
        return self.node(start, _ast.IfExp, test, value, self.expression())

    def joined(self, word: str, operator: Any, operand: Any) -> Any:
        start, values = self.token, [operand()]
        while self.accept(word):
            values.append(operand())
        return values[0] if len(values) == 1 else self.node(start, _ast.BoolOp, operator, values)

    def disjunction(self) -> Any:
        return self.joined("or", _OR, self.conjunction)

    def conjunction(self) -> Any:
        return self.joined("and", _AND, self.comparison)

    def comparison(self) -> Any:
        start = self.token
        if self.accept("not"):
            return self.node(start, _ast.UnaryOp, _NOT, self.comparison())
        left, operators, rights = self.arithmetic(), [], []
        while self.word in _COMPARISONS:
            word = self.advance().text
            if word == "not":
                self.expect("in")
            operators.append(_IS_NOT if word == "is" and self.accept("not") else _COMPARISONS[word])
            rights.append(self.arithmetic())
        return self.node(start, _ast.Compare, left, operators, rights) if rights else left

    def arithmetic(self, least: int = 1) -> Any:
        start = self.token
        if self.word in _UNARY:
            operator = _UNARY[self.advance().text]
            left = self.node(start, _ast.UnaryOp, operator, self.arithmetic(_UNARY_LEVEL))
        elif self.accept("await"):
            left = self.node(start, _ast.Await, self.primary())
        else:
            left = self.primary()
        while self.word in OPERATORS and OPERATORS[self.word][0] >= least:
            level, operator = OPERATORS[self.advance().text]
            right = self.arithmetic(min(level + 1, _UNARY_LEVEL))
            left = self.node(start, _ast.BinOp, left, operator, right)
        return left

    def primary(self) -> Any:
        start, value = self.token, self.atom()
        while True:
            if self.accept("."):
                value = self.node(start, _ast.Attribute, value, self.name(), LOAD)
            elif self.word == "(":
                value = self.node(start, _ast.Call, value, *self.arguments())
            elif self.accept("["):
                key = self.slices()
                self.close("]", key)
                value = self.node(start, _ast.Subscript, value, key, LOAD)
            else:
                return value

    def close(self, closer: str, last: Any) -> None:
        if not self.accept(closer):
            if self.has_expression() and last is not None:
                self.fail("invalid syntax. Perhaps you forgot a comma?", last)
            self.fail()

    def slices(self) -> Any:
        start, items = self.token, [self.starred(self.slice, self.expression)]
        if self.word != "," and type(items[0]) is not _ast.Starred:
            return items[0]
        while self.accept(",") and self.word != "]":
            items.append(self.starred(self.slice, self.expression))
        return self.node(start, _ast.Tuple, items, LOAD)

    def slice(self) -> Any:
        start, lower = self.token, None if self.word == ":" else self.named()
        if not self.accept(":"):
            return lower
        upper = self.expression() if self.has_expression() else None
        step = self.expression() if self.accept(":") and self.has_expression() else None
        return self.node(start, _ast.Slice, lower, upper, step)

    def arguments(self) -> tuple[list[Any], list[Any]]:
        opener, last = self.advance(), None
        positional: list[Any] = []
        named: list[Any] = []
        while self.word != ")":
            start, is_spread = self.token, any([each.arg is None for each in named])
            if self.accept("**"):
                named.append(last := self.node(start, _ast.keyword, None, self.expression()))
            elif self.has_name() and self.peek().text == "=":
                name = self.name()
                self.advance()
                if self.word in (",", ")"):
                    self.fail("expected argument value expression")
                named.append(last := self.node(start, _ast.keyword, name, self.expression()))
            else:
                last = self.starred(self.named, self.expression)
                if self.word in ("for", "async"):
                    loops = self.loops(last)
                    if positional or named or not self.accept(")"):
                        self.fail("Generator expression must be parenthesized", last)
                    return [self.node(opener, _ast.GeneratorExp, last, loops)], []
                self.check_positional(last, bool(named), is_spread)
                positional.append(last)
            if not self.accept(","):
                break
        self.close(")", last)
        return positional, named

    def check_positional(self, value: Any, is_late: bool, follows_spread: bool) -> None:
        if self.word == "=":
            if noun_for(value) in CONSTANTS:
                self.fail(f"cannot assign to {noun_for(value)}", value)
            self.fail('expression cannot contain assignment, perhaps you meant "=="?', value)
        if type(value) is _ast.Starred and follows_spread:
            self.fail("iterable argument unpacking follows keyword argument unpacking", value)
        if type(value) is not _ast.Starred and is_late:
            self.fail(
                "positional argument follows keyword argument" + " unpacking" * follows_spread
            )

    def atom(self) -> Any:
        start, word = self.token, self.word
        if start.kind == NAME and word not in KEYWORDS:
            return self.node(start, _ast.Name, self.name(), LOAD)
        if start.kind == NUMBER:
            return self.node(start, _ast.Constant, self.number(), None)
        if start.kind in (STRING, FSTRING_START):
            return self.strings()
        if word in CONSTANTS:
            return self.node(self.advance(), _ast.Constant, CONSTANTS[word], None)
        if self.accept("("):
            return self.parenthesized(start)
        if self.accept("["):
            return self.display(start, "]", _ast.List, _ast.ListComp)
        self.expect("{")
        at = self.at
        first = None if self.word in ("}", "**") else self.item()
        if first is None or self.word == ":" and type(first) is not _ast.Starred:
            return self.dictionary(start, first)
        return self.display(start, "}", _ast.Set, _ast.SetComp, first if self.at > at else None)

    def number(self) -> Any:
        text = self.token.text.replace("_", "").lower()
        value: Any
        if text[-1] == "j":
            value = complex(0, float(text[:-1]))
        elif text[1:2] in ("x", "o", "b"):
            value = int(text, 0)
        elif not text.isdigit():
            value = float(text)
        else:
            try:
                value = int(text.lstrip("0") or "0")
            except ValueError as error:
                advice = (
                    "Consider hexadecimal for huge integer literals to "
                    "avoid decimal conversion limits."
                )
                self.fail(f"{error} - {advice}")
        self.advance()
        return value

    def parenthesized(self, start: Token) -> Any:
        first = (
            None
            if self.word == ")"
            else self.yield_or_expressions()
            if self.word == "yield"
            else self.item()
        )
        if first is None or self.word != ")":
            return self.display(start, ")", _ast.Tuple, _ast.GeneratorExp, first)
        if type(first) is _ast.Starred:
            self.fail("cannot use starred expression here", first)
        self.advance()
        return first

    def display(
        self, start: Token, closer: str, plain: Any, looping: Any, first: Any = None
    ) -> Any:
        items = [first or self.item()] if first or self.word != closer else []
        if self.word in ("for", "async"):
            loops = self.loops(items[0])
            self.expect(closer)
            return self.node(start, looping, items[0], loops)
        while items and self.accept(",") and self.word != closer:
            items.append(self.item())
        if self.word == "for" and closer != ")":
            self.fail("did you forget parentheses around the comprehension target?", items[0])
        self.close(closer, items[-1] if items else None)
        return self.node(start, plain, items, LOAD)

    def dictionary(self, start: Token, key: Any) -> Any:
        keys, values = [], []
        while key is not None or self.word != "}":
            if key is None and self.accept("**"):
                value = self.arithmetic()
            else:
                key = key or self.expression()
                if not self.accept(":"):
                    self.fail("':' expected after dictionary key", key)
                if self.word in (",", "}"):
                    self.fail("expression expected after dictionary key and ':'")
                value = self.expression()
            keys.append(key)
            values.append(value)
            if self.word in ("for", "async") and len(keys) == 1:
                if key is None:
                    self.fail("dict unpacking cannot be used in dict comprehension", value)
                loops = self.loops(key)
                self.expect("}")
                return self.node(start, _ast.DictComp, key, value, loops)
            key = None
            if not self.accept(","):
                break
        self.close("}", values[-1] if values else None)
        return self.node(start, _ast.Dict, keys, values)

    def loops(self, item: Any) -> list[Any]:
        if type(item) is _ast.Starred:
            self.fail("iterable unpacking cannot be used in comprehension", item)
        loops = []
        while self.word in ("for", "async"):
            is_async = self.accept("async")
            self.expect("for")
            target = self.as_target(self.listed(self.target))
            self.expect("in")
            source, tests = self.disjunction(), []
            while self.accept("if"):
                tests.append(self.disjunction())
            loops.append(_ast.comprehension(target, source, tests, int(is_async)))
        return loops

    def parameter(self, closer: str, may_be_starred: bool = False) -> Any:
        start, name, annotation = self.token, self.name(), None
        if closer == ")" and self.accept(":"):
            annotation = self.starred() if may_be_starred else self.expression()
        return self.node(start, _ast.arg, name, annotation, None)

    def parameters(self, closer: str) -> Any:
        found, has_star = _ast.arguments([], [], None, [], [], None, []), False
        while self.word != closer:
            if found.kwarg is not None:
                self.fail("arguments cannot follow var-keyword argument")
            if self.word == "/":
                if has_star or found.posonlyargs:
                    self.fail("/ must be ahead of *" if has_star else "/ may appear only once")
                if not found.args:
                    self.fail("at least one argument must precede /")
                self.advance()
                found.posonlyargs, found.args = found.args, []
            elif self.accept("**"):
                found.kwarg = self.parameter(closer)
            elif self.word == "*":
                if has_star:
                    self.fail("* argument may appear only once")
                has_star = bool(self.advance())
                found.vararg = (
                    self.parameter(closer, True) if self.word not in (",", closer) else None
                )
            else:
                self.plain_parameter(found, closer, has_star)
            if self.word == "=":
                self.fail(
                    f"var-{'keyword' if found.kwarg else 'positional'} "
                    "argument cannot have default value"
                )
            if not self.accept(","):
                break
        if has_star and found.vararg is None and not found.kwonlyargs:
            self.fail("named arguments must follow bare *")
        return found

    def plain_parameter(self, found: Any, closer: str, is_named: bool) -> None:
        parameter, default = self.parameter(closer), None
        if self.accept("="):
            if self.word in (",", ")"):
                self.fail("expected default value expression")
            default = self.expression()
        (found.kwonlyargs if is_named else found.args).append(parameter)
        if is_named or default is not None:
            (found.kw_defaults if is_named else found.defaults).append(default)
        elif found.defaults:
            self.fail("parameter without a default follows parameter with a default", parameter)
