"""Compiling a module for postc's interpreter."""

from __future__ import annotations

import ast
from types import CodeType
from typing import Any

ROOT = "/<postc>/"
# As in ../interpreter.h.
_HIDDEN, _BUILT_IN = 0x10000000, 0x20000000
# Nearly every program has these, as parts of the interpreter, so they too lose their docstrings.
_MACHINERY = ("_pyio.py", "importlib/_bootstrap")
_FUNCTION = 0x2
_FOR_CHECKERS = ("__future__", "collections.abc", "typing")
# The compiled library's packages, for a module that is shared with it.
_COMPILED = ("_builtins", "_intrinsics", "_runtime")
# The first bytes of a location table's entries, before their length is added.
_ONLY_LINE, _NOWHERE = 0x80 | 13 << 3, 0x80 | 15 << 3
_LONGEST_ENTRY = 8


class _Plain(ast.NodeTransformer):
    """postc's own modules run before `typing` can, so they lose their annotations."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if str(node.module).partition(".")[0] in _COMPILED:
            node.module = "_postc.dialect"
        return ast.copy_location(ast.Pass(), node) if node.module in _FOR_CHECKERS else node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns, node.type_params = None, []
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)


def parse(source: bytes, path: str, is_own: bool) -> ast.Module:
    # Only a deprecated finder, which nothing installs, reads Windows's registry.
    if path == "importlib/_bootstrap_external.py":
        source = source.replace(b"import winreg", b"pass")
    tree = ast.parse(source, path)
    return _Plain().visit(tree) if is_own else tree


def _signed(number: int) -> bytes:
    left, digits = abs(number) << 1 | (number < 0), []
    while left >= 64:
        digits.append(64 | left & 63)
        left >>= 6
    return bytes([*digits, left])


def _lines_alone(code: CodeType) -> bytes:
    """Columns would be a fifth of the size, and only serve to mark source text."""
    table, last = bytearray(), code.co_firstlineno
    for start, end, line in code.co_lines():
        for at in range(start // 2, end // 2, _LONGEST_ENTRY):
            length = min(end // 2 - at, _LONGEST_ENTRY)
            table.append((_NOWHERE if line is None else _ONLY_LINE) | length - 1)
            if line is not None:
                table += _signed(line - last)
                last = line
    return bytes(table)


def _adapted(code: CodeType, is_own: bool, is_hidden: bool) -> CodeType:
    constants: list[Any] = [
        _adapted(each, is_own, is_hidden) if isinstance(each, CodeType) else each
        for each in code.co_consts
    ]
    flags = code.co_flags | (_HIDDEN if is_hidden else 0)
    if is_own and flags & _FUNCTION and code.co_qualname == code.co_name != "<lambda>":
        flags |= _BUILT_IN
    return code.replace(co_consts=tuple(constants), co_flags=flags, co_linetable=_lines_alone(code))


def translate(tree: ast.Module, path: str, is_own: bool, optimize: int) -> CodeType:
    level = 2 if is_own or path.startswith(_MACHINERY) else optimize
    code = compile(tree, ROOT + path, "exec", dont_inherit=True, optimize=level)
    # CPython leaves importlib's frames out of tracebacks too.
    return _adapted(code, is_own, is_own or path == "importlib/_bootstrap.py")
