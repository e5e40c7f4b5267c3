# postc: everywhere
import gc
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any


def show(label: str, action: Callable[[], object]) -> None:
    try:
        print(label, action())
    except BaseException as error:
        print(label, repr(error), repr(error.__cause__), repr(error.__context__))


def count(n: int) -> Iterator[int]:
    for i in range(n):
        yield i


def chunks[T](items: Iterable[T], size: int) -> Iterator[list[T]]:
    chunk: list[T] = []
    for item in items:
        chunk.append(item)
        if len(chunk) == size:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def mixed(n: int):
    yield n
    yield str(n)
    yield


def basics() -> None:
    print(list(chunks(count(5), 2)), list(chunks("abc", 2)), list(mixed(1)))
    g = count(3)
    print(next(g), next(g), list(g), list(g), next(g, "end"), iter(g) is g)
    print(type(g).__name__, g.__name__, repr(g).split(" at ")[0], isinstance(g, Iterator))
    base = 10

    def shifted(n: int) -> Iterator[int]:
        for i in count(n):
            yield base + i

    lazy = shifted(2)
    base = 20
    first, second = lazy
    print(first, second, 21 in shifted(3), dict(zip("ab", shifted(9))))


class Tree:
    def __init__(self, value: int, left: "Tree | None" = None, right: "Tree | None" = None) -> None:
        self.value, self.left, self.right = value, left, right

    def __iter__(self) -> Iterator[int]:
        if self.left:
            yield from self.left
        yield self.value
        if self.right:
            yield from self.right

    def paths(self, above: str):
        here = f"{above}/{self.value}"
        yield here
        for child in (self.left, self.right):
            if child is not None:
                for path in child.paths(here):
                    yield path

    def sizes(self) -> Generator[int, None, int]:
        size = 1
        for child in (self.left, self.right):
            if child is not None:
                size += yield from child.sizes()
        yield size
        return size


class Shape:
    def corners(self) -> Iterator[str]:
        yield "origin"


class Square(Shape):
    def corners(self) -> Iterator[str]:
        yield from super().corners()
        yield from ["a", "b"]


class Circle(Shape):
    def corners(self) -> Iterator[str]:
        return iter(())


def without(numbers: Iterator[int], factor: int) -> Iterator[int]:
    for number in numbers:
        if number % factor:
            yield number


def primes(numbers: Iterator[int]) -> Iterator[int]:
    for prime in numbers:
        yield prime
        yield from primes(without(numbers, prime))


def sieve(numbers: Iterator[int]) -> Iterator[int]:
    prime = next(numbers)
    yield prime
    if prime < 20:
        yield from sieve(number for number in numbers if number % prime)


def recursion() -> None:
    tree = Tree(4, Tree(2, Tree(1), Tree(3)), Tree(5))
    print(list(tree), list(tree.paths("")), list(tree.sizes()))
    print([list(shape.corners()) for shape in (Shape(), Square(), Circle())])
    print(list(primes(iter(range(2, 30)))), list(sieve(iter(range(2, 30)))))
    stream = count(20)
    for factor in (2, 3, 5):
        stream = without(stream, factor)
    print(list(stream))


def average() -> Generator[float, float, tuple[int, float]]:
    total, seen = 0.0, 0
    while seen < 3:
        value = yield total / max(seen, 1)
        total, seen = total + value, seen + 1
    return seen, total


def echo() -> Generator[int, str, None]:
    for i in range(3):
        got = yield i
        print("got", got, got is None)


def operands():
    return [(yield 1), (yield 2)], f"{(yield 3)}-{(yield 4)}"


def relay(log: list[float]) -> Generator[float, float, None]:
    while True:
        seen, total = yield from average()
        log.append(total / seen)


def sending() -> None:
    g = average()
    show("too soon", lambda: g.send(1.0))
    print(next(g), g.send(2.0), g.send(4.0))
    try:
        g.send(9.0)
    except StopIteration as stop:
        seen, total = stop.value
        print(seen + 1, total, stop.args)
    show("after the end", lambda: g.send(1.0))
    e = echo()
    print(next(e), e.send("x"), next(e))
    o = operands()
    print(o.send(None), o.send("a"), o.send("b"), o.send("c"))
    show("operands", lambda: o.send("d"))
    log: list[float] = []
    stored: list[Generator[float, float, None]] = [relay(log)]
    next(stored[0])
    print([stored[0].send(float(i)) for i in range(7)], log)
    boxed: list[Iterator[int]] = [Tree(1).sizes(), Tree(2).sizes()]
    print(next(boxed[0]), list(boxed[1]))
    show("result", lambda: next(boxed[0]))
    show("result was dropped", lambda: next(boxed[1]))


