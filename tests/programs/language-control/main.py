"""Leaving `try` and `with` in every way, closures, lazy generators and the order of evaluation."""

from collections.abc import Callable, Iterator


def leave(inner: str, outer: str) -> str:
    trail = ""
    for i in range(2):
        try:
            try:
                trail += f"t{i}"
                if inner == "break":
                    break
                if inner == "continue":
                    continue
                if inner == "return":
                    return trail + "R"
                if inner == "raise":
                    raise KeyError(trail)
                if inner == "caught":
                    raise ValueError(trail)
            except ValueError as error:
                trail += f"x({error})"
                if i:
                    raise
                continue
            else:
                trail += "e"
            finally:
                trail += "f"
                if outer == "break":
                    break
                if outer == "continue":
                    continue
                if outer == "return":
                    return trail + "F"
                if outer == "raise":
                    raise IndexError(trail)
        finally:
            trail += "g"
    else:
        trail += "E"
    return trail


def exits() -> None:
    ways = ["fall", "break", "continue", "return", "raise"]
    for inner in [*ways, "caught"]:
        for outer in ways:
            try:
                print(inner, outer, leave(inner, outer))
            except Exception as error:
                print(inner, outer, repr(error), repr(error.__context__))
    try:
        raise
    except RuntimeError as error:
        print(error, error.__context__)


class Guard:
    def __init__(self, name: str, swallow: bool = False, fail: str = "") -> None:
        self.name, self.swallow, self.fail = name, swallow, fail

    def __enter__(self) -> str:
        if self.fail == "enter":
            raise OSError(self.name)
        return self.name * 2

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: object
    ) -> bool:
        print("exit", self.name, kind and kind.__name__, repr(error))
        if self.fail == "exit":
            raise OSError(self.name)
        return self.swallow


def guarded(fail: str, swallow: bool) -> str:
    for i in range(4):
        with Guard("a", swallow) as a, Guard("b", fail=fail) as b:
            if i == 0:
                continue
            if i == 1:
                raise KeyError(a + b)
            return a + b
    return "end"


def managers() -> None:
    for fail in ["", "enter", "exit"]:
        for swallow in [False, True]:
            try:
                print(guarded(fail, swallow))
            except Exception as error:
                print(repr(error), repr(error.__context__))


def reraise() -> None:
    raise


def chains() -> None:
    try:
        try:
            raise KeyError("outer")
        except KeyError:
            try:
                raise ValueError("inner")
            except ValueError:
                pass
            reraise()
    except KeyError as error:
        print(repr(error), error.__context__)
    saved: list[Exception] = []
    for cause in [None, TypeError("t")]:
        try:
            try:
                print([1][2])
            except IndexError:
                raise ValueError from cause
        except ValueError as error:
            saved.append(error)
    print([(e.__cause__, e.__context__, e.__suppress_context__) for e in saved])


def closures() -> None:
    late: list[Callable[[], str]] = []
    early: list[Callable[[], str]] = []
    for i in range(3):
        text = str(i) * 2

        def read() -> str:
            return f"{i}{text}"

        def bound(j: int = i, kept: str = text) -> str:
            return f"{j}{kept}"

        late.append(read)
        early.append(bound)
    print([f() for f in late], [f() for f in early], late[0] is late[1], late[0] == late[0])
    text = "changed"
    print(late[0]())


def adder(step: int) -> Callable[[int], Callable[[], int]]:
    def middle(start: int) -> Callable[[], int]:
        def inner() -> int:
            return start + step

        start *= 2
        return inner

    step += 100
    return middle


def recursive_closures() -> None:
    seen: list[int] = []

    def even(n: int) -> bool:
        seen.append(n)
        return n == 0 or not even(n - 1)

    def factorial(n: int) -> int:
        return n * factorial(n - 1) if n else len(seen)

    print(even(6), factorial(5), adder(1)(2)())


def generators() -> None:
    lazies: list[Iterator[int]] = []
    for k in range(1, 4):
        lazies.append(k * x for x in range(k))
    print([list(g) for g in lazies], [list(g) for g in lazies])
    source = [1, 2, 3]
    picked = (x for x in source if x in source)
    source = [2, 3, 4]
    print(list(picked))
    numbers: Iterator[int] = iter(range(2, 30))
    for _ in range(3):
        prime = next(numbers)
        numbers = (n for n in numbers if n % prime)
    print(list(numbers))
    failing = (10 // x for x in [1, 0, 2])
    try:
        for value in failing:
            print(value)
    except ZeroDivisionError:
        print(list(failing))
    x = "outer"
    print([x for x in range(2)], x, [[x for x in range(x)] for x in range(3)])
    shared = (n for n in range(7))
    print(list(zip(shared, shared)), any(n > 1 for n in source), next(shared, "empty"))
    print([total := 0] + [total := total + n for n in source], total)


def stop_inside() -> None:
    empty = iter([1])
    try:
        print(list(next(empty) for _ in range(2)))
    except RuntimeError as error:
        print(error)
    try:
        print([next(empty) for _ in range(2)])
    except StopIteration:
        print("stopped")
    try:
        print(sum(next(empty) for _ in range(2)))
    except RuntimeError as error:
        print(error)


def say[T](value: T) -> T:
    print(value, end=" ")
    return value


def three(a: int, b: int = 0, *, c: int = 0) -> int:
    return a * 100 + b * 10 + c


def remember(item: int, seen: list[int] = []) -> list[int]:
    seen.append(item)
    return seen


def order() -> None:
    print(three(c=say(1), b=say(2), a=say(3)), {say(4): say(5), say(6): say(7)})
    xs = [0, 1, 2]
    xs[say(0)] = say(2)
    xs[say(1)] += say(3)
    i = 0
    i, xs[i] = 2, 9
    i = xs[i] = 1
    print(xs, say(1) < say(2) < say(0) < say(9), say(3) in [say(3), say(4)])
    n = 1
    print(n + (n := 5) + n, n, [n, (n := 6), n], three(n, (n := 7)))
    n += (n := 1)
    print(n, say(2) > say(1), say(1) not in (say(2), say(1), say(3)))
    print(remember(1), remember(2), remember(3, []))
    limit = 3
    for j in range(limit):
        limit = 0
        j += 10
    print(j, f"{say(1.5):{say(6)}.{say(2)}f}", xs[say(0) : say(2) : say(1)])


def descend(depth: int, trail: list[str]) -> int:
    return descend(depth + 1, [str(depth)]) + len(trail)


def spin(n: int) -> int:
    return spin(n + 1)


class Loop:
    def __repr__(self) -> str:
        return f"<{self!r}>"


def recursion() -> None:
    for _ in range(2):
        try:
            descend(0, [])
        except RecursionError as error:
            print(error)
    try:
        spin(0)
    except RecursionError:
        print("tail call")
    try:
        print(Loop())
    except RecursionError:
        print("repr")


if __name__ == "__main__":
    exits()
    managers()
    chains()
    closures()
    recursive_closures()
    generators()
    stop_inside()
    order()
    recursion()
