"""What a module's syntax says that it may import, and when."""

from __future__ import annotations

import ast
import sys
from types import SimpleNamespace
from typing import Any

from store import COMPUTES_IMPORT, NAMED_ESCAPE

# The built-in functions that are written in Python here.
_BUILT_INS = {"compile": "_postc.compiler", "eval": "_postc.compiler", "exec": "_postc.compiler"}
_BUILT_INS["open"] = "io"
_IMPORTERS = ("__import__", "import_module", "_gcd_import", "find_spec")
# In place of the names that an import takes: any of the module's functions may be called.
_ANYTHING = ("**",)
_LONGEST_NAME = 80


def known_truth(test: ast.expr, platform: str) -> bool | None:
    """Of a condition that depends only on the target."""
    text = ast.unparse(test).replace("_sys.", "sys.").replace("_os.", "os.")
    if text.rpartition(".")[2] == "TYPE_CHECKING" and " " not in text:
        return False
    if text == "__name__ == '__main__'":
        return False
    names = {
        "sys": SimpleNamespace(platform=platform, version_info=sys.version_info),
        "os": SimpleNamespace(name="nt" if platform == "win32" else "posix"),
    }
    if not text.startswith(("sys.", "os.", "not sys.", "not os.")) or "__" in text:
        return None
    try:
        return bool(eval(text, {"__builtins__": {}}, names))
    except Exception:
        return None


def _called(node: ast.Call) -> str | None:
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def _names_compared(test: ast.expr | None, variable: str) -> tuple[list[str], bool]:
    """The texts that it compares the variable with, and whether it holds for one of those."""
    match test:
        case ast.Compare(ast.Name(name), [operator], [right]) if name == variable:
            is_several = isinstance(operator, ast.In | ast.NotIn)
            items = getattr(right, "elts", []) if is_several else [right]
            texts = [item.value for item in items if isinstance(item, ast.Constant)]
            if len(texts) == len(items) and (
                is_several or isinstance(operator, ast.Eq | ast.NotEq)
            ):
                return [str(text) for text in texts], isinstance(operator, ast.Eq | ast.In)
    return [], False


class Part:
    """Code that runs once all of `needs` are mentioned by code that runs."""

    def __init__(self, *needs: str) -> None:
        self.needs = needs
        # `module.name` for a module's variable, and `.name` for any other attribute.
        self.words: set[str] = set()
        self.texts: set[str] = set()
        # Each has a module, the names that are taken from it, and whether nothing guards it.
        self.imports: list[tuple[str, tuple[str, ...], bool]] = []

    def plain(self) -> tuple[Any, ...]:
        return self.needs, sorted(self.words), sorted(self.texts), self.imports


