"""From a list of instructions to a code object."""

from __future__ import annotations

from typing import Any

from _postc.compiler.opcodes import OPCODES, stack_effect

CodeType = type(stack_effect.__code__)
_NO_WAY_ON = {
    "JUMP",
    "JUMP_BACKWARD_NO_INTERRUPT",
    "RAISE_VARARGS",
    "RERAISE",
    "RETURN_CONST",
    "RETURN_VALUE",
}


class Label:
    __slots__ = ("index",)
    index: int


class Handler:
    """`depth` is that of the stack to which an exception unwinds it."""

    def __init__(self, label: Label, depth: int, keeps_place: bool, outer: Handler | None) -> None:
        self.label, self.depth, self.keeps_place, self.outer = label, depth, keeps_place, outer


class Instruction:
    """Besides the real ones there are `JUMP`, and these two, which take no room:

    `SETUP` starts a handler's reach. Its argument is the label, whether that is given the offset
    which raised, and how many items on the stack are not kept. `POP_BLOCK` ends the innermost.
    """

    __slots__ = ("arg", "handler", "is_reached", "line", "name", "offset", "size")
    handler: Handler | None
    offset: int
    size: int

    def __init__(self, name: str, arg: Any, line: int) -> None:
        self.name, self.arg, self.line = name, arg, line
        self.is_reached = False


def _follow(code: list[Instruction]) -> int:
    """Finds what can run, and under which handler. Gives the stack's greatest depth."""
    deepest = 0
    waiting: list[tuple[int, int, Handler | None]] = [(0, 0, None)]
    while waiting:
        index, depth, handler = waiting.pop()
        while not code[index].is_reached:
            each = code[index]
            each.is_reached, each.handler, name, arg = True, handler, each.name, each.arg
            deepest = max(deepest, depth)
            if name == "SETUP":
                handler = Handler(arg[0], depth - arg[2], arg[1], handler)
                waiting.append((arg[0].index, handler.depth + 1 + arg[1], handler.outer))
            elif name == "POP_BLOCK":
                handler = handler and handler.outer
            elif type(arg) is Label:
                depth += 0 if name == "JUMP" else stack_effect(name, 0)
                waiting.append((arg.index, depth, handler))
            else:
                depth += stack_effect(name, arg)
            if name in _NO_WAY_ON:
                break
            index += 1
    return deepest + 1


def _lay_out(code: list[Instruction]) -> list[int]:
    """Gives each instruction its place, and returns their arguments as numbers."""
    for index, each in enumerate(code):
        if each.name == "JUMP":
            each.name = "JUMP_FORWARD" if each.arg.index > index else "JUMP_BACKWARD"
        each.size = OPCODES[each.name][1] if each.is_reached and each.name in OPCODES else 0
    while True:
        offset = 0
        for each in code:
            each.offset = offset
            offset += each.size
        args, has_grown = [], False
        for each in code:
            arg = each.arg if each.size else 0
            if type(arg) is Label:
                arg = abs(code[arg.index].offset - each.offset - each.size)
            args.append(arg)
            if arg > 0xFF and each.size < (
                size := OPCODES[each.name][1] + (arg.bit_length() - 1) // 8
            ):
                each.size, has_grown = size, True
        if not has_grown:
            return args


def _runs(code: list[Instruction], key: str) -> list[list[Any]]:
    """Each is a value of that attribute, where it starts, and how far it lasts."""
    runs: list[list[Any]] = []
    for each in code:
        if runs and runs[-1][0] == getattr(each, key):
            runs[-1][2] += each.size
        elif each.size:
            runs.append([getattr(each, key), each.offset, each.size])
    return runs


def _sixes(value: int) -> list[int]:
    """Its digits in base 64, the lowest first."""
    return [value >> shift & 63 for shift in range(0, value.bit_length() or 1, 6)]


def _linked(digits: list[int]) -> list[int]:
    return [digit | 64 for digit in digits[:-1]] + digits[-1:]


def line_table(runs: list[list[Any]], line: int) -> bytes:
    """It has no columns. `line` is the code's first, and a run's is None if it has no place."""
    no_columns, no_place, table = 0x80 | 13 << 3, 0x80 | 15 << 3, []
    for own, _, size in runs:
        for left in range(size, 0, -8):
            table.append((no_place if own is None else no_columns) | min(left, 8) - 1)
            if own is not None:
                table += _linked(_sixes(abs(own - line) << 1 | (own < line)))
                line = own
    return bytes(table)


def _exception_table(code: list[Instruction]) -> bytes:
    table = []
    for handler, start, size in _runs([each for each in code if each.size], "handler"):
        if handler is not None:
            fields = (
                start,
                size,
                code[handler.label.index].offset,
                handler.depth << 1 | handler.keeps_place,
            )
            entry = [byte for field in fields for byte in _linked(_sixes(field)[::-1])]
            table += [entry[0] | 0x80, *entry[1:]]
    return bytes(table)


def assemble(code: list[Instruction], first_line: int) -> tuple[int, bytes, bytes, bytes]:
    """The stack's size, the bytecode, and the tables of lines and of handlers."""
    stack_size, words = _follow(code), []
    for each, arg in zip(code, _lay_out(code)):
        if each.size:
            number, size = OPCODES[each.name][:2]
            for shift in range(each.size - size, 0, -1):
                words += [OPCODES["EXTENDED_ARG"][0], arg >> 8 * shift & 0xFF]
            words += [number, arg & 0xFF] + [0, 0] * (size - 1)
    lines = line_table(_runs(code, "line"), first_line)
    return stack_size, bytes(words), lines, _exception_table(code)
