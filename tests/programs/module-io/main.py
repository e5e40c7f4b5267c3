"""StringIO and BytesIO, under seeded operations and in the place of files."""

import io
import sys
from typing import BinaryIO, TextIO


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def text_step(dice: Dice, file: io.StringIO) -> None:
    number = dice.below(14) - 2
    match dice.below(8):
        case 0 | 1:
            print(file.write("".join("aé\n\r"[dice.below(4)] for _ in range(dice.below(6)))))
        case 2:
            print(repr(file.read(number)))
        case 3:
            print(repr(file.readline(number)))
        case 4:
            print(file.seek(number))
        case 5:
            print(file.seek(number // 8, dice.below(4)))
        case 6:
            print(file.truncate(number + 1))
        case _:
            print(file.readlines())


def binary_step(dice: Dice, file: io.BytesIO) -> None:
    number = dice.below(14) - 2
    match dice.below(7):
        case 0 | 1:
            print(file.write(b"ab\ncd"[: dice.below(6)]))
        case 2:
            print(file.read(number))
        case 3:
            print(file.readline(number))
        case 4:
            print(file.seek(number - 2, dice.below(4)))
        case 5:
            print(file.truncate(number + 1))
        case _:
            target = bytearray(2)
            print(file.readinto(target), target, list(file))


def report(out: TextIO) -> None:
    out.write("total: ")
    print(1, 2.5, sep="|", file=out, flush=True)
    out.writelines(["a\n", "b\n"])


def stamp(out: BinaryIO) -> int:
    out.write(b"\x01\x02")
    out.write(bytearray(b"\x03"))
    return out.tell()


def main() -> None:
    dice = Dice(6)
    newlines: list[str | None] = ["\n", None, "", "\r", "\r\n"]
    for newline in newlines:
        text = io.StringIO("one\r\ntwo\n", newline=newline)
        for _ in range(150):
            try:
                text_step(dice, text)
            except Exception as error:
                show(error)
            print(text.tell(), repr(text.getvalue()))
    binary = io.BytesIO(b"start\n")
    for _ in range(300):
        try:
            binary_step(dice, binary)
        except Exception as error:
            show(error)
        print(binary.tell(), binary.getvalue())
    report(sys.stdout)
    with io.StringIO() as out:
        report(out)
        print(repr(out.getvalue()), out.closed, out.seekable(), out.isatty())
    try:
        out.getvalue()
    except Exception as error:
        show(error)
    with io.BytesIO() as packed:
        print(stamp(packed), packed.getvalue())
    try:
        packed.read()
    except Exception as error:
        show(error)
    try:
        io.StringIO().fileno()
    except Exception as error:
        show(error)
    try:
        io.StringIO(newline="x")
    except Exception as error:
        show(error)
    print([line.strip() for line in io.StringIO("x\ny")])


if __name__ == "__main__":
    main()
