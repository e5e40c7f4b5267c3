"""Every format unit against every kind of value, and the ways in which a call can be wrong."""

from typing import Any

import arguments

UNITS = "b B h H i I L K f d D p c C s z y S Y U O s# z# y# s* z* y* w* es et es# et# O! O&"


def parse(unit: str, value: Any) -> None:
    try:
        print(unit, repr(value), repr(arguments.parse(unit, value)))
    except (TypeError, ValueError, OverflowError) as e:
        print(unit, repr(value), type(e).__name__, e)


def check_units() -> None:
    values: Any = [0, -1, 300, 70000, True, 2.5, None, "é", "a\0b", "日本", b"x", b"a\0", [1]]
    values.append(bytearray(b"y"))
    for unit in UNITS.split():
        for value in values:
            parse(unit, value)
    huge: Any = 1
    for unit in ["L", "K", "B", "d"]:
        parse(unit, (huge << 70) + 5)
    # These are as wide as a pointer.
    for unit in ["l", "k", "n"]:
        parse(unit, 123456)
        parse(unit, 1.5)


def check_positions() -> None:
    calls: Any = [(), (1,), (1, 2), (1, 2, 3, 4), (1, (2, 3)), (1, [2]), (1, (2, "x")), 7]
    for spec in ["ii", "i|ii:span", "i(ii):nest", "i(iC)", "iC;give me more", "", "C:one"]:
        for args in calls:
            try:
                print(spec, args, arguments.match(spec, args))
            except (TypeError, SystemError) as e:
                print(spec, args, type(e).__name__, e)


def check_keywords(spec: str, first: str) -> None:
    positions: Any = [(), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4)]
    keywords: Any = [{}, {"a": 5}, {"c": 7}, {"c": 7, "b": 6}, {"z": 0}, {"b": "x"}, {1: 2}]
    for args in positions:
        for kwargs in keywords:
            try:
                print(spec, args, kwargs, arguments.match(spec, args, kwargs, first, "b", "c"))
            except TypeError as e:
                print(spec, args, kwargs, e)


def main() -> None:
    check_units()
    check_positions()
    for spec in ["iii", "i|ii:f", "i|i$i:f", "ii$i:f"]:
        check_keywords(spec, "a")
        check_keywords(spec, "")
    check_keywords("|$iii:f", "a")

    data: Any = bytearray(b"abc")
    print(arguments.acquire(data, "p", "é", 1), arguments.acquire(count=3))
    try:
        arguments.acquire(data, "p", "é", "many")
    except TypeError as e:
        print(e)
    data.append(100)
    print(data)

    for which in range(11):
        try:
            print(repr(arguments.build(which)))
        except Exception as e:
            print(type(e).__name__, e)


if __name__ == "__main__":
    main()
