"""Parsing statements."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.expressions import OPERATORS
from _postc.compiler.patterns import PatternParser
from _postc.compiler.reader import DELETE, STORE, noun_for
from _postc.compiler.tokens import DEDENT, END, INDENT, NAME, NEWLINE, Token

_BARE = {"pass": _ast.Pass, "break": _ast.Break, "continue": _ast.Continue}
_SINGLE_TARGETS = (_ast.Name, _ast.Attribute, _ast.Subscript)
_COMPOUND = {
    "@": "decorated",
    "async": "asynchronous",
    "class": "class_statement",
    "def": "function",
    "for": "for_statement",
    "if": "if_statement",
    "try": "try_statement",
    "while": "while_statement",
    "with": "with_statement",
}
_SIMPLE = {
    "assert": "assert_statement",
    "del": "del_statement",
    "from": "from_statement",
    "global": "declaration",
    "import": "import_statement",
    "nonlocal": "declaration",
    "raise": "raise_statement",
    "return": "return_statement",
}


class Parser(PatternParser):
    def whole(self, mode: str, needs_blank_line: bool) -> Any:
        self.seek(0)
        if mode == "eval":
            tree = _ast.Expression(self.listed(self.expression))
            while self.token.kind == NEWLINE:
                self.advance()
        elif mode == "single":
            is_compound = self.word in _COMPOUND or self.word == "match"
            tree = _ast.Interactive(self.statement())
            if is_compound and needs_blank_line and not self.source.text.endswith("\n"):
                self.fail()
            if self.token.kind != END:
                self.fail("multiple statements found while compiling a single statement")
        else:
            tree = _ast.Module([], [])
            while self.token.kind != END:
                tree.body += self.statement()
        if self.token.kind != END:
            self.fail()
        return tree

    def statement(self) -> list[Any]:
        if self.word in _COMPOUND:
            return [getattr(self, _COMPOUND[self.word])(self.token)]
        start = self.token
        if self.word == "match" and (subject := self.attempt(self.match_subject)) is not None:
            return [self.match_statement(start, subject)]
        return self.simple_statements()

    def simple_statements(self) -> list[Any]:
        found = [self.simple_statement()]
        while self.accept(";") and self.token.kind != NEWLINE:
            found.append(self.simple_statement())
        if self.token.kind != NEWLINE:
            name = getattr(getattr(found[-1], "value", None), "id", None)
            if name in ("print", "exec") and self.has_expression():
                self.fail(
                    f"Missing parentheses in call to '{name}'. Did you mean {name}(...)?", found[-1]
                )
            self.fail()
        self.advance()
        return found

    def block(self, start: Token, noun: str | None = None) -> list[Any]:
        if not self.accept(":"):
            self.fail("expected ':'" if self.token.kind == NEWLINE else "invalid syntax")
        if self.token.kind != NEWLINE:
            return self.simple_statements()
        self.advance()
        self.open_block(start, noun)
        body: list[Any] = []
        while self.token.kind != DEDENT:
            body += self.statement()
        self.advance()
        return body

    def open_block(self, start: Token, noun: str | None = None) -> None:
        if self.token.kind != INDENT:
            noun = noun or f"'{start.text}' statement"
            self.fail(
                f"expected an indented block after {noun} on line {start.line}",
                kind=IndentationError,
            )
        self.advance()

    def clause(self, word: str) -> list[Any]:
        return self.block(self.advance()) if self.word == word else []

    # Simple statements.

    def simple_statement(self) -> Any:
        start = self.token
        if self.word in _BARE:
            return self.node(start, _BARE[self.advance().text])
        if self.word in _SIMPLE:
            return getattr(self, _SIMPLE[self.word])(self.advance())
        if self.word == "type" and self.peek().kind == NAME and self.peek(2).text in ("=", "["):
            if (alias := self.attempt(self.type_alias)) is not None:
                return alias
        value = self.yield_or_expressions()
        if self.word == ":":
            return self.annotated(start, value)
        if self.word[:-1] in OPERATORS and self.word[-1] == "=":
            if type(value) not in _SINGLE_TARGETS:
                self.fail(
                    f"'{noun_for(value)}' is an illegal expression for augmented assignment", value
                )
            operator = OPERATORS[self.advance().text[:-1]][1]
            return self.node(
                start, _ast.AugAssign, self.as_target(value), operator, self.yield_or_expressions()
            )
        targets: list[Any] = []
        while self.accept("="):
            if not targets and noun_for(value) in (
                "literal",
                "function call",
                "expression",
                "ellipsis",
            ):
                if type(value) is not _ast.BoolOp:
                    self.fail(
                        f"cannot assign to {noun_for(value)} here. Maybe "
                        "you meant '==' instead of '='?",
                        value,
                    )
            targets.append(self.as_target(value))
            value = self.yield_or_expressions()
        if targets:
            return self.node(start, _ast.Assign, targets, value, None)
        return self.node(start, _ast.Expr, value)

    def annotated(self, start: Token, target: Any) -> Any:
        self.advance()
        annotation = self.expression()
        if type(target) in (_ast.Tuple, _ast.List):
            self.fail(f"only single target (not {noun_for(target)}) can be annotated", target)
        if type(target) not in _SINGLE_TARGETS:
            self.fail("illegal target for annotation", target)
        value = self.yield_or_expressions() if self.accept("=") else None
        is_simple = int(type(target) is _ast.Name and start.kind == NAME)
        return self.node(
            start, _ast.AnnAssign, self.as_target(target), annotation, value, is_simple
        )

    def type_alias(self) -> Any:
        start = self.advance()
        name = self.node(self.token, _ast.Name, self.name(), STORE)
        parameters = self.type_parameters()
        self.expect("=")
        return self.node(start, _ast.TypeAlias, name, parameters, self.expression())

    def return_statement(self, start: Token) -> Any:
        return self.node(start, _ast.Return, self.expressions() if self.has_expression() else None)

    def raise_statement(self, start: Token) -> Any:
        error = self.expression() if self.has_expression() else None
        cause = self.expression() if error is not None and self.accept("from") else None
        return self.node(start, _ast.Raise, error, cause)

    def assert_statement(self, start: Token) -> Any:
        test = self.expression()
        return self.node(start, _ast.Assert, test, self.expression() if self.accept(",") else None)

    def del_statement(self, start: Token) -> Any:
        targets = [self.as_target(self.starred(), DELETE)]
        while self.accept(",") and self.has_expression():
            targets.append(self.as_target(self.starred(), DELETE))
        return self.node(start, _ast.Delete, targets)

    def several(self, item: Any, separator: str = ",", closer: str | None = None) -> list[Any]:
        items = [item()]
        while self.accept(separator) and self.word != closer:
            items.append(item())
        return items

    def declaration(self, start: Token) -> Any:
        return self.node(
            start, _ast.Global if start.text == "global" else _ast.Nonlocal, self.several(self.name)
        )

    def dotted_name(self) -> str:
        return ".".join(self.several(self.name, "."))

    def alias(self, name: Any) -> Any:
        return self.node(self.token, _ast.alias, name(), self.name() if self.accept("as") else None)

    def import_statement(self, start: Token) -> Any:
        return self.node(start, _ast.Import, self.several(lambda: self.alias(self.dotted_name)))

    def from_statement(self, start: Token) -> Any:
        level = 0
        while self.word in (".", "..."):
            level += len(self.advance().text)
        module = None if level and self.word == "import" else self.dotted_name()
        self.expect("import")
        if self.word == "*":
            names = [self.node(self.advance(), _ast.alias, "*", None)]
        elif self.accept("("):
            names = self.several(lambda: self.alias(self.name), closer=")")
            self.expect(")")
        else:
            names = self.several(lambda: self.alias(self.name), closer="")
            if self.tokens[self.at - 1].text == ",":
                self.fail("trailing comma not allowed without surrounding parentheses")
        return self.node(start, _ast.ImportFrom, module, names, level)

    # Compound statements.

    def condition(self) -> Any:
        test = self.named()
        if self.word == "=":
            self.fail("invalid syntax. Maybe you meant '==' or ':=' instead of '='?", test)
        return test

    def if_statement(self, start: Token) -> Any:
        self.advance()
        test, body = self.condition(), self.block(start)
        otherwise = [self.if_statement(self.token)] if self.word == "elif" else self.clause("else")
        return self.node(start, _ast.If, test, body, otherwise)

    def while_statement(self, start: Token) -> Any:
        self.advance()
        return self.node(
            start, _ast.While, self.condition(), self.block(start), self.clause("else")
        )

    def asynchronous(self, start: Token) -> Any:
        self.advance()
        if self.word not in ("def", "for", "with"):
            self.fail()
        return getattr(self, _COMPOUND[self.word])(start)

    def for_statement(self, start: Token) -> Any:
        keyword = self.advance()
        target = self.as_target(self.listed(self.target))
        self.expect("in")
        parts = self.expressions(), self.block(keyword), self.clause("else"), None
        return self.node(start, _ast.For if keyword is start else _ast.AsyncFor, target, *parts)

    def with_item(self) -> Any:
        manager = self.expression()
        return _ast.withitem(manager, self.as_target(self.target()) if self.accept("as") else None)

    def bracketed_items(self) -> list[Any]:
        self.expect("(")
        items = self.several(self.with_item, closer=")")
        self.expect(")")
        return items if self.word == ":" else self.fail()

    def with_statement(self, start: Token) -> Any:
        keyword = self.advance()
        items = (
            self.word == "(" and self.attempt(self.bracketed_items) or self.several(self.with_item)
        )
        return self.node(
            start,
            _ast.With if keyword is start else _ast.AsyncWith,
            items,
            self.block(keyword),
            None,
        )

    def try_statement(self, start: Token) -> Any:
        body, handlers, stars = self.block(self.advance()), [], set()
        while self.word == "except":
            keyword, is_star = self.advance(), self.accept("*")
            stars.add(is_star)
            if len(stars) > 1:
                self.fail("cannot have both 'except' and 'except*' on the same 'try'")
            if is_star and self.word == ":":
                self.fail("expected one or more exception types")
            kind = None if self.word == ":" else self.expression()
            if self.word == ",":
                self.fail("multiple exception types must be parenthesized", kind)
            name = self.name() if self.accept("as") else None
            block = self.block(keyword, "'except*' statement" if is_star else None)
            handlers.append(self.node(keyword, _ast.ExceptHandler, kind, name, block))
        otherwise, final = self.clause("else") if handlers else [], self.clause("finally")
        if not handlers and not final:
            self.fail("expected 'except' or 'finally' block")
        return self.node(
            start, _ast.TryStar if True in stars else _ast.Try, body, handlers, otherwise, final
        )

    def match_subject(self) -> Any:
        self.advance()
        subject = self.listed(self.item)
        self.expect(":")
        return subject if self.token.kind == NEWLINE else self.fail()

    def match_statement(self, start: Token, subject: Any) -> Any:
        self.advance()
        self.open_block(start)
        cases = []
        while self.token.kind != DEDENT:
            keyword = self.token
            self.expect("case")
            pattern, guard = self.case_pattern(), self.named() if self.accept("if") else None
            cases.append(_ast.match_case(pattern, guard, self.block(keyword)))
        self.advance()
        return self.node(start, _ast.Match, subject, cases)

    def decorated(self, start: Token) -> Any:
        decorators = []
        while self.accept("@"):
            decorators.append(self.named())
            if self.token.kind != NEWLINE:
                self.fail()
            self.advance()
        if self.word not in ("def", "class") and (self.word, self.peek().text) != ("async", "def"):
            self.fail()
        definition = self.statement()[0]
        definition.decorator_list = decorators
        return definition

    def type_parameter(self) -> Any:
        start = self.token
        kind = (
            _ast.TypeVarTuple
            if self.accept("*")
            else _ast.ParamSpec
            if self.accept("**")
            else _ast.TypeVar
        )
        name, bound = self.name(), self.expression() if self.accept(":") else None
        if bound is not None and kind is not _ast.TypeVar:
            noun = "constraints" if type(bound) is _ast.Tuple else "bound"
            self.fail(f"cannot use {noun} with {kind.__name__}", bound)
        return self.node(start, kind, name, bound)

    def type_parameters(self) -> list[Any]:
        if not self.accept("["):
            return []
        parameters = self.several(self.type_parameter, closer="]")
        self.expect("]")
        return parameters

    def function(self, start: Token) -> Any:
        keyword, name, variables = self.advance(), self.name(), self.type_parameters()
        if not self.accept("("):
            self.fail("expected '('")
        parameters = self.parameters(")")
        self.expect(")")
        result = self.expression() if self.accept("->") else None
        if self.word != ":":
            self.fail("expected ':'")
        body = self.block(keyword, "function definition")
        kind = _ast.FunctionDef if keyword is start else _ast.AsyncFunctionDef
        return self.node(start, kind, name, parameters, body, [], result, None, variables)

    def class_statement(self, start: Token) -> Any:
        self.advance()
        name, variables = self.name(), self.type_parameters()
        bases, keywords = self.arguments() if self.word == "(" else ([], [])
        body = self.block(start, "class definition")
        return self.node(start, _ast.ClassDef, name, bases, keywords, body, [], variables)
