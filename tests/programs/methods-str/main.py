"""Every method of str, over seeded arguments."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


ALPHABETS = ["ab ", "aé€😀 ", "aA1 -+\t\n\r", "ΣσǅßİA'\u0301²٣_", 'a\x1c\x85\u2028\xa0\0\ud800"\\']


def draw(dice: Dice, alphabet: str, longest: int) -> str:
    return "".join([alphabet[dice.below(len(alphabet))] for _ in range(dice.below(longest + 1))])


def search(text: str, part: str, start: int | None, end: int | None) -> None:
    print(ascii(text), ascii(part), start, end, part in text, text.count(part, start, end))
    print(
        text.find(part, start, end), text.rfind(part, start, end), text.find(part), text.rfind(part)
    )
    print(
        text.startswith(part, start, end),
        text.endswith(part, start, end),
        text.endswith((part, "a")),
    )
    try:
        print(ascii((text.index(part, start, end), text.rindex(part, start, end))))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


def cut(text: str, part: str, limit: int) -> None:
    print(
        ascii(
            [
                text.strip(),
                text.lstrip(),
                text.rstrip(),
                text.strip(part),
                text.lstrip(part),
                text.rstrip(part),
            ]
        )
    )
    print(
        ascii([text.removeprefix(part), text.removesuffix(part), text.replace(part, "<>", limit)])
    )
    print(ascii([text.split(), text.split(None, limit), text.rsplit(maxsplit=limit)]))
    print(ascii([text.splitlines(), text.splitlines(True)]), ascii(part.join([text, part, text])))
    try:
        print(ascii([text.split(part, limit), text.rsplit(part, limit)]))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii([text.partition(part), text.rpartition(part)]))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


def lay_out(text: str, fill: str, width: int) -> None:
    print(
        ascii(
            [
                text.center(width),
                text.ljust(width),
                text.rjust(width),
                text.zfill(width),
                text.expandtabs(width),
            ]
        )
    )
    print(ascii([text * (width - 6), 2 * text, text + fill]))
    try:
        print(ascii([text.center(width, fill), text.ljust(width, fill), text.rjust(width, fill)]))
    except TypeError as error:
        print(type(error).__name__, ascii(str(error)))


def classify(text: str, other: str) -> None:
    print(ascii([text.lower(), text.upper(), text.title(), text.capitalize(), text.swapcase()]))
    print(
        text.isalpha(),
        text.isalnum(),
        text.isdigit(),
        text.isspace(),
        text.isascii(),
        text.islower(),
        text.isupper(),
        text.istitle(),
    )
    print(
        text == other,
        text != other,
        text < other,
        text <= other,
        text > other,
        text >= other,
        bool(text),
    )


def subscript(text: str, start: int | None, end: int | None, step: int) -> None:
    print(len(text), ascii(text[start:end]), ascii(list(text)), ascii(list(reversed(text))))
    try:
        print(ascii(text[start:end:step]))
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text[step * 2]))
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))


def bound(dice: Dice) -> int | None:
    return None if dice.below(4) == 0 else dice.below(21) - 10


def translate(text: str, part: str) -> None:
    print(
        ascii(text.translate(str.maketrans("aé", "€b", part))),
        ascii(text.translate({97: "<a>", 32: None})),
    )
    print(ascii(text.translate(str.maketrans({"a": "AA", "€": ""}))))
    try:
        print(ascii(str.maketrans(part, "xy")))
    except (ValueError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(ord(part)))
    except (ValueError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))


def index_while_growing(dice: Dice) -> None:
    text = ""
    total = 0
    for _ in range(2000):
        text += draw(dice, ALPHABETS[1], 3) + "é"
        total += ord(text[dice.below(len(text))]) + ord(text[-1])
    text += text
    print(len(text), total, sum([ord(text[i]) * ord(text[-1 - i]) % 7 for i in range(len(text))]))


def around_word_sizes(dice: Dice) -> None:
    """Short text is moved 16 bytes at a time, and separators are found 64 at a time."""
    for size in range(140):
        alphabet = ["abcdefg ,", "ab\x08\t\r\x0e\x1b\x1c !,", "abcdefghijklmnopqrstu,", "abé ,"][size % 4]
        text = "".join([alphabet[dice.below(len(alphabet))] for _ in range(size)])
        pieces, raw = text.split(","), text.encode()
        print(ascii((text.split(), pieces, raw.split(), bytearray(raw).split(b","), "-".join(pieces))))
        slices = [text[start : start + size % 19] for start in range(0, size, 3)]
        counts = {piece + "": len(piece) for piece in slices + pieces}
        print(ascii(counts), [f"{a}{b}" == text[: len(a) + len(b)] for a, b in zip(pieces, slices)])


def main() -> None:
    dice = Dice(1)
    for turn in range(400):
        alphabet = ALPHABETS[turn % len(ALPHABETS)]
        text = draw(dice, alphabet, 10)
        part = draw(dice, alphabet, 2)
        search(text, part, bound(dice), bound(dice))
        cut(text, part, dice.below(5) - 2)
        lay_out(text, part, dice.below(12) - 2)
        classify(text, part)
        subscript(text, bound(dice), bound(dice), dice.below(7) - 3)
        print(ascii(text.casefold()), ascii(repr(text)), hash(text + part) == hash(f"{text}{part}"))
        print(part.isdecimal(), part.isnumeric(), part.isidentifier(), part.isprintable())
        translate(text, part)
    index_while_growing(dice)
    around_word_sizes(dice)


if __name__ == "__main__":
    main()
