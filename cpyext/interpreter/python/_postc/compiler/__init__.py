"""`compile`: from text to CPython 3.12's syntax tree, and from that to bytecode.

tokens -> statements, expressions -> scopes -> generator (and its mixins) -> assembler
"""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.generator import generate
from _postc.compiler.statements import Parser
from _postc.compiler.tokens import Source, decoded

_FUTURE_FLAGS = 0x1FE0000
_ROOTS = {"exec": _ast.Module, "eval": _ast.Expression, "single": _ast.Interactive}
# Besides those of `_ast`, `codeop` gives these two.
_NO_DEDENT, _MAY_BE_INCOMPLETE = 0x200, 0x4000


def compile_source(given: Any, filename: str, mode: str, flags: int, optimize: int) -> Any:
    if flags & ~(_FUTURE_FLAGS | 0x7610):
        raise ValueError("compile(): unrecognised flags")
    if not -1 <= optimize <= 2:
        raise ValueError("compile(): invalid optimize value")
    if mode not in _ROOTS:
        raise ValueError("compile() mode must be 'exec', 'eval' or 'single'")
    if flags & _ast.PyCF_TYPE_COMMENTS:
        raise NotImplementedError("postc's compile() does not read type comments")
    if isinstance(given, _ast.AST):
        source, tree = Source("", filename), given
    else:
        source = Source(decoded(given, filename), filename)
        tree = _parse(source, mode, flags)
    if flags & _ast.PyCF_ONLY_AST:
        return tree
    if not isinstance(tree, _ROOTS[mode]):
        raise TypeError(f"expected {_ROOTS[mode].__name__} node, got {type(tree).__name__}")
    return generate(tree, source, flags, max(optimize, 0))


def _parse(source: Source, mode: str, flags: int) -> Any:
    parser = Parser(source)
    try:
        return parser.whole(mode, needs_blank_line=bool(flags & _NO_DEDENT))
    except SyntaxError:
        if flags & _MAY_BE_INCOMPLETE and parser.is_at_end():
            raise source.error("incomplete input", *parser.place()) from None
        raise


def compile_to_run(given: Any, mode: str, flags: int) -> Any:
    """For `exec` and `eval`."""
    text = decoded(given, "<string>")
    return compile_source(
        text.lstrip(" \t") if mode == "eval" else text, "<string>", mode, flags, 0
    )