class Summary(ast.NodeVisitor):
    def __init__(self, tree: ast.Module, name: str, is_package: bool, platform: str) -> None:
        self._name, self._platform = name, platform
        self._package = name if is_package else name.rpartition(".")[0]
        self._getter = f"{name}.__getattr__"
        self._part = Part()
        self._parts = [self._part]
        self._class: str | None = None
        self._is_sure = True
        self._bound: set[str] = set()
        self._listed: list[str] | None = None
        self._stars: list[str] = []
        self._aliases = dict(self._aliases_in(tree))
        self.visit(tree)

    def plain(self) -> tuple[Any, ...]:
        """The parts, the modules that it takes `*` from, and the names that `*` takes of it."""
        public = sorted(name for name in self._bound if not name.startswith("_"))
        return [part.plain() for part in self._parts], self._stars, self._listed or public

    def _source(self, node: ast.ImportFrom) -> str:
        start = self._package.rsplit(".", node.level - 1)[:1] if node.level else []
        return ".".join(filter(None, [*start, node.module]))

    def _aliases_in(self, tree: ast.Module) -> Any:
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for each in node.names:
                    top = each.name.partition(".")[0]
                    yield (each.asname, each.name) if each.asname else (top, top)
            elif isinstance(node, ast.ImportFrom):
                for each in node.names:
                    yield each.asname or each.name, f"{self._source(node)}.{each.name}"

    def _bind(self, name: str) -> None:
        if self._part is self._parts[0] and self._class is None:
            self._bound.add(name)

    def _guarded(self, nodes: list[Any]) -> None:
        was_sure, self._is_sure = self._is_sure, False
        for node in nodes:
            self.visit(node)
        self._is_sure = was_sure

    def _apart(self, nodes: list[Any], *needs: str) -> None:
        outer, self._part = self._part, Part(*needs)
        self._parts.append(self._part)
        self._guarded(nodes)
        self._part = outer

    def visit_Import(self, node: ast.Import) -> None:
        for each in node.names:
            self._bind(each.asname or each.name.partition(".")[0])
            self._part.imports.append((each.name, (), self._is_sure))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        source, names = self._source(node), tuple(each.name for each in node.names)
        parts = [self._part]
        if self._part.needs == (self._getter,):
            parts = [Part(f"{self._name}.{name}") for name in names]
            self._parts += parts
        for part in parts:
            part.imports.append((source, names, self._is_sure))
        for each in node.names:
            self._bind(each.asname or each.name)
        self._stars += [source] * (names == ("*",))

    def visit_If(self, node: ast.If) -> None:
        truth = known_truth(node.test, self._platform)
        self.visit(node.test)
        if truth is None:
            self._guarded(node.body + node.orelse)
        else:
            for statement in node.body if truth else node.orelse:
                self.visit(statement)

    def _visit_guarded(self, node: ast.AST) -> None:
        self._guarded(list(ast.iter_child_nodes(node)))

    visit_Try = visit_TryStar = visit_With = visit_For = visit_While = _visit_guarded
    visit_Match = _visit_guarded

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._bind(node.name)
        outer, self._class = self._class, self._class or node.name
        self.generic_visit(node)
        self._class = outer

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self._bind(node.name)
        for each in [*node.decorator_list, *node.type_params, node.args, node.returns]:
            if each is not None:
                self.visit(each)
        if self._part is not self._parts[0]:
            self._guarded(node.body)
        elif self._class is None and node.name == "__getattr__" and node.args.args:
            self._apart(self._split_by_name(node.body, node.args.args[0].arg), self._getter)
        elif self._class is None or node.name.startswith("__"):
            self._apart(node.body, f"{self._name}.{self._class or node.name}")
        else:
            self._apart(node.body, f"{self._name}.{self._class}", "." + node.name)

    def _split_by_name(self, body: list[ast.stmt], parameter: str) -> list[ast.stmt]:
        """Sets apart what a module's `__getattr__` does only for some names. Returns the rest."""
        rest: list[ast.stmt] = []
        for at, node in enumerate(body):
            names, is_equal = _names_compared(getattr(node, "test", None), parameter)
            if not names or not isinstance(node, ast.If):
                rest.append(node)
            elif is_equal:
                self._apart_for(names, node.body)
                rest += self._split_by_name(node.orelse, parameter)
            elif isinstance(node.body[-1], ast.Raise):
                self._apart_for(names, node.orelse + body[at + 1 :])
                return rest + node.body
            else:
                rest.append(node)
        return rest

    def _apart_for(self, names: list[str], nodes: list[ast.stmt]) -> None:
        for name in names:
            for owner in ("", self._name):
                self._apart(nodes, self._getter, f"{owner}.{name}")

    visit_AsyncFunctionDef = visit_FunctionDef

    def _visit_typing(self, node: ast.AST) -> None:
        self._part.imports.append(("typing", (), False))
        self.generic_visit(node)

    visit_TypeVar = visit_ParamSpec = visit_TypeVarTuple = visit_TypeAlias = _visit_typing

    def visit_Assign(self, node: ast.Assign) -> None:
        if not isinstance(node.targets[0], ast.Name) or node.targets[0].id != "__all__":
            self.generic_visit(node)
        elif isinstance(node.value, ast.List | ast.Tuple):
            items = [getattr(item, "value", None) for item in node.value.elts]
            self._listed = [item for item in items if isinstance(item, str)]

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._bind(node.id)
        self._part.words |= {f"{self._name}.{node.id}", self._aliases.get(node.id, "")}
        if self._class is not None and self._part is self._parts[0]:
            self._part.words.add("." + node.id)
        if node.id in _BUILT_INS and node.id not in self._aliases:
            self._part.words.add("builtins." + node.id)

    def _path(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            owner = self._path(node.value)
            return owner and f"{owner}.{node.attr}"
        if isinstance(node, ast.Call):
            return self._imported_by(node)
        return self._aliases.get(node.id) if isinstance(node, ast.Name) else None

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self._part.words |= {"." + node.attr, self._path(node) or ""}
        self.generic_visit(node)

    def _imported_by(self, node: ast.Call) -> str | None:
        name = getattr(node.args[0], "value", None) if node.args else None
        if _called(node) not in _IMPORTERS or not isinstance(name, str):
            return None
        return self._package + name if name.startswith(".") else name

    def visit_Call(self, node: ast.Call) -> None:
        texts = [str(arg.value) for arg in node.args if isinstance(arg, ast.Constant)]
        if name := self._imported_by(node):
            self._part.imports.append((name, (), False))
        elif _called(node) in _IMPORTERS:
            self._part.words.add(COMPUTES_IMPORT)
        elif texts and getattr(node.func, "id", None) == "getattr":
            self._part.words |= {f".{texts[0]}", f"{self._path(node.args[0])}.{texts[0]}"}
        self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        text = node.value
        if isinstance(text, str) and NAMED_ESCAPE in text:
            self._part.words.add(NAMED_ESCAPE)
        if isinstance(text, str) and len(text) < _LONGEST_NAME and text.isascii():
            # A class's table may name its methods, as `TarFile`'s does.
            if self._class is not None and self._part is self._parts[0]:
                self._part.words.add("." + text)
            text = text.removesuffix("%s").removesuffix("{}")
            if text.replace("-", "_").replace(".", "_").replace(":", "_").isidentifier():
                self._part.texts.add(text)

    def visit_Module(self, node: ast.Module) -> None:
        self.generic_visit(node)
        for part in self._parts:
            for name, module in _BUILT_INS.items():
                is_own = name in self._bound and "builtins" not in self._aliases
                if "builtins." + name in part.words and not is_own:
                    part.imports.append((module, _ANYTHING, False))
