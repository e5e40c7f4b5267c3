"""grep by way of Thompson's construction and a lazily built DFA."""

import string
import sys
from abc import ABC, abstractmethod

CLASSES = {"d": string.digits, "w": string.ascii_letters + string.digits + "_", "s": " \t"}


class State:
    def __init__(self, chars: frozenset[str] | None = None, negated: bool = False) -> None:
        self.chars, self.negated = chars, negated
        self.out: list[State] = []

    def accepts(self, char: str) -> bool:
        return self.chars is not None and (char in self.chars) ^ self.negated


class Node(ABC):
    @abstractmethod
    def build(self, then: State) -> State:
        """Return the entry of an automaton that matches this node and goes on to then."""


class Chars(Node):
    def __init__(self, chars: str, *, negated: bool = False) -> None:
        self.chars, self.negated = frozenset(chars), negated

    def build(self, then: State) -> State:
        state = State(self.chars, self.negated)
        state.out.append(then)
        return state

    def __repr__(self) -> str:
        return "^" * self.negated + repr("".join(sorted(self.chars))[:4])


class Group(Node):
    def __init__(self, parts: list[Node]) -> None:
        self.parts = parts

    def __repr__(self) -> str:
        return type(self).__name__ + repr(self.parts)


class Concat(Group):
    def build(self, then: State) -> State:
        for part in self.parts[::-1]:
            then = part.build(then)
        return then


class Either(Group):
    def build(self, then: State) -> State:
        fork = State()
        fork.out += (part.build(then) for part in self.parts)
        return fork


class Star(Group):
    def build(self, then: State) -> State:
        loop = State()
        loop.out = [self.parts[0].build(loop), then]
        return loop


def parse(pattern: str) -> Node:
    stack: list[list[list[Node]]] = [[[]]]

    def close() -> Node:
        branches: list[Node] = [b[0] if len(b) == 1 else Concat(b) for b in stack.pop()]
        return Either(branches) if branches[1:] else branches[0]

    chars = iter(pattern)
    for char in chars:
        current = stack[-1][-1]
        if char == "(":
            stack.append([[]])
        elif char == ")" and len(stack) > 1:
            inner = close()
            stack[-1][-1].append(inner)
        elif char == "|":
            stack[-1].append([])
        elif char in "*+?":
            if not current:
                raise SyntaxError(f"nothing to repeat before {char!r}")
            last = current[-1] if char == "+" else current.pop()
            current.append(Either([last, Concat([])]) if char == "?" else Star([last]))
        elif char == "[":
            body = "".join(iter(chars.__next__, "]"))
            spans = [(body[i - 1], body[i + 1]) for i in range(1, len(body) - 1) if body[i] == "-"]
            extra = "".join(chr(c) for lo, hi in spans for c in range(ord(lo), ord(hi)))
            members = body.lstrip("^").replace("-", "") + extra
            current.append(Chars(members, negated=body.startswith("^")))
        elif char == "\\":
            char = next(chars, "\\")
            current.append(Chars(CLASSES.get(char, char)))
        else:
            current.append(Chars("\n", negated=True) if char == "." else Chars(char))
    if len(stack) != 1:
        raise SyntaxError("unclosed group")
    return close()


class Regex:
    def __init__(self, tree: Node) -> None:
        self.final = State()
        self.start = self.closure([tree.build(self.final)])
        self.moves: dict[tuple[frozenset[State], str], frozenset[State]] = {}

    @staticmethod
    def closure(todo: list[State]) -> frozenset[State]:
        seen = set()
        while todo:
            if (state := todo.pop()) not in seen:
                seen.add(state)
                todo += state.out if state.chars is None else ()
        return frozenset(seen)

    def longest(self, text: str, start: int) -> slice | None:
        states, end = self.start, None
        for i in range(start, len(text)):
            if (key := (states, text[i])) not in self.moves:
                self.moves[key] = self.closure([s.out[0] for s in states if s.accepts(text[i])])
            if not (states := self.moves[key]):
                break
            if self.final in states:
                end = i + 1
        return None if end is None else slice(start, end)

    def find_all(self, text: str) -> list[str]:
        found, at = [], 0
        while at < len(text):
            if where := self.longest(text, at):
                found.append(text[where])
            at = where.stop if where else at + 1
        return found


lines = sys.stdin.read().splitlines()
for pattern in sys.argv[1:]:
    try:
        tree = parse(pattern)
    except SyntaxError as error:
        print(f"/{pattern}/ is invalid: {error}")
        continue
    print(f"/{pattern}/ {tree!r:.70}")
    regex = Regex(tree)
    for number, hits in enumerate(map(regex.find_all, lines), 1):
        if hits:
            print(f"{number:>4}: {hits}")
    print("      DFA states:", len(set(regex.moves.values())), "moves:", len(regex.moves))
