"""Every method of bytearray, over seeded arguments."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


ALPHABETS = [b"ab ", b"aA1 -+\t\n\r", b"a\0\xff\x1c\x85'\"\\"]


def draw(dice: Dice, alphabet: bytes, longest: int) -> bytearray:
    return bytearray([alphabet[dice.below(len(alphabet))] for _ in range(dice.below(longest + 1))])


def search(text: bytearray, part: bytearray, start: int | None, end: int | None) -> None:
    print(ascii(text), ascii(part), start, end, part in text, text.count(part, start, end))
    print(
        text.find(part, start, end), text.rfind(part, start, end), text.find(part), text.rfind(part)
    )
    print(
        text.startswith(part, start, end),
        text.endswith(part, start, end),
        text.endswith((part, b"a")),
    )
    try:
        print(ascii((text.index(part, start, end), text.rindex(part, start, end))))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


def cut(text: bytearray, part: bytearray, limit: int) -> None:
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
        ascii([text.removeprefix(part), text.removesuffix(part), text.replace(part, b"<>", limit)])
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


def lay_out(text: bytearray, fill: bytearray, width: int) -> None:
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


def classify(text: bytearray, other: bytearray) -> None:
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


def subscript(text: bytearray, start: int | None, end: int | None, step: int) -> None:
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


def mutate(
    text: bytearray, part: bytearray, index: int, value: int, start: int | None, end: int | None
) -> None:
    try:
        text[index] = value
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        text[start:end] = part
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        text[start : end : index % 5 - 2] = part
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(text.append(value), text.insert(index, value))
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.pop(index)))
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.remove(value)))
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.extend([1, value])))
    except (ValueError, IndexError) as error:
        print(type(error).__name__, ascii(str(error)))
    text += part
    text.extend(text)
    text *= index % 3
    text.reverse()
    kept = text.copy()
    text.clear()
    print(text, kept, kept == bytes(kept), bytes(kept) + part)


def convert(text: bytearray, part: bytearray, number: int) -> None:
    print(text.hex(), text.hex(":", number % 7 - 3), bytearray.fromhex(text.hex(" ")))
    print(text.translate(bytes.maketrans(b"ab", b"ba"), part), text.translate(None, delete=part))
    try:
        print(ascii((number in text, text.find(number), text.count(number))))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(bytearray([number])))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(bytearray(number // 40)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(bytearray.fromhex(text.decode("latin-1"))))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.translate(part)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(2)
    for turn in range(240):
        alphabet = ALPHABETS[turn % len(ALPHABETS)]
        text = draw(dice, alphabet, 10)
        part = draw(dice, alphabet, 2)
        search(text, part, bound(dice), bound(dice))
        cut(text, part, dice.below(5) - 2)
        lay_out(text, part, dice.below(12) - 2)
        classify(text, part)
        subscript(text, bound(dice), bound(dice), dice.below(7) - 3)
        convert(text, part, dice.below(340) - 40)
        mutate(text, part, dice.below(21) - 10, dice.below(300) - 20, bound(dice), bound(dice))


if __name__ == "__main__":
    main()
