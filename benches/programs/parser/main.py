"""Parse generated arithmetic into trees, and evaluate them. Size: number of passes over the text."""

import sys

MODULUS = 1000003


class Node:
    def value(self) -> int:
        raise NotImplementedError


class Number(Node):
    def __init__(self, number: int) -> None:
        self.number = number

    def value(self) -> int:
        return self.number


class Operation(Node):
    def __init__(self, operator: str, left: Node, right: Node) -> None:
        self.operator = operator
        self.left = left
        self.right = right

    def value(self) -> int:
        left, right = self.left.value(), self.right.value()
        return (left + right if self.operator == "+" else left * right) % MODULUS


class Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def peek(self) -> str:
        while self.text[self.position] == " ":
            self.position += 1
        return self.text[self.position]

    def atom(self) -> Node:
        if self.peek() == "(":
            self.position += 1
            node = self.sum()
            if self.peek() != ")":
                raise ValueError(f"expected ) at {self.position}")
            self.position += 1
            return node
        start = self.position
        while self.text[self.position].isdigit():
            self.position += 1
        return Number(int(self.text[start : self.position]))

    def product(self) -> Node:
        node = self.atom()
        while self.peek() == "*":
            self.position += 1
            node = Operation("*", node, self.atom())
        return node

    def sum(self) -> Node:
        node = self.product()
        while self.peek() == "+":
            self.position += 1
            node = Operation("+", node, self.product())
        return node


def generate(seed: int, depth: int) -> str:
    seed = seed * 48271 % 2147483647
    if depth == 0 or seed % 11 == 0:
        return str(seed % 10000)
    text = generate(seed + 1, depth - 1) + (" + " if seed % 3 else " * ")
    text += generate(seed + 2, depth - 1)
    return "(" + text + ")" if seed % 5 < 2 else text


def main() -> int:
    texts = [generate(seed + 1, 8) + ";" for seed in range(60)]
    total = 0
    for _ in range(int(sys.argv[1])):
        for text in texts:
            total += Parser(text).sum().value()
    print(total)
    return 0


if __name__ == "__main__":
    sys.exit(main())
