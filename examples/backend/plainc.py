#!/usr/bin/env python3
"""A backend for postc that turns the IR into one plain C file.

After `pip install .` in this folder, use it with `postc build app.py --backend plainc`.
docs/backends.md has the protocol, and docs/ir.md the IR.
"""

import json
import struct
import sys
from typing import Any

Json = dict[str, Any]

TYPES = {"bool": "bool", "f32": "float", "f64": "double", "ptr": "void *", "ref": "post_object *"}
OPERATORS = {
    **{"add": "+", "sub": "-", "mul": "*", "div": "/", "rem": "%", "shl": "<<", "shr": ">>"},
    **{"and": "&", "or": "|", "xor": "^", "eq": "==", "ne": "!=", "lt": "<", "le": "<="},
}
# `{0}` is the argument.
TEMPLATES = {
    "not": "!{0}",
    "neg": "-{0}",
    "unlikely": "{0}",
    "abs": "__builtin_fabs({0})",
    "sqrt": "__builtin_sqrt({0})",
    "descriptor": "(void *){0}->type",
    "stack_exhausted": "post_stack_exhausted()",
    "set_pending": "post_current()->pending = {0}",
    "take_pending": "post_current()->pending; post_current()->pending = NULL",
    "retain": "post_retain({0})",
    "release": "post_release({0})",
}


class Unsupported(Exception):
    """Its arguments are a message and the location of the instruction."""


def c_type(scalar: str, signed: bool = False) -> str:
    return TYPES.get(scalar) or f"{'' if signed else 'u'}int{scalar[1:]}_t"


def c_string(data: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in data) + '"'


def names(values: list[int]) -> str:
    return ", ".join(f"v{value}" for value in values)


class Module:
    def __init__(self, program: Json) -> None:
        self.program = program
        self.declarations: dict[str, str] = {}

    def data(self, number: int) -> str:
        """Declare it on first use, after what it refers to, and return its address."""
        item, name = self.program["data"][number], f"d{number}"
        match item:
            case {"kind": "function", "function": function}:
                return str(self.program["functions"][function]["symbol"])
            case {"kind": "external", "symbol": symbol}:
                text = f'extern const post_type {name} __asm__("{symbol}");'
            case {"kind": "str" | "bytes" as kind, "hex": digits}:
                content = bytes.fromhex(digits)
                head = f"{{{{0, &post_{kind}_type}}, {len(content)}"
                head += f", {item['length']}}}" if kind == "str" else "}"
                layout = f"struct {{ post_{kind} head; char text[{len(content) + 1}]; }}"
                text = f"static const {layout} {name} = {{{head}, {c_string(content)}}};"
            case {"kind": "site", "location": {"file": file, "line": line}, "function": function}:
                place = [c_string(it.encode()) for it in (self.program["files"][file], function)]
                text = f"static const post_site {name} = {{NULL, {', '.join(place)}, {line}}};"
            case {"kind": "descriptor", "ref_offsets": own, "item_ref_offsets": in_items}:
                offsets = ", ".join(map(str, [*own, *in_items, 0]))
                shown = "NULL" if item["name"] is None else f"(void *){self.data(item['name'])}"
                sizes = f"{item['id']}, {item['size']}, {item['item_size']}"
                rest = f"{len(own)}, {len(in_items)}, (const uint32_t[]){{{offsets}}}, {shown}"
                text = f"static const post_type {name} = {{{sizes}, {rest}}};"
            case {"kind": "singleton", "descriptor": descriptor}:
                text = f"static const post_object {name} = {{0, {self.data(descriptor)}}};"
            case _:
                text = f"static {c_type(item['type'])} {name};"
        self.declarations.setdefault(name, text)
        return f"&{name}"

    def primitive(self, number: int) -> str:
        """Under a name of our own, so that no header's prototype can conflict."""
        own, name = self.program["primitives"][number], f"p{number}"
        params = ", ".join(c_type(it["type"], it["signed"]) for it in own["params"]) or "void"
        result = c_type(own["result"]["type"], own["result"]["signed"]) if own["result"] else "void"
        self.declarations[name] = f'{result} {name}({params}) __asm__("{own["symbol"]}");'
        return name

    def prototype(self, number: int, function: Json) -> str:
        """A function returns its first result, and stores the others through pointers."""
        first, *others = [c_type(scalar) for scalar in function["results"]] or ["void"]
        if function["symbol"] == "post_program":
            first = "int32_t"  # As `post_core.h` declares it.
        params = [f"{c_type(function['values'][v])} v{v}" for v in function["blocks"][0]["params"]]
        params += [f"{other} *r{at}" for at, other in enumerate(others)]
        linkage = "" if number in self.program["exports"] else "static "
        return f"{linkage}{first} {function['symbol']}({', '.join(params) or 'void'})"

    def text(self) -> str:
        functions = [(n, it) for n, it in enumerate(self.program["functions"]) if it]
        prototypes = [self.prototype(*each) for each in functions]
        bodies = [Body(self, function).text() for _, function in functions]
        lines = ['#include "post_core.h"', *(f"{prototype};" for prototype in prototypes)]
        lines += self.declarations.values()
        lines += (f"{head} {{\n{body}\n}}" for head, body in zip(prototypes, bodies, strict=True))
        return "\n".join(lines) + "\n"


