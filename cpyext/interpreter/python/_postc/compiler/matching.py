"""Generating code for `match`."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.assembler import Label
from _postc.compiler.values import COMPARISONS, ValueGenerator, constant_value


class _Attempt:
    """One try at a pattern. What it captures waits on the stack, under what is still to match."""

    def __init__(self, may_be_sure: bool) -> None:
        self.may_be_sure = may_be_sure
        self.captured: list[str] = []
        self.waiting = 0
        # By how many items a failure must pop.
        self.failures: dict[int, Label] = {}


class MatchGenerator(ValueGenerator):
    def visit_Match(self, node: Any) -> None:
        end = Label()
        self.visit(node.subject)
        for case in node.cases:
            attempt = _Attempt(case.guard is not None or case is node.cases[-1])
            self.line = case.pattern.lineno
            self.emit("COPY", 1)
            self.match(case.pattern, attempt)
            for name in attempt.captured:
                self.access("STORE", name)
            if case.guard is not None:
                self.jump_if(case.guard, False, attempt.failures.setdefault(0, Label()))
            self.emit("POP_TOP")
            self.visit_all(case.body)
            self.emit("JUMP", end)
            self.place_failures(attempt)
        self.emit("POP_TOP")
        self.place(end)

    def place_failures(self, attempt: _Attempt) -> None:
        for count in range(max(attempt.failures, default=0), -1, -1):
            self.place(attempt.failures.get(count) or Label())
            self.emit_all(*["POP_TOP"] * (count > 0))

    def fail_if(self, jump: str, attempt: _Attempt, above: int = 0) -> None:
        count = attempt.waiting + len(attempt.captured) + above
        self.emit(jump, attempt.failures.setdefault(count, Label()))

    def match(self, pattern: Any, attempt: _Attempt) -> None:
        """Takes the subject off the stack."""
        getattr(self, "match_" + type(pattern).__name__)(pattern, attempt)

    def match_parts(self, patterns: list[Any], attempt: _Attempt) -> None:
        """Their subjects are on the stack, the first on top."""
        may_be_sure, attempt.may_be_sure = attempt.may_be_sure, True
        attempt.waiting += len(patterns)
        for pattern in patterns:
            attempt.waiting -= 1
            self.match(pattern, attempt)
        attempt.may_be_sure = may_be_sure

    def sink(self, depth: int) -> None:
        """Moves the top of the stack under so many items."""
        for place in range(depth + 1, 1, -1):
            self.emit("SWAP", place)

    def capture(self, pattern: Any, name: str | None, attempt: _Attempt) -> None:
        if name is None:
            return self.emit("POP_TOP")
        if name in attempt.captured:
            self.fail(pattern, f"multiple assignments to name {name!r} in pattern")
        self.sink(attempt.waiting + len(attempt.captured))
        attempt.captured.append(name)

    def match_MatchValue(self, pattern: Any, attempt: _Attempt) -> None:
        if type(pattern.value) is _ast.JoinedStr:
            self.fail(pattern, "patterns may only match literals and attribute lookups")
        self.visit(pattern.value)
        self.emit(*COMPARISONS["Eq"])
        self.fail_if("POP_JUMP_IF_FALSE", attempt)

    def match_MatchSingleton(self, pattern: Any, attempt: _Attempt) -> None:
        self.constant(pattern.value)
        self.emit("IS_OP")
        self.fail_if("POP_JUMP_IF_FALSE", attempt)

    def match_MatchStar(self, pattern: Any, attempt: _Attempt) -> None:
        self.capture(pattern, pattern.name, attempt)

    def match_MatchAs(self, pattern: Any, attempt: _Attempt) -> None:
        if pattern.pattern is not None:
            self.emit("COPY", 1)
            attempt.waiting += 1
            self.match(pattern.pattern, attempt)
            attempt.waiting -= 1
        elif not attempt.may_be_sure:
            noun = "wildcard" if pattern.name is None else f"name capture {pattern.name!r}"
            self.fail(pattern, f"{noun} makes remaining patterns unreachable")
        self.capture(pattern, pattern.name, attempt)

    def require_size(self, size: int, comparison: str, attempt: _Attempt) -> None:
        self.emit("GET_LEN")
        self.constant(size)
        self.emit(*COMPARISONS[comparison])
        self.fail_if("POP_JUMP_IF_FALSE", attempt, 1)

    def match_MatchSequence(self, pattern: Any, attempt: _Attempt) -> None:
        parts = pattern.patterns
        stars = [at for at, part in enumerate(parts) if type(part) is _ast.MatchStar]
        if len(stars) > 1:
            self.fail(pattern, "multiple starred names in sequence pattern")
        self.emit("MATCH_SEQUENCE")
        self.fail_if("POP_JUMP_IF_FALSE", attempt, 1)
        if len(parts) > len(stars) or not stars:
            self.require_size(len(parts) - len(stars), "GtE" if stars else "Eq", attempt)
        needed = [(at, part) for at, part in enumerate(parts) if not _is_wildcard(part)]
        if needed and not (stars and _is_wildcard(parts[stars[0]])):
            self.unpack(pattern, len(parts), stars)
            return self.match_parts(parts, attempt)
        # The items that no pattern looks at are not fetched.
        attempt.waiting += 1
        for at, part in needed:
            self.emit("COPY", 1)
            if at > stars[0]:
                self.emit("GET_LEN")
                self.constant(at - len(parts))
                self.emit("BINARY_OP", 0)
            else:
                self.constant(at)
            self.emit("BINARY_SUBSCR")
            self.match_parts([part], attempt)
        attempt.waiting -= 1
        self.emit("POP_TOP")

    def match_MatchMapping(self, pattern: Any, attempt: _Attempt) -> None:
        seen, count = [], len(pattern.keys)
        for key in pattern.keys:
            if type(key) is _ast.JoinedStr:
                self.fail(
                    pattern, "mapping pattern keys may only match literals and attribute lookups"
                )
            if type(key) in (_ast.Constant, _ast.UnaryOp):
                if constant_value(key) in seen:
                    self.fail(
                        pattern, f"mapping pattern checks duplicate key ({constant_value(key)!r})"
                    )
                seen.append(constant_value(key))
        self.emit("MATCH_MAPPING")
        self.fail_if("POP_JUMP_IF_FALSE", attempt, 1)
        if count:
            self.require_size(count, "GtE", attempt)
        self.gather(pattern.keys, "TUPLE")
        self.emit_all("MATCH_KEYS", ("COPY", 1))
        self.fail_if("POP_JUMP_IF_NONE", attempt, 3)
        self.emit("UNPACK_SEQUENCE", count)
        attempt.waiting += 2
        self.match_parts(pattern.patterns, attempt)
        attempt.waiting -= 2
        if pattern.rest is None:
            return self.emit_all("POP_TOP", "POP_TOP")
        self.emit_all("BUILD_MAP", ("SWAP", 3), ("DICT_UPDATE", 2), ("UNPACK_SEQUENCE", count))
        for left in range(count, 0, -1):
            self.emit_all(("COPY", left + 1), ("SWAP", 2), "DELETE_SUBSCR")
        self.capture(pattern, pattern.rest, attempt)

    def match_MatchClass(self, pattern: Any, attempt: _Attempt) -> None:
        names, parts = pattern.kwd_attrs, pattern.patterns + pattern.kwd_patterns
        for at, name in enumerate(names):
            if name in names[:at]:
                self.fail(
                    pattern.kwd_patterns[at], f"attribute name repeated in class pattern: {name}"
                )
        self.visit(pattern.cls)
        self.constant(tuple(names))
        self.emit_all(("MATCH_CLASS", len(pattern.patterns)), ("COPY", 1))
        self.fail_if("POP_JUMP_IF_NONE", attempt, 1)
        self.emit("UNPACK_SEQUENCE", len(parts))
        self.match_parts(parts, attempt)

    def match_MatchOr(self, pattern: Any, attempt: _Attempt) -> None:
        end, names = Label(), None
        for option in pattern.patterns:
            own = _Attempt(attempt.may_be_sure and option is pattern.patterns[-1])
            self.emit("COPY", 1)
            self.match(option, own)
            names = own.captured if names is None else names
            if sorted(names) != sorted(own.captured):
                self.fail(pattern, "alternative patterns bind different names")
            # Each option leaves its captures in the first one's order.
            order = list(own.captured)
            for place in range(len(names) - 1, 0, -1):
                for other in (order.index(names[place]), place):
                    self.emit_all(*[("SWAP", other + 1)] * (other > 0))
                    order[0], order[other] = order[other], order[0]
            self.emit("JUMP", end)
            self.place_failures(own)
        self.fail_if("JUMP", attempt, 1)
        self.place(end)
        names = names or []
        attempt.waiting += 1 + len(names)
        for name in names:
            attempt.waiting -= 1
            self.capture(pattern, name, attempt)
        attempt.waiting -= 1
        self.emit("POP_TOP")


def _is_wildcard(pattern: Any) -> bool:
    is_bare = (
        type(pattern) is _ast.MatchStar or type(pattern) is _ast.MatchAs and not pattern.pattern
    )
    return is_bare and pattern.name is None
