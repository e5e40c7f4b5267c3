"""The speed of the standard modules, beside CPython's own in C.

Each program in module_programs/ takes a kind of work and a number of turns. With no turns it only
makes its input, and that time is subtracted.
"""

import sys
from pathlib import Path

from meter import ROOT, Command, Meter, output_of, table

PROGRAMS = ROOT / "benches" / "module_programs"
# For each program: a kind of work, its turns, and its title.
WORK: dict[str, list[tuple[str, int, str]]] = {
    "json_work": [
        ("load-records", 100, "`json.loads`, 2,000 records"),
        ("load-typed", 100, "The same into `TypedDict`s"),
        ("load-numbers", 100, "`json.loads`, 10,000 pairs of floats"),
        ("load-prose", 200, "`json.loads`, long strings with escapes"),
        ("load-message", 200_000, "`json.loads`, one short message"),
        ("dump-records", 100, "`json.dumps`, 2,000 records"),
        ("dump-numbers", 40, "`json.dumps`, 10,000 pairs of floats"),
        ("dump-prose", 200, "`json.dumps`, long strings with escapes"),
        ("dump-message", 200_000, "`json.dumps`, one short message"),
    ],
    "re_work": [
        ("access", 100, "`re`, the nine fields of a line of an access log"),
        ("address", 60, "`re`, search for an IPv4 address"),
        ("level", 60, "`re`, search for one of three words"),
        ("literal", 300, "`re`, search for a phrase"),
        ("caseless", 60, "`re`, the same with `IGNORECASE`"),
        ("pairs", 30, "`re`, `findall` of `key=value`"),
        ("mail", 30, "`re`, `finditer` of mail addresses in one text"),
        ("lazy", 100, "`re`, lazy groups"),
        ("replace", 30, "`re`, `sub` of numbers"),
        ("split", 30, "`re`, `split` at spaces and commas"),
        ("tokens", 15, "`re`, a tokenizer with `lastgroup`"),
        ("uncompiled", 200, "`re.match` with the pattern as a `str`"),
    ],
    "csv_work": [
        ("read", 100, "`csv.reader`, plain fields"),
        ("read-quoted", 100, "`csv.reader`, quoted fields"),
        ("read-dicts", 50, "`csv.DictReader`"),
        ("write", 50, "`csv.writer`"),
        ("write-dicts", 50, "`csv.DictWriter`"),
    ],
    "bytes_work": [
        ("compress", 20, "`zlib.compress`, 550 KB of a log"),
        ("compress-fast", 60, "The same at level 1"),
        ("compress-message", 20_000, "`zlib.compress`, 100 bytes"),
        ("decompress", 200, "`zlib.decompress`"),
        ("gzip-lines", 100, "The lines of a `gzip` file"),
        ("crc32", 3000, "`zlib.crc32`"),
        ("adler32", 2000, "`zlib.adler32`"),
        ("md5", 300, "MD5"),
        ("sha1", 600, "SHA-1"),
        ("sha256", 600, "SHA-256"),
        ("sha512", 300, "SHA-512"),
        ("sha3_256", 200, "SHA3-256"),
        ("blake2b", 400, "BLAKE2b"),
        ("blake2s", 300, "BLAKE2s"),
        ("hmac-message", 200_000, "HMAC-SHA-256, 100 bytes"),
        ("pbkdf2", 100, "PBKDF2 with SHA-256"),
    ],
}


def speed_up(meter: Meter, source: Path, compiled: Path, kind: str, turns: int, runs: int) -> float:
    def seconds(count: int) -> list[float]:
        contestants: dict[str, Command] = {
            "CPython": [sys.executable, source, kind, str(count)],
            "postc": [compiled, kind, str(count)],
        }
        return [usage.cpu_seconds for usage in meter.race(kind, contestants, runs).values()]

    theirs, ours = (busy - idle for busy, idle in zip(seconds(turns), seconds(0), strict=True))
    return theirs / ours


def report_modules(postc: Path, meter: Meter, runs: int) -> str:
    compiled, rows = meter.scratch / "compiled", []
    for name, kinds in WORK.items():
        source = PROGRAMS / f"{name}.py"
        output_of(postc, "build", source, "--static", "-o", compiled)
        for kind, turns, title in kinds:
            rows.append([title, f"{speed_up(meter, source, compiled, kind, turns, runs):.1f}"])
    return table(["Work", "Speed over CPython's"], rows)
