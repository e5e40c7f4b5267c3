"""`_ast`: the classes of the syntax tree."""

from __future__ import annotations

import sys
from typing import Any

PyCF_ONLY_AST, PyCF_TYPE_COMMENTS, PyCF_ALLOW_TOP_LEVEL_AWAIT = 0x400, 0x1000, 0x2000
_PLACE = ("lineno", "col_offset", "end_lineno", "end_col_offset")

# Each abstract class with its nodes. A field with `?` may be None.
_FUNCTION = "name,args,body,decorator_list,returns?,type_comment?,type_params"
_LOOP, _TRY = "target,iter,body,orelse,type_comment?", "body,handlers,orelse,finalbody"
_GRAMMAR = {
    "mod": "Module:body,type_ignores Interactive:body Expression:body "
    "FunctionType:argtypes,returns",
    "stmt": f"FunctionDef:{_FUNCTION} AsyncFunctionDef:{_FUNCTION} "
    "ClassDef:name,bases,keywords,body,decorator_list,type_params Return:value? Delete:targets "
    "Assign:targets,value,type_comment? TypeAlias:name,type_params,value AugAssign:target,op,value "
    f"AnnAssign:target,annotation,value?,simple For:{_LOOP} "
    f"AsyncFor:{_LOOP} While:test,body,orelse "
    "If:test,body,orelse With:items,body,type_comment? AsyncWith:items,body,type_comment? "
    f"Match:subject,cases Raise:exc?,cause? Try:{_TRY} TryStar:{_TRY} "
    "Assert:test,msg? Import:names "
    "ImportFrom:module?,names,level? Global:names Nonlocal:names Expr:value Pass Break Continue",
    "expr": "BoolOp:op,values NamedExpr:target,value BinOp:left,op,right UnaryOp:op,operand "
    "Lambda:args,body IfExp:test,body,orelse Dict:keys,values Set:elts ListComp:elt,generators "
    "SetComp:elt,generators DictComp:key,value,generators GeneratorExp:elt,generators Await:value "
    "Yield:value? YieldFrom:value Compare:left,ops,comparators Call:func,args,keywords "
    "FormattedValue:value,conversion,format_spec? JoinedStr:values Constant:value,kind? "
    "Attribute:value,attr,ctx Subscript:value,slice,ctx "
    "Starred:value,ctx Name:id,ctx List:elts,ctx "
    "Tuple:elts,ctx Slice:lower?,upper?,step?",
    "expr_context": "Load Store Del",
    "boolop": "And Or",
    "operator": "Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv",
    "unaryop": "Invert Not UAdd USub",
    "cmpop": "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn",
    "excepthandler": "ExceptHandler:type?,name?,body",
    "pattern": "MatchValue:value MatchSingleton:value MatchSequence:patterns "
    "MatchMapping:keys,patterns,rest? MatchClass:cls,patterns,kwd_attrs,kwd_patterns "
    "MatchStar:name? "
    "MatchAs:pattern?,name? MatchOr:patterns",
    "type_ignore": "TypeIgnore:lineno,tag",
    "type_param": "TypeVar:name,bound? ParamSpec:name TypeVarTuple:name",
    "AST": "comprehension:target,iter,ifs,is_async arg:arg,annotation?,type_comment? "
    "arguments:posonlyargs,args,vararg?,kwonlyargs,kw_defaults,kwarg?,defaults keyword:arg?,value "
    "alias:name,asname? withitem:context_expr,optional_vars? match_case:pattern,guard?,body",
}
_PLACED = ("stmt", "expr", "excepthandler", "pattern", "type_param", "arg", "keyword", "alias")


class AST:
    __module__ = "ast"
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()
    __match_args__ = ()

    def __init__(self, /, *values: Any, **named: Any) -> None:
        fields, own = self._fields, type(self).__name__
        if len(values) > len(fields):
            count = f"{len(fields)} positional argument{'s' * (len(fields) != 1)}"
            raise TypeError(f"{own} constructor takes at most {count}")
        self.__dict__.update(zip(fields, values))
        for name, value in named.items():
            if name in fields[: len(values)]:
                raise TypeError(f"{own} got multiple values for argument '{name}'")
            setattr(self, name, value)

    def __reduce__(self) -> Any:
        return type(self), (), self.__dict__


def _define(form: str, base: type) -> type:
    name, _, listed = form.partition(":")
    fields = tuple(listed.replace("?", "").split(",")) if listed else ()
    body: dict[str, Any] = {field[:-1]: None for field in listed.split(",") if field[-1:] == "?"}
    body.update(__module__="ast", _fields=fields, __match_args__=fields)
    if name in _PLACED:
        body.update(_attributes=_PLACE, end_lineno=None, end_col_offset=None)
    made = type(name, (base,), body)
    setattr(sys.modules[__name__], name, made)
    return made


def _define_all() -> None:
    for family, forms in _GRAMMAR.items():
        base = AST if family == "AST" else _define(family, AST)
        for form in forms.split():
            _define(form, base)


_define_all()
