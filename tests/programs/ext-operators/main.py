"""Operators, subscripts and methods of built-in objects held in `Any`."""

from typing import Any

import empty  # noqa: F401


def arithmetic(op: str, a: Any, b: Any) -> Any:
    if op == "+":
        return a + b
    if op == "-":
        return a - b
    if op == "/":
        return a / b
    if op == "//":
        return a // b
    if op == "&":
        return a & b
    if op == "|":
        return a | b
    if op == "^":
        return a ^ b
    if op == "<":
        return a < b
    if op == "==":
        return a == b
    if op == "in":
        return a in b
    return a[b]


def check_pairs(values: Any) -> None:
    for op in ["+", "-", "/", "//", "&", "|", "^", "<", "==", "in", "[]"]:
        for a in values:
            for b in values:
                try:
                    print(repr(arithmetic(op, a, b)), end="; ")
                except (TypeError, LookupError, ArithmeticError, ValueError) as e:
                    print(type(e).__name__, e, end="; ")
            print()


def check_numbers() -> None:
    one: Any = 1
    wide: Any = (one << 100) + 12345
    check_pairs([0, True, -7, 2.5, wide, -wide * 3])
    print(wide % 1000, -wide >> 3, ~wide, abs(-wide), wide**2, 2**one, one**-1, 7 % -wide)
    print(f"{wide:x} {wide:#034X} {-wide:*^50,} {wide:.3e} {wide:+045_} {one:>4} {one / 3:.2f}")
    print(wide.bit_length(), wide.to_bytes(13, "little").hex(), float(wide), int(one * 2.5))
    total: Any = 10
    total += 5
    total *= wide
    total //= 7
    total <<= 2
    print(total, hash(one) == hash(one / 1), [10, 20, 30][one], bool(one - 1))


def check_sequences() -> None:
    check_pairs([1, None, "aé", b"ab", bytearray(b"b"), (1, "aé"), [None], {1: 2}])
    items: Any = [5, 3, 8, 1]
    alias: Any = items
    items += (9, 0)
    items[1:3] = "abc"
    print(alias, items[::-2], items.pop(), items.index("b"), items * 2, 2 * items[:1])
    items[::3] = [None, True]
    items.remove("a")
    print(items, items.count(1), len(items))
    numbers: Any = [3, 1.5, True, -2]
    numbers.sort(reverse=True)
    print(numbers)
    table: Any = {"b": 1, (1, 2): [3]}
    table[4.0] = "four"
    table.update(c=None)
    print(table, table[4], table.get("z", 0), table.pop("b"), table.keys(), table.items())
    for key, value in table.items():
        print(key, value)


def check_text() -> None:
    text: Any = "  Straße, 日本, 🙂 \n"
    print(text.strip().upper().split(", "), text.split(), text.rsplit(None, 1), text[3:-4:2])
    print(text.find("日"), text.replace(", ", "|"), text.partition(","), f"{text[2:5]:-^9}")
    for encoding in ["utf-8", "UTF_16_BE", "utf-32-le", "latin1", "ascii", "klingon"]:
        for errors in ["strict", "replace", "ignore", "backslashreplace", "xmlcharrefreplace"]:
            try:
                print(text.encode(encoding, errors))
            except (UnicodeError, LookupError) as e:
                print(type(e).__name__, e)
    broken: Any = [b"a\xff", b"\xe2\x82", b"\xed\xa0\x80z", b"\x00\xd8a\x00", b"\xf0\x9f\x99A"]
    for data in broken:
        for encoding in ["utf-8", "utf-16-le", "utf-32-be", "ascii"]:
            for errors in ["strict", "replace", "backslashreplace", "surrogatepass"]:
                try:
                    print(ascii(data.decode(encoding, errors)))
                except UnicodeDecodeError as e:
                    print(e)


class Term:
    def __init__(self, text: str) -> None:
        self.text = text

    def __ge__(self, other: object) -> str:
        return f"{self.text} >= {other}"

    def __eq__(self, other: object) -> list[str]:
        return NotImplemented if other is None else [self.text] * len(str(other))

    def __add__(self, other: object) -> str:
        return "sum" if isinstance(other, int) else NotImplemented


def check_results() -> None:
    x: Any = Term("x")
    one: Any = 1
    print(x >= 0, 1 <= x, x == 10, x == "", x != "", x == None, 0 < one <= x)  # noqa: E711
    print(Term("y") >= one, one == Term("y"), Term("y") + one, "yes" if x == "" else "no")
    try:
        print(x + "a")
    except TypeError as e:
        print(e)


def main() -> None:
    check_results()
    check_numbers()
    check_sequences()
    check_text()


if __name__ == "__main__":
    main()
