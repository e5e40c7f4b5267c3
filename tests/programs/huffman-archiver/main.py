"""Canonical Huffman coding with a small self-describing container."""

from __future__ import annotations

import base64
import binascii
import heapq
import math
from collections import Counter
from dataclasses import dataclass, field

MAGIC = b"HUF1"


@dataclass(order=True)
class Node:
    weight: int
    serial: int
    symbol: int | None = field(default=None, compare=False)
    children: tuple[Node, Node] | None = field(default=None, compare=False, repr=False)


class BitWriter:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self.used = 0

    def write(self, value: int, width: int) -> None:
        for shift in reversed(range(width)):
            if self.used % 8 == 0:
                self.buffer.append(0)
            self.buffer[-1] |= (value >> shift & 1) << (7 - self.used % 8)
            self.used += 1


class BitReader:
    def __init__(self, data: memoryview) -> None:
        self.data = data
        self.position = 0

    def __iter__(self) -> BitReader:
        return self

    def __next__(self) -> int:
        index, offset = divmod(self.position, 8)
        if index >= len(self.data):
            raise StopIteration
        self.position += 1
        return self.data[index] >> (7 - offset) & 1


def code_lengths(data: bytes) -> dict[int, int]:
    heap = [Node(n, symbol, symbol) for symbol, n in Counter(data).items()]
    heapq.heapify(heap)
    serial = 256
    while len(heap) > 1:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, Node(a.weight + b.weight, serial, children=(a, b)))
        serial += 1
    lengths = {}
    stack = [(root, 0) for root in heap]
    while stack:
        node, depth = stack.pop()
        if node.symbol is not None:
            lengths[node.symbol] = depth or 1
        elif node.children:
            stack.extend((child, depth + 1) for child in node.children)
    return lengths


def canonical(lengths: dict[int, int]) -> dict[int, tuple[int, int]]:
    codes = {}
    code = previous = 0
    for width, symbol in sorted((w, s) for s, w in lengths.items()):
        code <<= width - previous
        codes[symbol] = code, width
        code, previous = code + 1, width
    return codes


def compress(data: bytes) -> bytes:
    codes = canonical(code_lengths(data))
    out = bytearray(MAGIC)
    out += binascii.crc32(data).to_bytes(4) + len(data).to_bytes(3) + bytes([len(codes)])
    bits = BitWriter()
    for symbol, (_, width) in codes.items():
        out.extend((symbol, width))
    for byte in data:
        code, width = codes[byte]
        bits.write(code, width)
    return bytes(out + bits.buffer)


def decompress(blob: bytes) -> bytes:
    if not blob.startswith(MAGIC):
        raise ValueError(f"bad magic {blob[:4]!r}")
    view = memoryview(blob)
    crc, size, end = int.from_bytes(view[4:8]), int.from_bytes(view[8:11]), 12 + 2 * view[11]
    lengths = dict(zip(blob[12:end:2], blob[13:end:2], strict=True))
    table = {code: symbol for symbol, code in canonical(lengths).items()}
    out = bytearray()
    code = width = 0
    for bit in BitReader(view[end:]):
        code, width = code << 1 | bit, width + 1
        if (code, width) in table:
            out.append(table[code, width])
            code = width = 0
        if len(out) == size:
            break
    else:
        if size:
            raise EOFError(f"{size - len(out)} bytes missing")
    if binascii.crc32(out) != crc:
        raise ValueError(f"checksum {binascii.crc32(out):08x} != {crc:08x}")
    return bytes(out)


def main() -> None:
    samples = {
        "empty": b"",
        "single": b"z" * 50,
        "magic": b"abracadabra alakazam" * 8,
        "greek": ("πάντα ῥεῖ καὶ οὐδὲν μένει " * 12).encode(),
        "squares": bytes(i * i % 61 for i in range(900)),
    }
    for name, data in samples.items():
        blob = compress(data)
        entropy = sum(n * math.log2(len(data) / n) for n in Counter(data).values())
        ratio = f"{len(blob) / len(data):7.1%}" if data else "n/a".center(7)
        print(f"{name:<8}{len(data):5} ->{len(blob):4} {ratio} bound {entropy / 8:6.1f}", end=" ")
        print(decompress(blob) == data, base64.b64encode(blob[4:19]).decode("ascii"))
    for symbol, (code, width) in canonical(code_lengths(samples["magic"])).items():
        print(f"  {chr(symbol)!r} {code:0{width}b}")
    good = compress(samples["magic"])
    for bad in (good[1:], good[:-6], good[:5] + b"\xff" + good[6:]):
        try:
            decompress(bad)
        except (ValueError, EOFError) as exc:
            print(repr(exc))
    print(min(Node(3, 2, 65), Node(3, 1)), Counter(samples["magic"].decode()).most_common(3))


main()
