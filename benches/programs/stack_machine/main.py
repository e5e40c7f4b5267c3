"""A bytecode interpreter that counts Collatz steps. Size: the last starting number."""

import sys

PUSH = 0
LOAD = 1
STORE = 2
ADD = 3
MULTIPLY = 4
SHIFT = 5
AND = 6
LESS = 7
JUMP = 8
JUMP_IF_ZERO = 9
HALT = 10


def assemble() -> list[int]:
    """Variable 0 is the starting number, 1 the current one and 2 the count."""
    code = [LOAD, 0, JUMP_IF_ZERO, 58, LOAD, 0, STORE, 1]
    code += [PUSH, 1, LOAD, 1, LESS, JUMP_IF_ZERO, 49]
    code += [LOAD, 2, PUSH, 1, ADD, STORE, 2]
    code += [LOAD, 1, LOAD, 1, PUSH, 1, AND, JUMP_IF_ZERO, 41]
    code += [PUSH, 3, MULTIPLY, PUSH, 1, ADD, STORE, 1, JUMP, 8]
    code += [PUSH, 1, SHIFT, STORE, 1, JUMP, 8, HALT]
    code += [LOAD, 0, PUSH, -1, ADD, STORE, 0, JUMP, 0]
    return code + [LOAD, 2, HALT]


def run(code: list[int], variables: list[int]) -> int:
    stack: list[int] = []
    pc = 0
    while True:
        op = code[pc]
        pc += 1
        if op == PUSH:
            stack.append(code[pc])
            pc += 1
        elif op == LOAD:
            stack.append(variables[code[pc]])
            pc += 1
        elif op == STORE:
            variables[code[pc]] = stack.pop()
            pc += 1
        elif op == ADD:
            right = stack.pop()
            stack[-1] += right
        elif op == MULTIPLY:
            right = stack.pop()
            stack[-1] *= right
        elif op == SHIFT:
            right = stack.pop()
            stack[-1] >>= right
        elif op == AND:
            right = stack.pop()
            stack[-1] &= right
        elif op == LESS:
            right = stack.pop()
            stack[-1] = 1 if stack[-1] < right else 0
        elif op == JUMP:
            pc = code[pc]
        elif op == JUMP_IF_ZERO:
            pc = code[pc] if stack.pop() == 0 else pc + 1
        else:
            return stack.pop()


def main() -> int:
    print(run(assemble(), [int(sys.argv[1]), 0, 0]))
    return 0


if __name__ == "__main__":
    sys.exit(main())
