"""Which variable each name means."""

from __future__ import annotations

import _ast
from typing import Any, NoReturn

from _postc.compiler.tokens import Source

# An annotation scope holds type parameters, or what is evaluated later. An inline one is a
# comprehension that has no code of its own.
MODULE, CLASS, FUNCTION, ANNOTATION, INLINE = range(5)
# How a name is reached.
BY_NAME, GLOBAL, VARIABLE = range(3)
# The variable in which a generic class's parameters wait for its body.
TYPE_PARAMETERS = ".type_params"
NOUNS = {
    _ast.ListComp: "list comprehension",
    _ast.SetComp: "set comprehension",
    _ast.DictComp: "dict comprehension",
    _ast.GeneratorExp: "generator expression",
}


def mangled(name: str, owner: str | None) -> str:
    if not owner or not name.startswith("__") or name.endswith("__") or "." in name:
        return name
    return f"_{owner.lstrip('_')}{name}" if owner.strip("_") else name


def parameters_of(args: Any) -> list[Any]:
    """In the order of their slots."""
    every = [*args.posonlyargs, *args.args, *args.kwonlyargs, args.vararg, args.kwarg]
    return [each for each in every if each is not None]


class Scope:
    def __init__(self, kind: int, parent: Scope | None, node: Any, number: int) -> None:
        self.kind, self.parent, self.node, self.number = kind, parent, node, number
        self.host: Scope = parent.host if kind == INLINE and parent else self
        # The class that private names are mangled with, and the one whose names this scope sees.
        self.owner: str | None = parent.owner if parent else None
        self.seen_class: Scope | None = None
        if kind == ANNOTATION and parent:
            self.seen_class = parent if parent.kind == CLASS else parent.seen_class
        self.parameters: list[str] = []
        self.bound: dict[str, None] = {}
        self.used: dict[str, None] = {}
        self.deleted: set[str] = set()
        # What `:=` assigns in a comprehension.
        self.passed_out: set[str] = set()
        self.annotated: set[str] = set()
        # Each with the statement that declares it.
        self.globals: dict[str, Any] = {}
        self.nonlocals: dict[str, Any] = {}
        self.cells: dict[str, None] = {}
        self.free: dict[str, None] = {}
        self.is_generator = self.is_coroutine = False

    def slot_name(self, name: str) -> str:
        return f".{name}.{self.number}" if self.kind == INLINE else name

    def binder_outside(self, name: str) -> Scope | None:
        scope = self.parent
        while scope is not None and scope.kind != MODULE:
            if scope.kind == CLASS:
                if name in ("__class__", "__classdict__"):
                    return scope
            elif name in scope.globals:
                return None
            elif name in scope.bound and name not in scope.nonlocals:
                return scope
            scope = scope.parent
        return None

    def locate(self, name: str) -> tuple[int, str]:
        scope: Any = self
        while scope.kind == INLINE and name not in scope.bound:
            scope = scope.parent
        if (
            name in scope.globals
            or scope.seen_class
            and name in scope.seen_class.globals
            and name not in scope.bound
        ):
            return GLOBAL, name
        if name not in scope.bound or name in scope.nonlocals:
            is_in_class = scope.seen_class is not None and name in scope.seen_class.bound
            binder = None if is_in_class else scope.binder_outside(name)
            if binder is None:
                return GLOBAL if scope.kind in (FUNCTION, ANNOTATION) else BY_NAME, name
            scope = binder
        elif scope.kind in (MODULE, CLASS):
            return BY_NAME, name
        slot, user = scope.slot_name(name), self.host
        while user is not scope.host and user.parent is not None:
            user.free[slot] = scope.host.cells[slot] = None
            user = user.parent.host
        return VARIABLE, slot


