"""Lambdas and generic nested functions, each compiled for the arguments of its calls."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cmp_to_key, reduce

words = ["pear", "fig", "Apple", "banana", "kiwi"]
print(sorted(words, key=lambda word: (-len(word), word.lower())), max(words, key=lambda w: w[-1]))
print(list(map(lambda a, b: a * b, [1, 2], ["x", "y"])), list(filter(lambda n: n % 2, range(6))))
print(reduce(lambda a, b: a + b, [1.5, 2.0], 0), reduce(lambda seen, n: seen + [n], range(3), []))
print(sorted([3, 1, 2], key=cmp_to_key(lambda a, b: b - a)), min(3, -4, key=lambda n: n * n))
print([(k, list(group)) for k, group in itertools.groupby(range(6), lambda n: n // 4)])
print(heapq.nlargest(2, words, key=lambda word: word.count("a")))

# A key sees the variable as it is now, whatever else the name holds at other times.
for pivot in ["f", "k"]:
    words.sort(key=lambda word: word.lower() < pivot)
pivot = 4
print(words, min(words, key=lambda word: abs(len(word) - pivot)))

counts = defaultdict(lambda: 0)
groups = defaultdict(lambda: [])
nested = defaultdict(lambda: defaultdict(lambda: 0.5))
for word in words:
    counts[len(word)] += 1
    groups[len(word)].append(word)
    nested[word[0]][len(word)] += 1.0
print(dict(counts), dict(groups), {key: dict(inner) for key, inner in nested.items()})

twice = lambda x: x + x
print(twice(2), twice("ab"), twice([1.5]), twice.__name__, (lambda: None)(), callable(twice))
factorial = lambda n: 1 if n < 2 else n * factorial(n - 1)
curried = lambda a: lambda b: lambda c=10: a + b * c
print(factorial(10), curried(1)(2)(), curried("a")("b")(c=2), (lambda x, /, *, y=2: x**y)(3))

operations = {"+": lambda a, b: a + b, "/": lambda a, b: a / b, "max": max}
print([operation(7, 2) for operation in operations.values()])
typed: list[Callable[[int], list[int]]] = [lambda n: [], lambda n: [n] * n, lambda n: [n, -n]]
print([make(2) for make in typed])


def late_binding() -> None:
    late = [lambda: i for i in range(3)]
    early = [lambda i=i: i for i in range(3)]
    steps = []
    for n in range(3):
        steps.append(lambda x: x + n)
        steps.append(lambda x, n=n: x * n)
    print([f() for f in late], [f() for f in early], [step(10) for step in steps])
    peek = lambda: later
    try:
        peek()
    except NameError as error:
        print(error)
    later = "set"
    print(peek())


def compose[A, B, C](f: Callable[[B], C], g: Callable[[A], B]) -> Callable[[A], C]:
    return lambda x: f(g(x))


def apply(function: Callable[[int], object], scale: Callable[[int], int] = lambda n: n * 3) -> None:
    function(scale(2))


def generic() -> None:
    seen = []
    apply(lambda n: seen.append(n))
    apply(lambda n: seen.append(-n), lambda n: (m := n + 1) * m)
    offset = 1

    def pair[T](first: T, second: T) -> tuple[T, T, int]:
        return second, first, offset

    @cache
    def show[T](value: T) -> str:
        seen.append(0)
        return repr(value)

    print(pair(1, 2), pair("a", "b"), show(1), show("a"), show(1), seen)
    digits: Callable[[int], int] = compose(lambda text: len(text), Base.spell)
    print(digits(1234))


@dataclass
class Settings:
    tags: list[str] = field(default_factory=lambda: ["new"])
    extra: dict[str, int] = field(default_factory=lambda: {})


class Base:
    def name(self) -> str:
        return "base"

    @staticmethod
    def spell(number: int) -> str:
        return str(number)


class Button(Base):
    STYLES = {"loud": lambda text: text.upper(), "soft": lambda text: text.lower()}

    def __init__(self, label: str) -> None:
        self.label = label
        self.render = lambda style: self.STYLES[style](self.label)
        self.handlers: list[Callable[[int], None]] = []

    def name(self) -> str:
        return (lambda: self.label)() + super().name()

    def __del__(self) -> None:
        print("gone", self.label)


late_binding()
generic()
print(Settings())
button = Button("Go")
button.handlers.append(lambda times: print(button.render("loud") * times, button.name()))
button.handlers[0](2)
try:
    sorted([1, 0], key=lambda n: 1 // n)
except ZeroDivisionError as error:
    print(error)
