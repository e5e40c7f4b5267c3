# postc: not-on s390x-linux-musl, as it shows the native byte order; x86_64-windows-gnu, as it shows line ends
"""Text and binary files and standard input, over seeded operations."""

import os
import sys
from typing import BinaryIO, TextIO


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def pick[T](self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]


PATH = os.environ.get("TMPDIR", "/tmp") + f"/methods-files-{os.getpid()}-é"
PIECES = ["a", "bc", " ", "\n", "\n", "\r", "\r\n", "é", "€", "😀"]
SIZES = [-1, 0, 1, 2, 3, 7, 100, 2**20]
NEWLINES: list[str | None] = [None, None, "", "\n", "\r", "\r\n"]
ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "ascii"]


def draw(dice: Dice, longest: int) -> str:
    return "".join([dice.pick(PIECES) for _ in range(dice.below(longest + 1))])


def report(error: Exception) -> None:
    print(type(error).__name__, str(error).replace(PATH, "PATH"))


def store(data: bytes) -> None:
    with open(PATH, "wb") as file:
        file.write(data)


def stored() -> bytes:
    with open(PATH, "rb") as file:
        return file.read()


def open_binary(dice: Dice) -> BinaryIO:
    match dice.below(6):
        case 0:
            return open(PATH, "rb")
        case 1:
            return open(PATH, "wb")
        case 2:
            return open(PATH, "ab")
        case 3:
            return open(PATH, "w+b")
        case _:
            return open(PATH, "r+b")


def use_binary(dice: Dice, file: BinaryIO) -> None:
    size, data = dice.pick(SIZES), draw(dice, 4).encode()
    match dice.below(13):
        case 0:
            print("read", size, file.read(size))
        case 1:
            print("readline", size, file.readline(size))
        case 2:
            print("readlines", size, file.readlines(size))
        case 3 | 4:
            print("write", file.write(data), file.write(bytearray(data)))
        case 5:
            file.writelines([data, b"\n"])
        case 6 | 7:
            print("seek", file.seek(dice.below(12) - 2), file.tell())
        case 8:
            file.flush()
            print("seek", file.seek(dice.below(9) - 6, 1 + dice.below(2)))
        case 9:
            file.flush()
            print("truncate", file.truncate(dice.below(20)), file.tell())
        case 10:
            print("next", next(file, None), file.tell())
        case 11:
            print(file.mode, file.closed, file.isatty(), file.seekable())
            print(file.readable(), file.writable())
        case _:
            if dice.below(4) == 0:
                file.close()


def binary_session(dice: Dice) -> None:
    store(draw(dice, 12).encode())
    with open_binary(dice) as file:
        for _ in range(10):
            try:
                use_binary(dice, file)
            except (OSError, ValueError) as error:
                report(error)
    print(file.mode, stored())


def read_text(dice: Dice, file: TextIO) -> None:
    size = dice.pick(SIZES)
    match dice.below(6):
        case 0:
            print("read", size, repr(file.read(size)))
        case 1 | 2:
            print("readline", size, repr(file.readline(size)))
        case 3:
            mark = file.tell()
            line = file.readline()
            file.seek(mark)
            print("again", repr(line), file.readline() == line)
        case 4:
            print("rewind", file.seek(0))
        case _:
            print("readlines", size, file.readlines(size))
            file.seek(0)


def text_session(dice: Dice) -> None:
    encoding = dice.pick(ENCODINGS)
    for mode in ("w", "a"):
        with open(PATH, mode, encoding=encoding, errors="replace", newline=dice.pick(NEWLINES)) as out:
            print(out.write(draw(dice, 6)), out.mode, out.encoding, out.errors)
            out.writelines([draw(dice, 2), draw(dice, 2)])
            print(draw(dice, 2), 1, file=out, end=draw(dice, 1))
    newline = dice.pick(NEWLINES)
    print(stored(), repr(newline))
    with open(PATH, encoding=encoding, newline=newline) as file:
        for _ in range(6):
            read_text(dice, file)
        print(list(file), file.seek(0, 2), repr(file.read()))


def misuse(step: int) -> None:
    store(b"caf\xe9\n")
    match step:
        case 0:
            open(PATH + ".missing")
        case 1:
            open(PATH + "/below", "w")
        case 2:
            open("/")
        case 3:
            open(PATH, "x")
        case 4:
            open(PATH, "rw")
        case 5:
            open(PATH, "q")
        case 6:
            open(PATH, encoding="nonesuch")
        case 7:
            open(PATH, newline="x")
        case 8:
            open(PATH + "\0")
        case 9:
            open(PATH, encoding="utf-8").read()
        case 10:
            open(PATH).write("a")
        case 11:
            open(PATH, "a").read()
        case 12:
            open(PATH, "w", encoding="ascii").write("aé")
        case 13:
            open(PATH).seek(1, 1)
        case 14:
            open(PATH).seek(-1)
        case 15:
            open(PATH, "rb").read(-2)
        case _:
            with open(PATH) as file:
                print(file.name == PATH)
            file.readline()


def cross_buffers(dice: Dice) -> None:
    """Lines and characters that straddle the end of a buffer."""
    with open(PATH, "w+", encoding="utf-8", newline="") as out:
        for _ in range(40):
            out.write(draw(dice, 3) * dice.below(9000) + "€" * dice.below(9000))
        out.seek(0)
        print(len(out.read()))
    with open(PATH, encoding="utf-8") as file:
        print(len(file.read(70001)), sum(len(line) ** 2 for line in file))
    with open(PATH, "rb") as raw:
        target = bytearray(70001)
        print(raw.readinto(target), sum(target), raw.peek(1)[:1], raw.read1(1), raw.readinto1(bytearray(1)))
        print(len(raw.readlines()), out.write_through)


def read_input() -> None:
    print(repr(input()), repr(input("é? ")), repr(sys.stdin.readline()), repr(sys.stdin.read(3)))
    for line in sys.stdin:
        sys.stdout.write(repr(line) + "\n")
    print(repr(sys.stdin.read()), sys.stdin.readlines(), sys.stdin.name, sys.stdin.fileno())
    try:
        input()
    except EOFError as error:
        report(error)


def main() -> None:
    dice = Dice(18)
    for _ in range(300):
        binary_session(dice)
        text_session(dice)
    for step in range(17):
        try:
            misuse(step)
        except (OSError, ValueError, LookupError) as error:
            report(error)
    cross_buffers(dice)
    os.remove(PATH)
    read_input()


if __name__ == "__main__":
    main()
