"""The constants of string, capwords and Template."""

import string
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def main() -> None:
    print(string.ascii_letters, string.ascii_lowercase, string.ascii_uppercase, string.digits)
    print(string.hexdigits, string.octdigits, repr(string.whitespace), repr(string.printable))
    print(string.capwords(" hello  wORLD é "), string.capwords("a-b--c d", "-"))
    dice = Dice(2)
    parts = ["$", "$", "${", "}", "a", "b_1", "2", " ", "\n", "é"]
    for _ in range(300):
        template = string.Template("".join(parts[dice.below(10)] for _ in range(dice.below(7))))
        print(repr(template.template), template.is_valid(), template.get_identifiers())
        print(repr(template.safe_substitute(a=1.5)))
        try:
            print(repr(template.substitute({"a": "A", "b_1": "B"}, a=[1])))
        except Exception as error:
            show(error)


if __name__ == "__main__":
    main()