class Body:
    def __init__(self, module: Module, function: Json) -> None:
        self.module = module
        self.function = function
        self.types: list[str] = function["values"]
        self.params = {block["id"]: block["params"] for block in function["blocks"]}

    def text(self) -> str:
        blocks = self.function["blocks"]
        values = [value for block in blocks[1:] for value in block["params"]]
        values += [v for block in blocks for it in block["instructions"] for v in it["results"]]
        lines = [f"    {c_type(self.types[value])} v{value};" for value in values]
        for block in blocks:
            lines.append(f"b{block['id']}:")
            lines += (f"    {self.instruction(it)};" for it in block["instructions"])
            lines.append(f"    {self.terminator(block['terminator'])}")
        return "\n".join(lines)

    def operand(self, value: int, signed: bool) -> str:
        scalar = self.types[value]
        # C would promote a narrow unsigned number to an int, which can overflow.
        widened = "i32" if scalar in ("i8", "i16") and not signed else scalar
        return f"({c_type(widened, signed)})v{value}"

    def call(self, callee: int, args: list[int], results: list[int]) -> str:
        passed = ", ".join([*(f"v{arg}" for arg in args), *(f"&v{it}" for it in results[1:])])
        return f"{self.module.program['functions'][callee]['symbol']}({passed})"

    def instruction(self, instruction: Json) -> str:
        results = instruction["results"]
        return (f"v{results[0]} = " if results else "") + self.expression(instruction)

    def expression(self, instruction: Json) -> str:
        op, args, results = instruction["op"], instruction["args"], instruction["results"]
        scalar = self.types[(results or args or [0])[0]] if self.types else ""
        match instruction:
            case {"op": "const", "bits": bits} if scalar in ("f32", "f64"):
                number = struct.unpack("<d", struct.pack("<Q", bits))[0].hex()
                return (
                    str(number)
                    .replace("inf", "__builtin_inf()")
                    .replace("nan", '__builtin_nan("")')
                )
            case {"op": "const", "bits": bits}:
                return f"({c_type(scalar)}){bits}ULL"
            case {"op": "data", "data": number}:
                return f"(void *){self.module.data(number)}"
            case {"op": "convert", "signed": signed}:
                if {scalar, self.types[args[0]]} & {"ptr", "ref"}:
                    return f"({c_type(scalar)})(uintptr_t)v{args[0]}"
                return f"({c_type(scalar, signed)}){self.operand(args[0], signed)}"
            case {"op": "bitcast"}:
                union = f"union {{ {c_type(self.types[args[0]])} from; {c_type(scalar)} to; }}"
                return f"({union}){{v{args[0]}}}.to"
            case {"op": "overflowing", "of": of}:
                left, right = (self.operand(arg, signed=True) for arg in args)
                check = f"v{results[1]} = __builtin_{of}_overflow({left}, {right}, &r)"
                return f"({{ {c_type(scalar, signed=True)} r; {check}; r; }})"
            case {"op": "load" | "store", "base": base, "offset": offset, "index": index}:
                step = f" + (intptr_t)v{index['value']} * {index['stride']}" if index else ""
                cell = f"struct __attribute__((may_alias)) {{ {c_type(scalar)} v; }}"
                place = f"(({cell} *)((char *)v{base} + {offset}{step}))->v"
                return place if op == "load" else f"{place} = v{args[0]}"
            case {"op": "new", "data": descriptor, "size": size}:
                return f"post_new({self.module.data(descriptor)}, {size})"
            case {"op": "trace", "data": site}:
                return f"post_trace({self.module.data(site)})"
            case {"op": "call", "function": callee}:
                return self.call(callee, args, results)
            case {"op": "primitive", "primitive": number}:
                return f"{self.module.primitive(number)}({names(args)})"
        if op in OPERATORS:
            signed = instruction["signed"] and op in ("div", "rem", "shr", "lt", "le")
            return f" {OPERATORS[op]} ".join(self.operand(arg, signed) for arg in args)
        if op in TEMPLATES:
            return TEMPLATES[op].format(names(args))
        raise Unsupported(f"plainc has no `{op}`", instruction["location"])

    def terminator(self, terminator: Json) -> str:
        args = terminator["args"]
        match terminator:
            case {"op": "jump", "target": target}:
                # Through temporaries, since an argument may be another of the parameters.
                reads = [f"__auto_type t{at} = v{arg};" for at, arg in enumerate(args)]
                writes = [f"v{param} = t{at};" for at, param in enumerate(self.params[target])]
                return f"{{ {' '.join(reads + writes)} goto b{target}; }}"
            case {"op": "branch", "then": then, "otherwise": otherwise}:
                return f"if (v{args[0]}) goto b{then}; else goto b{otherwise};"
            case {"op": "invoke", "function": callee, "ok": ok, "failed": failed}:
                results = self.params[ok]
                call = (f"v{results[0]} = " if results else "") + self.call(callee, args, results)
                return f"{call}; if (post_current()->pending) goto b{failed}; else goto b{ok};"
            case {"op": "return"}:
                stores = "".join(f"*r{at} = v{arg}; " for at, arg in enumerate(args[1:]))
                return f"{stores}return {names(args[:1])};"
            case {"op": "unwind"}:
                return "return 0;" if self.function["results"] else "return;"
        return "__builtin_unreachable();"


def answer(request: Json) -> Json:
    if request["request"] == "describe":
        return {"source_extension": "c"}
    try:
        return {"units": [{"name": "program", "text": Module(request["program"]).text()}]}
    except Unsupported as error:
        return {"error": {"message": error.args[0], "location": error.args[1]}}


def main() -> None:
    json.dump({"protocol": 1, **answer(json.load(sys.stdin))}, sys.stdout)


if __name__ == "__main__":
    main()
