"""Reading a struct format, a field at a time."""

from typing import NoReturn

from _builtins.bytes import is_ascii_space
from _intrinsics import add_overflows, cold, inline, mul_overflows
from _runtime.numbers import is_big_endian, pointer_size
from _system import WINDOWS

BOOL = 0x3F  # ?
POINTER = 0x50  # P
CHARACTER = 0x63  # c
DOUBLE = 0x64  # d
HALF = 0x65  # e
FLOAT = 0x66  # f
PASCAL_STRING = 0x70  # p
STRING = 0x73  # s
PAD = 0x78  # x


class error(Exception):
    pass


@cold
def fail(message: str) -> NoReturn:
    raise error(message)


class Fields:
    """A cursor over the fields that hold values. Padding only moves the offset."""

    little: bool
    native: bool
    code: int
    offset: int
    size: int
    _start: int
    _format: str
    _at: int
    _repeats: int  # of the current code, still to come

    @inline
    def __init__(self, format: str, offset: int) -> None:
        order = format._byte(0)  # one of ! < = > @, or none
        self.little = order == 0x3C or (order != 0x3E and order != 0x21 and not is_big_endian())
        self.native = not (0x3C <= order <= 0x3E or order == 0x21)
        self.code = PAD
        self.offset = offset
        self.size = 0
        self._start = offset
        self._format = format
        self._at = 1 if order == 0x40 or not self.native else 0
        self._repeats = 0

    def advance(self) -> bool:
        """Moves to the next field. After the last, `offset` is where the struct ends."""
        self._skip(self.size)
        while self._repeats == 0:
            while is_ascii_space(self._format._byte(self._at)):
                self._at += 1
            if self._at == self._format._size:
                self.size = 0
                return False
            self._read_code(self._read_count())
        self._repeats -= 1
        return True

    def skip_repeats(self) -> int:
        """Moves to the last field of a run, and returns how many it has."""
        count = self._repeats + 1
        self._skip(self._repeats * self.size)
        self._repeats = 0
        return count

    @inline
    def _skip(self, size: int) -> None:
        if add_overflows(self.offset, size):
            fail("total struct size too long")
        self.offset += size

    def _read_count(self) -> int:
        start = self._at
        count = 0
        while 0x30 <= self._format._byte(self._at) <= 0x39:
            digit = self._format._byte(self._at) - 0x30
            if mul_overflows(count, 10) or add_overflows(count * 10, digit):
                fail("total struct size too long")
            count = count * 10 + digit
            self._at += 1
        if self._at == self._format._size:
            fail("repeat count given without format specifier")
        return 1 if self._at == start else count

    def _read_code(self, count: int) -> None:
        self.code = self._format._byte(self._at)
        self._at += 1
        if self.code == PAD:
            self._skip(count)
        elif self.code == STRING or self.code == PASCAL_STRING:
            self.size = count
            self._repeats = 1
        else:
            self.size = self._size_of_code()
            if mul_overflows(self.size, count):
                fail("total struct size too long")
            if self.native:
                self._skip((self._start - self.offset) & (self.size - 1))
            self._repeats = count

    def _size_of_code(self) -> int:
        letter = self.code | 0x20
        if self.code == BOOL or self.code == CHARACTER or letter == 0x62:  # b
            return 1
        if self.code == HALF or letter == 0x68:  # h
            return 2
        if self.code == FLOAT or letter == 0x69:  # i
            return 4
        if self.code == DOUBLE or letter == 0x71:  # q
            return 8
        if letter == 0x6C:  # l
            return pointer_size() if self.native and not WINDOWS else 4
        if self.native and (self.code == POINTER or letter == 0x6E):  # n
            return pointer_size()
        fail("embedded null character" if "\0" in self._format else "bad char in struct format")

    @inline
    def holds_bytes(self) -> bool:
        return self.code == STRING or self.code == PASCAL_STRING or self.code == CHARACTER

    @inline
    def holds_float(self) -> bool:
        return DOUBLE <= self.code <= FLOAT

    @inline
    def is_signed(self) -> bool:
        return self.code & 0x20 != 0


@inline
def measure(format: str) -> tuple[int, int]:
    """The size of a struct, and the number of its values."""
    fields = Fields(format, 0)
    values = 0
    while fields.advance():
        values += fields.skip_repeats()
    return fields.offset, values
