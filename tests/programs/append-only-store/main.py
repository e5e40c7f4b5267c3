# postc: not-on x86_64-windows-gnu, as it renames a file over another
"""A Bitcask-style key-value store: an append-only log with an in-memory index."""

import base64
import os
import struct
from binascii import crc32
from types import TracebackType
from typing import BinaryIO, Iterator, Self

HEAD = "<IBHH"
HEAD_SIZE = struct.calcsize(HEAD)
PUT, REMOVE = 1, 2


class CorruptRecord(IOError):
    def __init__(self, offset: int, why: str) -> None:
        super().__init__(f"{why} at offset {offset}")
        self.offset = offset


class Scanner:
    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        file.seek(0)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[int, str, int, int]:
        offset = self.file.tell()
        if not (head := self.file.read(HEAD_SIZE)):
            raise StopIteration
        try:
            crc, kind, key_size, value_size = struct.unpack(HEAD, head)
        except struct.error:
            raise CorruptRecord(offset, "torn header")
        body = self.file.read(key_size + value_size)
        if crc32(head[4:] + body) != crc:
            raise CorruptRecord(offset, "bad checksum")
        return kind, str(body[:key_size], "utf-8"), offset + HEAD_SIZE + key_size, value_size


class Store:
    file: BinaryIO

    def __init__(self, path: str) -> None:
        self.path = path
        self.index: dict[str, tuple[int, int]] = {}

    def __enter__(self) -> Self:
        self.file = open(self.path, "r+b" if os.path.exists(self.path) else "w+b")
        try:
            for kind, key, offset, size in Scanner(self.file):
                if kind == PUT:
                    self.index[key] = offset, size
                else:
                    self.index.pop(key, None)
        except CorruptRecord as damage:
            print(f"  recovering from {damage}; context: {damage.__context__}")
            self.file.truncate(damage.offset)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, exc: BaseException | None, tb: TracebackType | None
    ) -> None:
        self.file.close()
        name, size = os.path.basename(self.path), os.stat(self.path).st_size
        print(f"  closed {name}: {len(self)} keys, {size} bytes" + (f", {exc!r}" if exc else ""))

    def _append(self, kind: int, key: str, value: bytes = b"") -> int:
        name = key.encode()
        record = bytearray(HEAD_SIZE) + name + value
        struct.pack_into("<BHH", record, 4, kind, len(name), len(value))
        record[:4] = struct.pack("<I", crc32(record[4:]))
        end = self.file.seek(0, os.SEEK_END) + self.file.write(record)
        self.file.flush()
        return end - len(value)

    def __setitem__(self, key: str, value: bytes) -> None:
        self.index[key] = (self._append(PUT, key, value), len(value))

    def __getitem__(self, key: str) -> bytes:
        offset, size = self.index[key]
        self.file.seek(offset)
        return self.file.read(size)

    def __len__(self) -> int:
        return len(self.index)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.index))

    def remove(self, key: str) -> None:
        self.index.pop(key)
        self._append(REMOVE, key)


def main() -> None:
    folder = os.path.join(os.getenv("TMPDIR") or "/tmp", "store-%d" % os.getpid())
    os.mkdir(folder)
    log = os.path.join(folder, "data.log")
    stem, extension = os.path.splitext(log)
    print("write")
    with Store(log) as db:
        for i in range(30):
            db[f"sensor/{i % 4}"] = struct.pack("!d", i / 8)
        db["größe"], db["empty"] = b"\x00\xfb\xff'", b""
        db.remove("sensor/2")
    for tail in (b"\x01\x02\x03", struct.pack(HEAD, 0xDEADBEEF, PUT, 1, 1) + b"kv"):
        print("crash with", tail)
        with open(log, "ab") as raw:
            raw.write(tail)
        try:
            with Store(log) as db:
                db["boots"] = db["boots"] + b"+" if "boots" in db else b"+"
                db.remove("sensor/2")
        except KeyError as missing:
            print("  no such key", missing, db.file.closed)
    print("compact")
    with Store(log) as old, Store(stem + ".new" + extension) as new:
        for key in old:
            new[key] = old[key]
    os.rename(new.path, log)
    try:
        old["empty"]
    except ValueError as error:
        print("  stale handle:", type(error).__name__)
    print("export")
    with Store(log) as db, open(stem + ".tsv", "w", encoding="utf-8") as out:
        out.writelines(f"{key}\t{base64.urlsafe_b64encode(db[key]).decode()}\n" for key in db)
    with open(stem + ".tsv", encoding="utf-8") as table:
        for line in table:
            key, text = line.rstrip("\n").split("\t")
            value = base64.urlsafe_b64decode(text)
            shown = struct.unpack("!d", value)[0] if key.startswith("sensor/") else value
            print(f"  {line!r}".ljust(32), shown)
    for name in sorted(os.listdir(folder)):
        print("remove", name)
        os.remove(os.path.join(folder, name))
    os.rmdir(folder)


if __name__ == "__main__":
    main()
