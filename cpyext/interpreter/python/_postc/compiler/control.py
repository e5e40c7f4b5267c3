"""Generating code for loops, `try` and `with`, and the jumps that leave them."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.assembler import Label
from _postc.compiler.emitter import REGROUP
from _postc.compiler.matching import MatchGenerator
from _postc.compiler.scopes import FUNCTION


class ControlGenerator(MatchGenerator):
    def within(self, block: tuple[Any, ...], body: list[Any]) -> None:
        self.unit.blocks.append(block)
        self.visit_all(body)
        self.unit.blocks.pop()

    def visit_If(self, node: Any) -> None:
        otherwise, end = Label(), Label()
        self.jump_if(node.test, False, otherwise)
        self.visit_all(node.body)
        if node.orelse:
            self.emit("JUMP", end)
        self.place(otherwise)
        self.visit_all(node.orelse)
        self.place(end)

    def visit_While(self, node: Any) -> None:
        start, otherwise, end = self.place(Label()), Label(), Label()
        self.jump_if(node.test, False, otherwise)
        self.within(("while", start, end), node.body)
        self.emit("JUMP", start)
        self.place(otherwise)
        self.visit_all(node.orelse)
        self.place(end)

    def visit_For(self, node: Any) -> None:
        is_async, otherwise, end = type(node) is _ast.AsyncFor, Label(), Label()
        if is_async:
            self.require_async(node, "'async for'")
        self.iterate(node.iter, is_async)
        start = self.begin_loop(is_async, otherwise)
        self.visit(node.target)
        self.within(("for", start, end), node.body)
        self.end_loop(is_async, start, otherwise)
        self.visit_all(node.orelse)
        self.place(end)

    visit_AsyncFor = visit_For

    # Leaving early.

    def undo(self, node: Any, block: tuple[Any, ...], has_value: bool) -> None:
        """With `has_value`, what is to be returned stays on top of the stack."""
        kind, under = block[0], [("SWAP", 2)] * has_value
        if kind == "except*":
            self.fail(node, "'break', 'continue' and 'return' cannot appear in an except* block")
        if kind in ("for", "value"):
            self.emit_all(*under, "POP_TOP")
        elif kind in ("try", "finally"):
            self.emit("POP_BLOCK")
            if kind == "finally":
                self.within(("value" if has_value else "nothing",), block[1])
        elif kind == "with":
            self.emit_all("POP_BLOCK", *under)
            self.leave_manager(block[1])
        elif kind == "failing":
            self.emit_all(*under, "POP_TOP", *under, "POP_BLOCK", "POP_EXCEPT")
        elif kind == "except":
            self.emit_all(*["POP_BLOCK"] * bool(block[1]), *under, "POP_BLOCK", "POP_EXCEPT")
            self.forget(block[1])

    def leave_blocks(self, node: Any, has_value: bool, stops_at_loop: bool) -> Any:
        """Gives the loop, if it stops at one. A block is not open while it is being undone."""
        unit, blocks = self.unit, self.unit.blocks
        try:
            for at in range(len(blocks) - 1, -1, -1):
                if stops_at_loop and blocks[at][0] in ("for", "while"):
                    return blocks[at]
                unit.blocks = blocks[:at]
                self.undo(node, blocks[at], has_value)
            return None
        finally:
            unit.blocks = blocks

    def visit_Return(self, node: Any) -> None:
        scope = self.unit.scope
        if scope.kind != FUNCTION:
            self.fail(node, "'return' outside function")
        if node.value is not None and scope.is_coroutine and scope.is_generator:
            self.fail(node, "'return' with value in async generator")
        self.visit_or_none(node.value)
        self.leave_blocks(node, True, False)
        self.emit("RETURN_VALUE")

    def visit_Break(self, node: Any) -> None:
        loop = self.leave_blocks(node, False, True) or self.fail(node, "'break' outside loop")
        self.undo(node, loop, False)
        self.emit("JUMP", loop[2])

    def visit_Continue(self, node: Any) -> None:
        loop = self.leave_blocks(node, False, True) or self.fail(
            node, "'continue' not properly in loop"
        )
        self.emit("JUMP", loop[1])

    # Exceptions. While one is handled, the one that was before is on the stack.

    def begin_handling(self, label: Label) -> Label:
        """Gives the label for `end_handling`."""
        self.place(label)
        self.guard(failed := Label(), True)
        self.emit("PUSH_EXC_INFO")
        return failed

    def end_handling(self, failed: Label) -> None:
        self.place(failed)
        self.emit_all(("COPY", 3), "POP_EXCEPT", ("RERAISE", 1))

    def forget(self, name: str | None) -> None:
        if name:
            self.constant(None)
            self.access("STORE", name)
            self.access("DELETE", name)

    def visit_Try(self, node: Any) -> None:
        handle = self.try_except if type(node) is _ast.Try else self.try_except_star
        if not node.finalbody:
            return handle(node)
        failing, end = Label(), Label()
        self.guard(failing)
        self.unit.blocks.append(("finally", node.finalbody))
        handle(node) if node.handlers else self.visit_all(node.body)
        self.unit.blocks.pop()
        self.emit("POP_BLOCK")
        self.visit_all(node.finalbody)
        self.emit("JUMP", end)
        failed = self.begin_handling(failing)
        self.within(("failing",), node.finalbody)
        self.emit("RERAISE")
        self.end_handling(failed)
        self.place(end)

    visit_TryStar = visit_Try

    def try_body(self, node: Any, after: Label) -> Label:
        self.guard(caught := Label())
        self.within(("try",), node.body)
        self.emit_all("POP_BLOCK", ("JUMP", after))
        return self.begin_handling(caught)

    def try_except(self, node: Any) -> None:
        otherwise, end = Label(), Label()
        failed = self.try_body(node, otherwise)
        for handler in node.handlers:
            self.line, following, raised = handler.lineno, Label(), Label()
            if handler.type is not None:
                self.visit(handler.type)
                self.emit_all("CHECK_EXC_MATCH", ("POP_JUMP_IF_FALSE", following))
            elif handler is not node.handlers[-1]:
                self.fail(handler, "default 'except:' must be last")
            if handler.name:
                self.access("STORE", handler.name)
                self.guard(raised, True)
            else:
                self.emit("POP_TOP")
            self.within(("except", handler.name), handler.body)
            self.undo(node, ("except", handler.name), False)
            self.emit("JUMP", end)
            self.place(raised)
            self.forget(handler.name)
            self.emit("RERAISE", 1)
            self.place(following)
        self.emit("RERAISE")
        self.end_handling(failed)
        self.place(otherwise)
        self.visit_all(node.orelse)
        self.place(end)

    def try_except_star(self, node: Any) -> None:
        otherwise, end, again = Label(), Label(), Label()
        failed = self.try_body(node, otherwise)
        # Above the whole exception are a list of what the clauses raise, and what none has taken.
        self.emit_all("BUILD_LIST", ("COPY", 2))
        for handler in node.handlers:
            self.line, unmatched, raised, following = handler.lineno, Label(), Label(), Label()
            self.visit(handler.type)
            self.emit_all("CHECK_EG_MATCH", ("COPY", 1), ("POP_JUMP_IF_NONE", unmatched))
            self.access("STORE", handler.name) if handler.name else self.emit("POP_TOP")
            self.guard(raised, True)
            self.within(("except*",), handler.body)
            self.emit("POP_BLOCK")
            self.forget(handler.name)
            self.emit("JUMP", following)
            self.place(raised)
            self.forget(handler.name)
            self.emit("LIST_APPEND", 3)
            self.place(unmatched)
            self.emit("POP_TOP")
            self.place(following)
        self.emit_all(
            ("LIST_APPEND", 1),
            ("CALL_INTRINSIC_2", REGROUP),
            ("COPY", 1),
            ("POP_JUMP_IF_NOT_NONE", again),
        )
        self.emit_all("POP_TOP", "POP_BLOCK", "POP_EXCEPT", ("JUMP", end))
        self.place(again)
        self.emit_all("POP_BLOCK", ("SWAP", 2), "POP_EXCEPT", "RERAISE")
        self.end_handling(failed)
        self.place(otherwise)
        self.visit_all(node.orelse)
        self.place(end)

    def leave_manager(self, is_async: bool) -> None:
        """The first None stands where a method's object would."""
        for _ in range(3):
            self.constant(None)
        self.emit("CALL", 2)
        if is_async:
            self.await_top(2)
        self.emit("POP_TOP")

    def visit_With(self, node: Any, place: int = 0) -> None:
        if place == len(node.items):
            return self.visit_all(node.body)
        item, is_async = node.items[place], type(node) is _ast.AsyncWith
        failing, suppressed, end = Label(), Label(), Label()
        if is_async:
            self.require_async(node, "'async with'")
        self.visit(item.context_expr)
        self.emit("BEFORE_ASYNC_WITH" if is_async else "BEFORE_WITH")
        if is_async:
            self.await_top(1)
        self.guard(failing, True, 1)
        self.unit.blocks.append(("with", is_async))
        self.visit(item.optional_vars) if item.optional_vars else self.emit("POP_TOP")
        self.visit_With(node, place + 1)
        self.undo(node, self.unit.blocks.pop(), False)
        self.emit("JUMP", end)
        failed = self.begin_handling(failing)
        self.emit("WITH_EXCEPT_START")
        if is_async:
            self.await_top(2)
        self.emit_all(("POP_JUMP_IF_TRUE", suppressed), ("RERAISE", 2))
        self.place(suppressed)
        self.emit_all("POP_TOP", "POP_BLOCK", "POP_EXCEPT", "POP_TOP", "POP_TOP", ("JUMP", end))
        self.end_handling(failed)
        self.place(end)

    visit_AsyncWith = visit_With
