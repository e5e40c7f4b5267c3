"""Types that come from use: tags, stored functions, empty arguments and inherited methods."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from types import TracebackType
from typing import ClassVar, Literal, NamedTuple, Protocol, TypedDict


@dataclass
class Good:
    value: int
    ok: Literal[True] = True


@dataclass
class Bad:
    why: str
    ok: Literal[False] = False


class Cat(TypedDict):
    kind: Literal["cat"]
    lives: int


class Dog(TypedDict):
    kind: Literal["dog"]
    tricks: list[str]


def use(result: Good | Bad) -> str:
    return str(result.value + 1) if result.ok else result.why


def pet(animal: Cat | Dog) -> str:
    if animal["kind"] != "dog":
        return "x" * animal["lives"]
    return ",".join(animal["tricks"])


def text(source: str | Callable[[], str]) -> str:
    return source() if callable(source) else source


class Machine:
    ZERO: ClassVar["Machine"]
    last = None

    def __init__(self) -> None:
        self.state = self.idle
        self.hooks = [up]
        self.items = iter([1])

    def idle(self, word: str) -> str:
        self.state, self.last = self.busy, word
        self.items = iter(range(5, 9))
        return "idle"

    def busy(self, word: str) -> str:
        self.state = Machine.ZERO.idle
        return word


def up(word: str) -> str:
    return word.upper()


def low(word: str) -> str:
    return word.lower()


def total(values: Sequence[int], extra: Mapping[str, int] | None = None) -> int:
    if extra is None:
        extra = {}
    return values[0] + total(values[1:]) + extra.get("a", 0) if values else 0


class Env(Mapping[str, int]):
    def __getitem__(self, key: str) -> int:
        return {"a": 1, "b": 2}[key]

    def __iter__(self) -> Iterator[str]:
        return iter("ab")

    def __len__(self) -> int:
        return 2


class Squares(Sequence[int]):
    def __getitem__(self, at: int) -> int:
        if at >= 4:
            raise IndexError(at)
        return at * at

    def __len__(self) -> int:
        return 4


class Format(Protocol):
    def __call__(self, value: float) -> str: ...


def money(value: float) -> str:
    return f"{value:.2f}"


@dataclass(frozen=True)
class Ratio:
    top: int
    names: Sequence[str] = ()
    env: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "top", abs(self.top))


class Point(NamedTuple):
    x: int
    y: int


class Watch:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> bool:
        print("traced", trace is not None)
        return True


def attempt(classes: tuple[type[Exception], ...]) -> None:
    try:
        raise KeyError("k")
    except classes as error:
        message: str = error.args[0]
        print(message.upper())


print(use(Good(1)), use(Bad("no")), pet({"kind": "cat", "lives": 3}))
print(pet({"kind": "dog", "tricks": []}), text("a"), text("b".upper))
Machine.ZERO = Machine()
machine = Machine()
machine.hooks.append(low)
print(machine.state("a"), machine.state("b"), machine.last, next(machine.items))
print([hook("Ab") for hook in machine.hooks])
Machine.ZERO.state = low
print(total((1, 2, 3)), total([]), total([4], Env()))
print(Env().get("z"), list(Env().items()), "a" in Env(), Squares().index(4), 9 in Squares())
formats: list[Format] = [money]
print(formats[0](2.5), Ratio(-2, ["a", "b"]).names[:1], Ratio(1).env.get("k", "-"), Ratio(-3).top)
print(sorted([Point(2, 1), Point._make([1, 5])], key=attrgetter("x")), attrgetter("y", "x")(Point(1, 2)))
groups = defaultdict(list)
groups["a"].append(1)
print(dict(groups), sum([Counter("ab"), Counter("b")], Counter()), sum([[1], [2]], []))
with Watch():
    raise ValueError
attempt((ValueError, KeyError))
