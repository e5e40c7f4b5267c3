#!/usr/bin/env python3
"""Load Intel HEX into an emulated flash chip, patch it and dump it again."""

import binascii
import string
import sys
from typing import Final, TextIO

PAGE: Final[int] = 32
ERASED: Final = 0xFF
DATA, END, SEGMENT, START_SEGMENT, LINEAR, START = range(6)
PRINTABLE = frozenset((string.ascii_letters + string.digits + string.punctuation + " ").encode())


class HexError(Exception):
    line = 0


class Flash:
    """NOR flash: programming can only clear bits, and erasing works on whole pages."""

    def __init__(self, base: int, pages: int) -> None:
        self.window = range(base, base + pages * PAGE)
        self.cells = bytearray([ERASED]) * len(self.window)
        self.wear = [0] * pages

    def view(self, address: int, size: int) -> memoryview:
        if address not in self.window or address + size > self.window.stop:
            raise HexError(f"{size} bytes at {address:#010x} are outside the chip")
        offset = self.window.index(address)
        return memoryview(self.cells)[offset : offset + size]

    def program(self, address: int, data: bytes | bytearray) -> bool:
        target = self.view(address, len(data))
        for i, byte in enumerate(data):
            target[i] &= byte
        return bytes(target) == data

    def rewrite(self, address: int, data: bytes) -> None:
        start = address & -PAGE
        page = self.view(start, PAGE)
        copy = bytearray(page)
        copy[address - start : address - start + len(data)] = data
        page[:] = b"\xff" * PAGE
        self.wear[(start - self.window.start) // PAGE] += 1
        self.program(start, copy)


def record(kind: int, offset: int = 0, payload: bytes = b"") -> str:
    body = bytes((len(payload), offset >> 8, offset & 0xFF, kind)) + payload
    return ":%s%02X" % (binascii.hexlify(body).decode().upper(), -sum(body) & 0xFF)


def decode(line: str) -> tuple[int, int, bytes]:
    if line[:1] != ":":
        raise HexError("no start code")
    try:
        raw = binascii.unhexlify(line[1:])
    except binascii.Error as error:
        raise HexError("not hexadecimal") from error
    size, high, low, kind, *payload, checksum = raw
    if size != len(payload):
        raise HexError(f"length says {size}, found {len(payload)}")
    if sum(raw) % 256:
        raise HexError(f"checksum {checksum:02X}, expected {-sum(raw[:-1]) % 256:02X}")
    return kind, high << 8 | low, bytes(payload)


def load(lines: list[str], flash: Flash) -> tuple[int | None, list[HexError]]:
    upper, entry = 0, None
    problems = []
    for number, line in enumerate(lines, 1):
        try:
            kind, offset, payload = decode(line.strip())
            if kind == END:
                break
            elif kind == DATA:
                if not flash.program(upper + offset, payload):
                    raise HexError("overlaps earlier data")
            elif kind in (SEGMENT, LINEAR):
                upper = int.from_bytes(payload, byteorder="big") << (16 if kind == LINEAR else 4)
            elif kind == START:
                entry = int(payload.hex(), base=16)
        except HexError as error:
            error.line = number
            problems.append(error)
    return entry, problems


def dump(flash: Flash, out: TextIO) -> None:
    previous = None
    for address in flash.window[::16]:
        row = flash.view(address, 16).tobytes()
        if row == previous:
            out.write("*\n")
            continue
        previous = row
        text = "".join(chr(b) if b in PRINTABLE else "." for b in row)
        print(f"{address:08x}  {row.hex(' ', 2)}  |{text}|", file=out)


def main() -> int:
    flash = Flash(0x0800_0000, pages=4)
    firmware = [
        record(LINEAR, payload=b"\x08\x00"),
        record(DATA, 0x00, bytes.fromhex("00500020 41000008")),
        record(DATA, 0x20, b"VER=1.0.3\0SN=????\0"),
        record(DATA, 0x70, "25 °C".encode("latin-1")),
        record(DATA, 0x04, b"\x0f"),
        record(DATA, 0x7E, b"long"),
        ":0100400055FF", ":02004000AA14", ":01004G00", "# comment",
        record(START, 0, (0x0800_0041).to_bytes(4, "big")),
        record(END),
        record(DATA, 0x10, b"ignored"),
    ]
    entry, problems = load(firmware, flash)
    for problem in problems:
        cause = f" ({problem.__cause__})" if problem.__cause__ else ""
        print(f"line {problem.line:2d}: {problem}{cause}")
    print("entry point", "none" if entry is None else hex(entry & ~1))
    flash.rewrite(flash.window[flash.cells.index(b"SN=") + 3], b"%04d" % 73)
    dump(flash, sys.stdout)
    fields = bytes(flash.cells[PAGE : 2 * PAGE]).rstrip(b"\xff\0").split(b"\0")
    print({k.decode().lower(): v for k, _, v in (f.partition(b"=") for f in fields)})
    label = flash.cells[0x70:].strip(b"\xff")
    print(label, label.decode("latin-1"), ascii(label.decode("utf-8", errors="replace")))
    for offset in range(0, len(flash.cells), 16):
        if chunk := bytes(flash.cells[offset : offset + 16]).rstrip(bytes([ERASED])):
            print(record(DATA, offset, chunk))
    print("wear", flash.wear, "free", flash.cells.count(ERASED), binascii.crc_hqx(flash.cells, 0))
    return 0


if __name__ == "__main__":
    sys.exit(main())
