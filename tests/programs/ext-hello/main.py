"""A hand-written module with a stub: constants, state and every calling convention."""

from typing import Any

from samples.hello import ANSWER, GREETING, add, count_calls, describe, divide, greet, last


def misuse(function: Any) -> None:
    print(function.__name__, function.__module__, function.__doc__, function)
    try:
        function(1, 2, 3)
    except TypeError as e:
        print(e)
    try:
        function(size=1)
    except TypeError as e:
        print(e)


def main() -> None:
    print(ANSWER, GREETING, greet("wörld 🙂"), count_calls(), count_calls())
    total: int = add(40, -2)
    print(total + 1, divide(3.0), divide(divisor=8.0, dividend=2.0), divide(1.0, divisor=4.0))
    print(last(), last(1, "two"), last(1, 2, 3, 4, 5, 6.5))
    print(describe(), describe(1, 2, b=None, a="x"))
    functions: list[Any] = [greet, count_calls, add, divide, last]
    for function in functions:
        misuse(function)


if __name__ == "__main__":
    main()
