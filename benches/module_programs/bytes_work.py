"""Compressing and hashing. The arguments are a kind of work and a number of turns."""

import gzip
import hashlib
import hmac
import io
import random
import sys
import zlib


def log(lines: int) -> bytes:
    random.seed(1)
    sites = ["Lyon", "Porto", "Tampere"]
    return "".join(
        f"2026-10-{1 + at % 28:02} {random.choice(sites)} sensor-{at % 300}"
        f" pressure={random.uniform(0, 500):.2f} state=ok\n"
        for at in range(lines)
    ).encode()


def work(kind: str, turns: int) -> int:
    data = log(10_000)
    packed, member, message = zlib.compress(data), gzip.compress(data, 1), data[:100]
    every = range(turns)
    match kind:
        case "compress":
            return sum(len(zlib.compress(data)) for _ in every)
        case "compress-fast":
            return sum(len(zlib.compress(data, 1)) for _ in every)
        case "compress-message":
            return sum(len(zlib.compress(message)) for _ in every)
        case "decompress":
            return sum(len(zlib.decompress(packed)) for _ in every)
        case "gzip-lines":
            return sum(len(line) for _ in every for line in gzip.open(io.BytesIO(member)))
        case "crc32":
            return sum(zlib.crc32(data) for _ in every)
        case "adler32":
            return sum(zlib.adler32(data) for _ in every)
        case "hmac-message":
            return sum(hmac.digest(b"key", message, "sha256")[0] for _ in every)
        case "pbkdf2":
            return sum(hashlib.pbkdf2_hmac("sha256", b"word", b"salt", 10_000)[0] for _ in every)
        case _:
            return sum(hashlib.new(kind, data).digest()[0] for _ in every)


if __name__ == "__main__":
    print(work(sys.argv[1], int(sys.argv[2])))