class Analysis:
    def __init__(self, tree: Any, source: Source, defers_annotations: bool) -> None:
        self.source, self.defers_annotations = source, defers_annotations
        # By the node, and by what part of it the scope is.
        self.scopes: dict[tuple[int, str], Scope] = {}
        self.scope = self.scopes[id(tree), ""] = Scope(MODULE, None, tree, 0)
        self.module = self.scope
        self.iterable_depth = 0
        self.visit(tree.body)
        for scope in self.scopes.values():
            for name, statement in scope.nonlocals.items():
                binder = scope.binder_outside(name)
                if binder is None:
                    self.fail(statement, f"no binding for nonlocal '{name}' found")
                if binder.kind == ANNOTATION:
                    self.fail(
                        statement, f"nonlocal binding not allowed for type parameter '{name}'"
                    )
            for name in (*scope.used, *scope.bound, *scope.nonlocals):
                scope.locate(name)

    def fail(self, node: Any, message: str) -> NoReturn:
        raise self.source.error_at(node, message)

    def enter(self, kind: int, node: Any, part: str = "") -> Scope:
        self.scope = self.scopes[id(node), part] = Scope(kind, self.scope, node, len(self.scopes))
        if self.scope.seen_class is not None:
            self.use("__classdict__")
        return self.scope

    def leave(self) -> None:
        self.scope = self.scope.parent or self.scope

    def use(self, name: str) -> None:
        self.scope.used[mangled(name, self.scope.owner)] = None

    def bind(self, name: str | None, node: Any) -> None:
        if name == "__debug__":
            self.fail(node, "cannot assign to __debug__")
        if name is not None:
            self.scope.bound[mangled(name, self.scope.owner)] = None

    def visit(self, node: Any) -> None:
        if isinstance(node, list):
            for item in node:
                self.visit(item)
        elif isinstance(node, _ast.AST):
            getattr(self, "visit_" + type(node).__name__, self.visit_fields)(node)

    def visit_fields(self, node: Any) -> None:
        for name in node._fields:
            if not hasattr(node, name):
                raise TypeError(f'required field "{name}" missing from {type(node).__name__}')
            self.visit(getattr(node, name))

    def visit_Constant(self, node: Any) -> None:
        pass

    def visit_Name(self, node: Any) -> None:
        if type(node.ctx) is _ast.Load:
            self.use(node.id)
            if node.id == "super" and self.scope.host.kind == FUNCTION:
                self.use("__class__")
        elif type(node.ctx) is _ast.Del and node.id == "__debug__":
            self.fail(node, "cannot delete __debug__")
        else:
            self.bind(node.id, node)
            if type(node.ctx) is _ast.Del:
                self.scope.deleted.add(mangled(node.id, self.scope.owner))

    def visit_alias(self, node: Any) -> None:
        if node.name != "*":
            self.bind(node.asname or node.name.partition(".")[0], node)
        elif self.scope.kind != MODULE:
            self.fail(node, "import * only allowed at module level")

    def visit_binder(self, node: Any) -> None:
        name = node.rest if type(node) is _ast.MatchMapping else node.name
        self.bind(name, node)
        if type(node) is _ast.ExceptHandler and name:
            self.scope.deleted.add(mangled(name, self.scope.owner))
        self.visit_fields(node)

    visit_ExceptHandler = visit_MatchAs = visit_MatchStar = visit_MatchMapping = visit_binder

    def visit_Global(self, node: Any) -> None:
        scope, is_global = self.scope, type(node) is _ast.Global
        word = "global" if is_global else "nonlocal"
        if scope.kind == MODULE and not is_global:
            self.fail(node, "nonlocal declaration not allowed at module level")
        for written in node.names:
            name = mangled(written, scope.owner)
            problems = (
                (scope.parameters, f"name '{written}' is parameter and {word}"),
                (scope.used, f"name '{written}' is used prior to {word} declaration"),
                (scope.annotated, f"annotated name '{written}' can't be {word}"),
                (scope.bound, f"name '{written}' is assigned to before {word} declaration"),
                (
                    scope.nonlocals if is_global else scope.globals,
                    f"name '{written}' is nonlocal and global",
                ),
            )
            for names, message in problems:
                if name in names:
                    self.fail(node, message)
            (scope.globals if is_global else scope.nonlocals)[name] = node
            if is_global:
                self.module.globals.setdefault(name, node)

    visit_Nonlocal = visit_Global

    def annotation(self, node: Any) -> None:
        if not self.defers_annotations:
            self.visit(node)

    def visit_AnnAssign(self, node: Any) -> None:
        scope, target = self.scope, node.target
        if type(target) is _ast.Name and node.simple:
            name = mangled(target.id, scope.owner)
            if scope.kind != MODULE and (name in scope.globals or name in scope.nonlocals):
                self.fail(
                    node,
                    f"annotated name '{target.id}' can't be "
                    + ("global" if name in scope.globals else "nonlocal"),
                )
            scope.annotated.add(name)
        if type(target) is not _ast.Name or node.simple or node.value is not None:
            self.visit(target)
        self.annotation(node.annotation)
        self.visit(node.value)

    def refuse_in_annotation(self, node: Any, noun: str) -> None:
        scope = self.scope.host
        if scope.kind == ANNOTATION:
            is_bound = type(scope.node) is _ast.TypeVar
            is_alias = self.scopes.get((id(scope.node), "")) is scope and not is_bound
            place = (
                "a TypeVar bound"
                if is_bound
                else "a type alias"
                if is_alias
                else "the definition of a generic"
            )
            self.fail(node, f"{noun} expression cannot be used within {place}")

    def visit_Yield(self, node: Any) -> None:
        self.refuse_in_annotation(node, "yield")
        if type(self.scope.node) in NOUNS:
            self.fail(node, f"'yield' inside {NOUNS[type(self.scope.node)]}")
        self.scope.is_generator = True
        self.visit(node.value)

    visit_YieldFrom = visit_Yield

    def note_waiting(self) -> None:
        """A comprehension that waits makes those around it wait too."""
        scope: Any = self.scope
        while scope.kind == INLINE:
            scope = scope.parent
        if type(scope.node) in NOUNS or scope.kind == MODULE:
            scope.is_coroutine = True

    def visit_Await(self, node: Any) -> None:
        self.refuse_in_annotation(node, "await")
        self.note_waiting()
        self.visit(node.value)

    def visit_AsyncFor(self, node: Any) -> None:
        self.note_waiting()
        self.visit_fields(node)

    visit_AsyncWith = visit_AsyncFor

    def visit_NamedExpr(self, node: Any) -> None:
        self.refuse_in_annotation(node, "named")
        if self.iterable_depth:
            self.fail(
                node, "assignment expression cannot be used in a comprehension iterable expression"
            )
        self.visit(node.value)
        inner: Any = self.scope
        scope, name = inner, mangled(node.target.id, inner.owner)
        while type(scope.node) in NOUNS:
            if name in scope.bound:
                self.fail(
                    node.target,
                    "assignment expression cannot rebind comprehension "
                    f"iteration variable '{name}'",
                )
            scope = scope.parent
        if scope is not inner and scope.kind == CLASS:
            self.fail(
                node.target,
                "assignment expression within a comprehension cannot be used in a class body",
            )
        inner.passed_out.add(name)
        self.use(node.target.id)
        self.scope = scope
        self.bind(node.target.id, node)
        self.scope = inner

    def visit_comprehension_of(self, node: Any) -> None:
        is_lazy = type(node) is _ast.GeneratorExp
        for place, loop in enumerate(node.generators):
            self.iterable_depth += 1
            self.visit(loop.iter)
            self.iterable_depth -= 1
            if place == 0:
                has_code = is_lazy or self.scope.host.kind in (CLASS, ANNOTATION)
                scope = self.enter(FUNCTION if has_code else INLINE, node)
                scope.is_generator = is_lazy
                scope.parameters += [".0"] * has_code
            if loop.is_async:
                self.note_waiting()
            self.visit(loop.target)
            for name in self.scope.passed_out & self.scope.bound.keys():
                message = "comprehension inner loop cannot rebind assignment expression target"
                self.fail(loop.target, f"{message} '{name}'")
            self.visit(loop.ifs)
        self.visit([node.key, node.value] if type(node) is _ast.DictComp else node.elt)
        self.leave()

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_comprehension_of

    def enter_generic(self, node: Any) -> bool:
        parameters = getattr(node, "type_params", None)
        if not parameters:
            return False
        scope = self.enter(ANNOTATION, node, "parameters")
        if type(node) is _ast.ClassDef:
            scope.owner = node.name
            self.bind(TYPE_PARAMETERS, node)
        for parameter in parameters:
            if mangled(parameter.name, scope.owner) in scope.bound:
                self.fail(parameter, f"duplicate type parameter '{parameter.name}'")
            self.bind(parameter.name, parameter)
            if getattr(parameter, "bound", None) is not None:
                self.enter(ANNOTATION, parameter)
                self.visit(parameter.bound)
                self.leave()
        return True

    def function_body(self, node: Any) -> None:
        scope = self.enter(FUNCTION, node)
        scope.is_coroutine = type(node) is _ast.AsyncFunctionDef
        for parameter in parameters_of(node.args):
            name = mangled(parameter.arg, scope.owner)
            if name in scope.bound:
                self.fail(parameter, f"duplicate argument '{parameter.arg}' in function definition")
            self.bind(parameter.arg, parameter)
            scope.parameters.append(name)
        self.visit(node.body)
        self.leave()

    def visit_Lambda(self, node: Any) -> None:
        self.visit([node.args.defaults, node.args.kw_defaults])
        self.function_body(node)

    def visit_FunctionDef(self, node: Any) -> None:
        self.bind(node.name, node)
        self.visit([node.decorator_list, node.args.defaults, node.args.kw_defaults])
        is_generic = self.enter_generic(node)
        self.annotation([[each.annotation for each in parameters_of(node.args)], node.returns])
        self.function_body(node)
        if is_generic:
            self.leave()

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: Any) -> None:
        self.bind(node.name, node)
        self.visit(node.decorator_list)
        is_generic = self.enter_generic(node)
        self.visit([node.bases, node.keywords])
        self.enter(CLASS, node).owner = node.name
        if is_generic:
            self.use(TYPE_PARAMETERS)
        self.visit(node.body)
        self.leave()
        if is_generic:
            self.leave()

    def visit_TypeAlias(self, node: Any) -> None:
        self.visit(node.name)
        is_generic = self.enter_generic(node)
        self.enter(ANNOTATION, node)
        self.visit(node.value)
        self.leave()
        if is_generic:
            self.leave()