def guarded(name: str) -> Generator[int, None, str]:
    try:
        for i in range(3):
            try:
                yield i
            except ValueError as error:
                print(name, "caught", error)
        return "done"
    finally:
        print(name, "finally")


def outer(name: str) -> Generator[int, None, None]:
    try:
        print((yield from guarded(name)))
    except KeyError:
        print(name, "outer caught")
        yield -1


def stubborn() -> Generator[int, None, int]:
    try:
        yield 1
    except GeneratorExit:
        yield 2
    try:
        return 3
    finally:
        yield 4


def leaky() -> Iterator[int]:
    yield next(count(0))


class Countdown:
    def __init__(self) -> None:
        self.left = 3

    def __iter__(self) -> "Countdown":
        return self

    def __next__(self) -> int:
        self.left -= 1
        if self.left < 0:
            raise StopIteration("lift-off")
        return self.left

    def send(self, left: int) -> int:
        self.left = left
        return left

    def close(self) -> None:
        print("countdown closed")


def through[T](items: Iterable[T]) -> Generator[T, Any, None]:
    print("ended with", (yield from items))


def throwing() -> None:
    g = outer("a")
    print(next(g), g.throw(ValueError("v")), g.throw(KeyError), g.gi_suspended)
    show("uncaught", lambda: g.throw(IndexError(1)))
    show("finished", lambda: g.throw(IndexError(2)))
    show("not started", lambda: outer("b").throw(OSError("early")))
    print(list(outer("c")))
    d = outer("d")
    next(d)
    d.close()
    d.close()
    s = stubborn()
    next(s)
    show("close", s.close)
    print(next(s))
    show("return through finally", lambda: next(s))
    show("leak", lambda: list(leaky()))
    c = through(Countdown())
    print(next(c), c.send(1), list(c))
    c = through(Countdown())
    next(c)
    c.close()
    plain = through([1, 2])
    next(plain)
    show("no send", lambda: plain.send(1))
    squares = (i * i for i in range(5))
    print(next(squares), squares.send(None), squares.close(), list(squares))


def reentry() -> None:
    def selfish() -> Iterator[int]:
        print(me.gi_running)
        yield next(me)

    me = selfish()
    show("running", lambda: next(me))
    show("then", lambda: next(me))


def handler() -> Generator[int, None, None]:
    try:
        raise KeyError("inner")
    except KeyError:
        yield 1
        yield 2
        raise


def fail() -> None:
    raise ValueError("outside")


def handled() -> None:
    g = handler()
    next(g)
    show("not leaked", fail)
    try:
        raise OSError("caller")
    except OSError:
        next(g)
        show("caller's", fail)
    show("own", lambda: next(g))
    h = handler()
    next(h)
    show("thrown", lambda: h.throw(ValueError("thrown")))
    show("none left", fail)


class Noisy:
    def __init__(self, name: str) -> None:
        self.name = name

    def __enter__(self) -> None:
        print("enter", self.name)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        print("exit", self.name, repr(error))

    def __del__(self) -> None:
        print("del", self.name)


def holder(name: str) -> Iterator[int]:
    held = Noisy(name)
    yield 1
    yield 10 // len(held.name)


def managed() -> Iterator[int]:
    with Noisy("with"):
        yield 1


def abandoning() -> Iterator[int]:
    with Noisy("temporary"):
        yield 0
    try:
        for item in guarded("abandoned"):
            yield item
    except KeyError:
        yield -1


def cyclic(box: list[Iterator[int]]) -> Iterator[int]:
    try:
        yield len(box)
    finally:
        print("cycle closed")


def make_cycle() -> None:
    box: list[Iterator[int]] = []
    box.append(cyclic(box))
    next(box[0])


def dropping() -> None:
    for _ in outer("loop"):
        break
    print("after the loop")
    print(next(managed()), any(guarded("any")))
    g = guarded("first")
    next(g)
    g = guarded("never started")
    kept = holder("kept")
    print(list(kept), next(holder("dropped")))
    failing = holder("")
    show("error", lambda: list(failing))
    shared = count(5)
    next(through(shared))
    print(list(shared))
    left = abandoning()
    print(next(left), next(left), left.throw(KeyError))
    make_cycle()
    gc.collect()


def letters(text: str) -> Iterator[str]:
    yield from text


def numbers(n: int) -> Iterator[str]:
    yield from map(str, count(n))


def scheduling() -> None:
    ready = deque([letters("ab")])
    ready.append(numbers(3))
    while ready:
        task = ready.popleft()
        for step in task:
            print(step, end=" ")
            ready.append(task)
            break
    print()


for part in (basics, recursion, sending, throwing, reentry, handled, dropping, scheduling):
    part()
at_exit = guarded("at exit")
next(at_exit)
