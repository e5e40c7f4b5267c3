# postc: not-on x86_64-windows-gnu s390x-linux-musl wasm32-wasi, as it shows facts of the system
"""Seeded operations on files in every mode. What is on the disk is compared after each one."""

import io
import os
import random
import sys
import zlib
from pathlib import Path
from typing import BinaryIO, TextIO

PATH = os.path.join(os.environ.get("TMPDIR", "."), "sequence")
MODES = ["r", "w", "a", "r+", "r+", "w+", "a+", "a+"]
PIECES = ["a", "line", "\n", "\n", "\r\n", "é", "€", "😀", "x" * 70, "\r"]
ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "latin-1", "cp1252", "utf-16", "utf-16-be", "utf-32"]
NEWLINES = [None, None, "", "\n", "\r", "\r\n"]


def pick(bound: int) -> int:
    return random.randrange(bound)


def amount() -> int:
    return random.choice([0, 1, 2, 3, 5, 16, 17, 40, 4096, 5000, 8192, 9000])


def text(count: int, is_plain: bool = False) -> str:
    pattern = "".join(random.choice(PIECES[: -1 if is_plain else None]) for _ in range(min(count, 11)))
    whole = (pattern * (count // max(len(pattern), 1) + 1))[:count]
    return whole.rstrip("\r") if is_plain else whole


def brief(data: bytes) -> str:
    return repr(data) if len(data) < 20 else f"{len(data)}:{zlib.crc32(data)}"


def shown(data: str) -> str:
    return brief(data.encode("utf-8", "surrogatepass"))


def binary_step(file: BinaryIO, way: int, is_raw: bool) -> str:
    size = amount()
    if way < 3:
        return brief(file.read(size))
    if way < 5:
        return brief(file.readline(size if pick(3) == 0 else -1))
    if way < 8:
        return str(file.write(text(size).encode()[:size]))
    if way < 10:
        return str(file.seek(size))
    if way == 10:
        return str(file.seek(-min(size, file.tell()), 1))
    if way == 11:
        return str(file.seek(0, 2))
    if way == 12:
        return brief(file.read())
    if way == 13:
        return str(file.truncate(size if pick(2) else None))
    if way == 14:
        room = bytearray(size)
        return f"{file.readinto(room)} {brief(bytes(room))}"
    if way == 15 and not is_raw and file.readable():
        return brief(file.peek())
    if way == 16 and file.writable():
        file.flush()  # without this, early CPython 3.12's `read1` loses its place
    if way == 16 and not is_raw and file.readable():
        return brief(file.read1(size - 1))
    return str(file.tell())


def text_step(file: TextIO, way: int, places: list[int], is_plain: bool) -> str:
    size = amount()
    if way < 6 and file.writable():
        file.flush()  # as for `read1`
    if way < 2:
        return shown(file.read(size))
    if way < 5:
        return shown(file.readline(size if pick(3) == 0 else -1))
    if way == 5:
        line = shown(next(file, "end"))
        if file.writable():
            file.write("after")
        file.seek(random.choice(places))
        return line
    if way < 9:
        return str(file.write(text(size, is_plain)))
    if way < 11:
        file.seek(random.choice(places))
    elif way == 11:
        return str(file.seek(0, 2))
    elif way == 12:
        return shown(file.read())
    elif way == 13:
        return str(file.truncate(None if pick(2) else 0))
    elif way == 14 and file.encoding == "latin-1":
        return str(file.buffer.write(b"raw"))
    elif is_plain:
        places.append(file.tell())
        return str(places[-1])
    else:
        file.tell()
    return ""


def sequence() -> None:
    mode, encoding = random.choice(MODES), random.choice(ENCODINGS)
    errors = random.choice(["strict", "replace"]) if encoding.startswith("utf") else "replace"
    newline = random.choice(NEWLINES)
    # At a lone carriage return, or with a mark, CPython's position holds more than an offset.
    is_plain = pick(4) > 0 and newline != "" and encoding not in ("utf-8-sig", "utf-16", "utf-32")
    Path(PATH).write_bytes(text(amount() * 3, is_plain).encode(encoding, errors))
    is_binary = pick(2) == 0
    buffering = random.choice([-1, -1, 0 if is_binary else 1, 16, 20000])
    if is_binary:
        file = open(PATH, mode + "b", buffering)
    else:
        file = open(PATH, mode, buffering, encoding, errors, newline)
    print(file.mode, buffering, encoding, errors, repr(newline), end=" ")
    places = [0]
    for _ in range(14):
        way = pick(19)
        try:
            if isinstance(file, io.TextIOBase):
                result = text_step(file, way, places, is_plain)
            else:
                result = binary_step(file, way, buffering == 0)
        except UnicodeError:
            print("UnicodeError", end=" ")
            break
        except OSError as error:
            result = str(error)
        print(f"{way}={result}/{os.path.getsize(PATH)}", end=" ")
    file.close()
    print(brief(Path(PATH).read_bytes()))


def chosen_modes() -> None:
    for mode in ("w", "ab", "a", "rb", "r", "r+b"):
        with Path(PATH).open(mode) as file:
            for data in ("text", b"bytes"):
                try:
                    print(file.mode, file.write(data) if file.writable() else file.read())
                    if file.writable():
                        file.writelines([data])
                except TypeError as error:
                    print(error)


def while_iterating() -> None:
    with open(PATH, "w+") as file:
        file.write("one\ntwo\n")
        file.seek(0)
        for _ in file:
            try:
                file.tell()
            except OSError:
                print("no position")
        print(file.tell())
    print("text waits above", end=" ")
    sys.stdout.buffer.write(b"bytes ")
    print(flush=True)


def main() -> None:
    chosen_modes()
    while_iterating()
    for seed in range(600):
        random.seed(seed + sum(map(int, sys.argv[1:])))
        sequence()
    os.remove(PATH)


if __name__ == "__main__":
    main()
