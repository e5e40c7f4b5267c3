"""zlib and gzip, on seeded input: whole, in pieces, and damaged."""

import binascii
import copy
import csv
import gzip
import hashlib
import io
import os
import random
import shutil
import tempfile
import zlib
from pathlib import Path

dice = random.Random("deflate")
WORDS = [dice.randbytes(dice.randint(1, 9)) for _ in range(200)] + [b"\n", b" the ", bytes(40)]


def sample(size):
    if dice.random() < 0.2:
        return dice.randbytes(size)
    return b"".join(dice.choices(WORDS, k=size // 4 + 1))[:size]


def brief(data):
    return f"{len(data)}:{hashlib.md5(data).hexdigest()[:8]}"


def pieces(data):
    at = 0
    while at < len(data):
        size = dice.choice([1, 7, 300, 9000, 70_000])
        yield data[at : at + size]
        at += size


def damaged(data):
    at = dice.randrange(len(data))
    match dice.randrange(4):
        case 0:
            return data[:at]
        case 1:
            return data + dice.choice([b"\0\0", b"rest", b"\x1f\x8b", data])
        case 2:
            at = dice.choice([at % 12, len(data) - 1 - at % 8]) % len(data)
    return data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :]


def attempt(compute):
    try:
        print(compute())
    except (zlib.error, ValueError, OSError, EOFError, OverflowError) as error:
        print(f"{type(error).__name__}: {error}")


def checksums():
    data, found = dice.randbytes(70_000), []
    for size in [*range(200), 5552, 5553, 69_000]:
        start, first = dice.randrange(20), dice.choice([0, 1, -1, 2**32 + 5, dice.getrandbits(32)])
        part = data[start : start + size]
        found.append((zlib.crc32(part, first), zlib.adler32(bytearray(part), first % 65521)))
    print(brief(repr(found).encode()), binascii.crc32(memoryview(b"abc")), zlib.adler32(b""))


def deflate_in_pieces(data, window, dictionary):
    level, memory, strategy = dice.randint(-1, 9), dice.randint(1, 9), dice.randint(0, 4)
    if dictionary:
        packer = zlib.compressobj(level, zlib.DEFLATED, window, memory, strategy, dictionary)
    else:
        packer = zlib.compressobj(level, wbits=window, memLevel=memory, strategy=strategy)
    packed = b""
    for piece in pieces(data):
        packed += packer.compress(piece)
        if dice.random() < 0.2:
            packed += packer.flush(dice.choice([0, 1, 2, 3, zlib.Z_BLOCK]))
        if dice.random() < 0.1:
            packer = copy.copy(packer)
    return packed + packer.flush()


def inflate_in_pieces(packed, window, dictionary):
    unpacker = zlib.decompressobj(window, dictionary) if dictionary else zlib.decompressobj(window)
    limit, data, tails = dice.choice([0, 100, 40_000]), b"", 0
    for piece in pieces(packed):
        data += unpacker.decompress(unpacker.unconsumed_tail + piece, limit)
        tails += len(unpacker.unconsumed_tail)
        if dice.random() < 0.1:
            unpacker = unpacker.copy()
    data += unpacker.flush()
    return brief(data), tails, unpacker.eof, brief(unpacker.unused_data), len(unpacker.unconsumed_tail)


def streams():
    for _ in range(60):
        data = sample(dice.choice([0, 1, 50, 3000, 40_000, 200_000]))
        window = dice.choice([15, 15, 9, -15, -10, 31])
        whole = zlib.compress(data, dice.randint(-1, 9), window)
        dictionary = b"".join(WORDS[:50]) if window < 16 and dice.random() < 0.3 else b""
        packed = deflate_in_pieces(data, window, dictionary)
        print(window, brief(whole), brief(packed), zlib.decompress(whole, window) == data)
        attempt(lambda: inflate_in_pieces(packed, window, dictionary))
        for _ in range(3):
            attempt(lambda: brief(zlib.decompress(damaged(packed), window)))
            attempt(lambda: inflate_in_pieces(damaged(packed), window, dictionary))


def mistakes():
    ended = zlib.compressobj()
    ended.flush()
    attempt(lambda: ended.compress(b"a"))
    attempt(lambda: ended.flush())
    attempt(lambda: ended.copy() is None)
    attempt(lambda: zlib.compress(b"", 10))
    attempt(lambda: zlib.compress(b"", 2**40))
    attempt(lambda: zlib.compressobj(wbits=3) is None)
    attempt(lambda: zlib.compressobj().flush(9))
    attempt(lambda: zlib.decompress(b"", 3))
    attempt(lambda: zlib.decompress(b"", bufsize=-1))
    attempt(lambda: zlib.decompressobj(99) is None)
    attempt(lambda: zlib.decompressobj().decompress(b"", -1))
    attempt(lambda: zlib.decompressobj().flush(0))
    packer = zlib.compressobj(zdict=b"one")
    attempt(lambda: zlib.decompressobj(zdict=b"two").decompress(packer.compress(b"x") + packer.flush()))
    attempt(lambda: gzip.GzipFile(fileobj=io.BytesIO(), mode="q").closed)
    attempt(lambda: gzip.GzipFile(fileobj=io.BytesIO(), mode="wb").read())
    attempt(lambda: gzip.GzipFile(fileobj=io.BytesIO()).write(b""))
    attempt(lambda: gzip.open("absent.gz").closed)
    attempt(lambda: gzip.open("absent.gz", "rb", encoding="ascii").closed)


def wander(packed):
    seen = []
    with gzip.open(io.BytesIO(packed)) as file:
        for _ in range(12):
            size = dice.choice([0, 1, 10, 5000, 30_000])
            match dice.randrange(6):
                case 0:
                    seen.append(file.read(size))
                case 1:
                    seen.append(file.readline(dice.choice([-1, size])))
                case 2:
                    seen.append(file.peek(1)[:1])
                case 3:
                    file.seek(dice.choice([size, -size]), dice.randrange(3))
                case 4:
                    room = bytearray(size)
                    seen.append(bytes(room[: file.readinto(room)]))
            seen.append(str(file.tell()).encode())
        return brief(b"|".join(seen)), brief(b"".join(file)), file.mtime


def members():
    for _ in range(25):
        data, kept = sample(dice.choice([0, 30, 20_000, 150_000])), io.BytesIO()
        name, level = dice.choice(["", "in/é.txt.gz", "€"]), dice.choice([0, 1, 6, 9])
        with gzip.GzipFile(name, "wb", level, kept, 1234.5) as file:
            for piece in pieces(data):
                file.write(piece)
                if dice.random() < 0.1:
                    file.flush()
            file.seek(dice.randrange(3), 1)
        packed = kept.getvalue() + gzip.compress(data[:99], level, mtime=dice.choice([0, 7]))
        print(brief(packed), brief(gzip.decompress(packed)), file.closed, file.name, file.mode)
        attempt(lambda: wander(packed))
        for _ in range(3):
            attempt(lambda: brief(gzip.decompress(damaged(packed))))
            attempt(lambda: brief(gzip.GzipFile(fileobj=io.BytesIO(damaged(packed))).read()))
    flagged = b"\x1f\x8b\x08\x1e\0\0\0\0\0\xff\x02\0exname\0comment\0hc"
    print(gzip.decompress(flagged + gzip.compress(b"after every field")[10:]), gzip.decompress(b""))


def files(folder):
    path = folder / "table.csv.gz"
    with gzip.open(path, "wt", encoding="utf-8", newline="") as text:
        csv.writer(text).writerows((number, "größe", "a\nb") for number in range(3000))
    print(brief(path.read_bytes()[8:]), text.closed)
    with gzip.open(path, "at", encoding="utf-8") as text:
        print("last", "row", sep=",", file=text)
    with gzip.open(str(path), "rt", encoding="utf-8", newline="") as text:
        rows = list(csv.reader(text))
        text.seek(0)
        print(len(rows), rows[-2:], repr(text.read(9)), repr(text.readline()), len(text.read()))
    attempt(lambda: text.read())
    with gzip.open(folder / "short.gz", "xb") as file:
        file.writelines([b"two ", b"pieces"])
    with gzip.open(folder / "short.gz") as source, open(folder / "plain", "wb") as target:
        shutil.copyfileobj(source, target)
        print(os.path.basename(source.name), source.fileno() > 2, source.readable(), source.writable())
    print((folder / "plain").read_bytes())
    attempt(lambda: gzip.open(folder / "plain").read())
    attempt(lambda: source.read())


checksums()
streams()
mistakes()
members()
with tempfile.TemporaryDirectory() as folder:
    files(Path(folder))
