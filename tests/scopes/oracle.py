"""Prints, as JSON, the scopes that CPython finds in `cases.py` and in modules of its own library.

Set POSTC_SCOPE_FILES to a pattern, such as `**/*.py`, to try more of that library.
"""

import ast
import inspect
import json
import os
import symtable
import sysconfig
from pathlib import Path


class WithoutTypes(ast.NodeTransformer):
    """postc evaluates no annotation."""

    def generic_visit(self, node):
        for field in ("annotation", "returns"):
            if getattr(node, field, None):
                setattr(node, field, ast.Constant(0))
        if hasattr(node, "type_params"):
            node.type_params = []
        return super().generic_visit(node)

    def visit_TypeAlias(self, node):
        return ast.copy_location(ast.Assign([node.name], ast.Constant(0)), node)


class WithGenerators(ast.NodeTransformer):
    """A comprehension has a generator expression's scope, but `symtable` hides it."""

    def visit_ListComp(self, node):
        return self.generic_visit(ast.GeneratorExp(node.elt, node.generators))

    visit_SetComp = visit_ListComp

    def visit_DictComp(self, node):
        return self.visit_ListComp(ast.ListComp(ast.Tuple([node.key, node.value]), node.generators))


def words(names):
    return " ".join(sorted(set(names) - {".0"}))


def captured(names):
    return words(set(names) - {"__class__"})


def tables(table):
    yield table
    for child in table.get_children():
        yield from tables(child)


def is_bound(symbol):
    return symbol.is_assigned() or symbol.is_imported()


def free_names(table):
    names = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_free()}
    if table.get_type() == "class":
        # A class may bind a name, and still pass on the outer variable to its methods.
        names = names.union(*map(free_names, table.get_children()))
    return names


def describe(table):
    symbols = table.get_symbols()
    if table.get_type() == "module":
        own = words(
            symbol.get_name()
            for inner in tables(table)
            for symbol in inner.get_symbols()
            if is_bound(symbol) and (inner is table or symbol.is_declared_global())
        )
    else:
        bound = [it for it in symbols if is_bound(it) or it.is_parameter()]
        local = words(
            it.get_name() for it in bound if not it.is_free() and not it.is_declared_global()
        )
        # `:=` in a comprehension declares its name by itself.
        declared = [it.get_name() for it in symbols if it.is_declared_global()]
        own = f"{local}; global {words([] if '.0' in table.get_identifiers() else declared)}"
    inner = " ".join(sorted(map(describe, table.get_children())))
    return f"({own}; free {captured(free_names(table))}; {inner})"


def frames(code):
    if code.co_flags & inspect.CO_OPTIMIZED:
        yields = code.co_flags & (inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR)
        yield f"{'yields' if yields else 'returns'}; cell {captured(code.co_cellvars)}; free {captured(code.co_freevars)}"
    for constant in filter(inspect.iscode, code.co_consts):
        yield from frames(constant)


def analyse(path):
    tree = ast.fix_missing_locations(WithoutTypes().visit(ast.parse(path.read_bytes())))
    compiled = list(frames(compile(tree, path, "exec")))
    table = symtable.symtable(ast.unparse(WithGenerators().visit(tree)), path, "exec")
    return str(path), describe(table), compiled


library = Path(sysconfig.get_path("stdlib"))
paths = [
    Path(__file__).with_name("cases.py"),
    *sorted(library.glob(os.environ.get("POSTC_SCOPE_FILES", "[a-f]*.py"))),
]
print(json.dumps([analyse(path) for path in paths]))
