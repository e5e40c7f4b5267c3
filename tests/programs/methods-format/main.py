"""format(), % and str.format with seeded templates."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


SPEC_PARTS = [
    ["<", ">", "=", "^", "*<", "é^"],
    ["+", "-", " "],
    ["z"],
    ["#"],
    ["0"],
    ["1", "9", "14"],
    [",", "_"],
    [".0", ".3", ".12", "."],
    list("sdxXbocneEfFgG%q"),
]
PERCENT_PARTS = [["-"], ["+", " "], ["#"], ["0"], ["1", "9", "*"], [".0", ".3", ".", ".*"]]
FIELDS = [
    "{}",
    "{0}",
    "{1!r}",
    "{2}",
    "{3}",
    "{name}",
    "{other}",
    "{{",
    "}}",
    "é",
    "{0:{1}}",
    "{:>{}}",
    "{2[0]}",
    "{name!a:^9}",
    "{",
    "}",
    "{0!x}",
    "{0!}",
    "{2[5]}",
    "{0:d}",
]
INTEGERS = [0, 7, -7, 255, -1234567, 9223372036854775807]
FLOATS = [0.0, -0.0, 2.5, -0.0004, 1234567.891, 1e22, float("inf"), float("nan")]


def compose(dice: Dice, parts: list[list[str]]) -> str:
    return "".join([choices[dice.below(len(choices))] for choices in parts if dice.below(3) == 0])


def with_spec(spec: str, number: int, real: float) -> None:
    try:
        print(ascii(format(number % 100000 if "c" in spec else number, spec)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(format(real, spec)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(format("aé😀z", spec)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(format(number > 0, spec)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(format(complex(real, 1.5), spec)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))


def with_percent(template: str, number: int, real: float) -> None:
    try:
        print(ascii(template % (number % 100000 - 50)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template % real))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template % "é"))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template % (-6, real)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template % (8, 2, True)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template.replace("%", "%(key)", 1) % {"key": 65}))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template.encode() % (b"ab",)))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template.encode() % 65))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))


def with_braces(template: str) -> None:
    try:
        print(ascii(template.format("x", 4, [1.5], name="né")))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(template.format_map({"name": "n"})))
    except (ValueError, TypeError, OverflowError, IndexError, KeyError) as error:
        print(type(error).__name__, ascii(str(error)))


def with_literal_templates() -> None:
    """The first kind shows each value before it computes the next; the second does not."""
    items = [1, 2, 3, 4, 5]
    print("%s %r 100%%" % (items, items.pop()), "%s %d" % (items, items.pop()))
    print("%-12s|%06.2r|%.a|%+ #3a|%.05s" % (items, "é", 1.5, "é", items.pop()), "%%" % ())
    print("%100s" % (items,), "%.100s %s" % (items, items.pop()), "%s" % ((1, None),))


def with_surrogates() -> None:
    try:
        print("a" + chr(0xDC80) + chr(0xD800) + chr(0xDC81))
    except UnicodeEncodeError as error:
        print(error)


def main() -> None:
    with_surrogates()
    with_literal_templates()
    for template in ["{" + "9" * 20 + "}", "{" + "9" * 20 + "x}", "{12:{nobody}}", "{0!x:{9}}"]:
        with_braces(template)
    dice = Dice(5)
    for _ in range(600):
        number = INTEGERS[dice.below(len(INTEGERS))]
        real = FLOATS[dice.below(len(FLOATS))]
        with_spec(compose(dice, SPEC_PARTS), number, real)
        with_percent(
            "[%" + compose(dice, PERCENT_PARTS) + "sradixXoeEfgGcq"[dice.below(15)] + "%%]",
            number,
            real,
        )
        with_braces("".join([FIELDS[dice.below(len(FIELDS))] for _ in range(dice.below(4))]))


if __name__ == "__main__":
    main()
