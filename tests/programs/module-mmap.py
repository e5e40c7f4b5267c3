# postc: not-on wasm32-wasi x86_64-windows-gnu
"""Files in memory, and what `platform` says of Linux."""

import mmap
import os
import platform
import struct
import tempfile
import zlib


def attempt(action):
    try:
        print(action())
    except (ValueError, IndexError, TypeError, OSError, OverflowError, struct.error) as error:
        print(type(error).__name__, error)


with tempfile.TemporaryFile() as file:
    attempt(lambda: mmap.mmap(file.fileno(), 0))
    file.write(b"first line\nsecond line\n")
    file.flush()
    attempt(lambda: mmap.mmap(file.fileno(), 99))
    attempt(lambda: mmap.mmap(file.fileno(), -1))
    attempt(lambda: mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ, access=mmap.ACCESS_READ))
    with mmap.mmap(file.fileno(), 0) as shared:
        print(shared, len(shared), shared[0], shared[-1], shared[6:10], shared[::-5], shared[9:2])
        print(shared.readline(), shared.tell(), shared.read(3), shared.read_byte(), shared.read())
        attempt(shared.read_byte)
        print(shared.find(b"line"), shared.find(b"line", 0), shared.rfind(b"line", 0, -3))
        print(shared.find(b"", 5), shared.find(b"", 9, 5), shared.rfind(b"x", 0))
        shared[:5] = b"FIRST"
        shared[11:17:2] = bytearray(b"SCN")
        shared[5] = 95
        shared.seek(-5, os.SEEK_END)
        print(shared.write(b"LINE"), shared.write_byte(33), shared.flush())
        attempt(lambda: shared.write(b"more"))
        attempt(lambda: shared.seek(1, os.SEEK_END))
        attempt(lambda: shared[23])
        attempt(lambda: shared.move(20, 0, 4))
        shared.resize(32)
        shared.move(23, 0, 5)
        struct.pack_into("<I", shared, 28, 0x21214B4F)
        print(struct.unpack_from("<2H", shared, -4), shared.size(), list(shared)[:2])
        attempt(lambda: struct.unpack_from("<I", shared, 30))
        print(os.pread(file.fileno(), 99, 0))
    attempt(lambda: shared[0])
    print(shared.closed, shared)
    copied = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    copied[0] = 48
    attempt(lambda: copied.resize(4))
    readonly = mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)
    attempt(lambda: readonly.write(b"x"))
    print(copied[:2], readonly[:], readonly.madvise(mmap.MADV_SEQUENTIAL))

anonymous = mmap.mmap(-1, mmap.PAGESIZE)
if (child := os.fork()) == 0:
    anonymous.write(b"from the child")
    os.execv("/bin/true", ["true"])
os.waitpid(child, 0)
print(anonymous.read(14), zlib.crc32(readonly))

system = os.uname()
print(platform.system(), platform.machine() == system.machine, platform.node() == system.nodename)
print(platform.platform().startswith(f"Linux-{system.release}-"), platform.uname().system)
print(platform.freedesktop_os_release())
