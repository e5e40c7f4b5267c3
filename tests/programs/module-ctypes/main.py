"""ctypes's objects, and calls of the C library. Nothing printed depends on the target's sizes."""

# postc: rare-targets s390x-linux-musl
# postc: not-on x86_64-windows-gnu wasm32-wasi

import ctypes
import ctypes.util
import errno
import io
import struct
import sys
from ctypes import (
    CFUNCTYPE,
    POINTER,
    ArgumentError,
    BigEndianStructure,
    LittleEndianStructure,
    Structure,
    Union,
    addressof,
    byref,
    c_bool,
    c_byte,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int,
    c_int16,
    c_int64,
    c_long,
    c_longdouble,
    c_size_t,
    c_ubyte,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    c_wchar,
    c_wchar_p,
    cast,
    create_string_buffer,
    create_unicode_buffer,
    pointer,
    sizeof,
)
from enum import IntEnum
from typing import Any

libc = ctypes.CDLL(ctypes.util.find_library("c"), use_errno=True)
libm = ctypes.cdll.LoadLibrary("libm.so.6")


def attempt(compute):
    try:
        print(repr(compute()))
    except (TypeError, ValueError, IndexError, RuntimeError, ArgumentError, OSError) as error:
        print(f"{type(error).__name__}: {error}")


def simple_types():
    print(c_byte(200), c_ubyte(-1), c_int16(70_000), c_uint16(True), c_bool([0]), c_char(65), c_wchar("é"))
    print(c_int64(2**63).value, c_uint64(-1).value, c_int(2**70 + 5).value, c_uint32(-2).value)
    print(c_float(0.1), c_double(3), c_longdouble(1.5), c_float(1e300), c_void_p(), c_char_p())
    text, wide, number = c_char_p(b"a" * 3 + b"\0b"), c_wchar_p("grüße 🙂"), c_int()
    number.value += 7
    text.value = (text.value or b"").upper()
    print(text.value, wide.value, number.value, bool(number), bool(c_void_p(0)), c_void_p(16).value)
    print(bytes(c_uint32.__ctype_be__(1)), c_uint16.__ctype_le__.from_buffer_copy(b"\1\2").value)
    print([(kind.__name__, sizeof(kind), ctypes.alignment(kind)) for kind in [c_byte, c_int16, c_float]])
    attempt(lambda: c_int(1.5))
    attempt(lambda: c_double("1"))
    attempt(lambda: c_char(b"ab"))
    attempt(lambda: c_wchar(1))
    attempt(lambda: c_char_p("text"))
    attempt(lambda: c_void_p(1.5))
    attempt(lambda: hash(c_int()))


NAME_SIZE = 2 * 3
Row = c_int16 * 3


class Point(Structure):
    x: int
    _fields_ = [(name, c_int16) for name in "x y".split()]

    def __repr__(self):
        return ", ".join(f"{name}={getattr(self, name)}" for name, _ in self._fields_)


class Shape(Structure):
    _fields_ = [
        ("name", c_char * NAME_SIZE),
        ("corners", Point * 2),
        ("grid", Row * 2),
        ("scale", c_float),
        ("title", c_wchar * 4),
    ]


class Solid(Point):
    _fields_ = [("z", c_uint8)]

    def __init__(self, z: int, label: str = "solid") -> None:
        super().__init__(y=-1)
        self.z = z
        self.label = label


class Node(Structure):
    pass


NodePointer = POINTER(Node)
Node._fields_ = [("name", c_char_p), ("next", NodePointer)]


class Flags(LittleEndianStructure):
    _pack_ = 1
    _fields_ = [("on", c_uint8, 1), ("mode", c_uint8, 3), ("trim", c_int16, 9), ("count", c_uint32)]


class Header(BigEndianStructure):
    _fields_ = [("version", c_uint16, 4), ("size", c_uint16, 12), ("ports", c_uint16 * 2), ("gain", c_float), ("flags", Flags)]


class Word(Union):
    _anonymous_ = ("parts",)
    _fields_ = [("parts", Flags), ("raw", c_ubyte * sizeof(Flags))]


def names(node: NodePointer) -> list[bytes]:
    found = []
    while node:
        found.append(node.contents.name or b"")
        node = node[0].next
    return found


def structures():
    shape = Shape(b"box", ((1, 2), Point(y=4)), scale=0.5, title="né")
    shape.corners[1].x -= 3
    shape.grid[1][2] = 9
    kept = shape.corners[0]
    shape.corners[0] = Point(*[7, 8])
    print(shape.name, list(shape.corners), kept, [row[:] for row in shape.grid], shape.scale, shape.title)
    print(sizeof(shape), Shape.scale.offset, Shape.grid.size, Shape.name, Flags.mode, Point(**{"y": 2}))
    solid = Solid(300)
    print(solid.y, solid.z, solid.label, sizeof(Solid), [sizeof(it) for it in (kept, solid)], isinstance(solid, Structure))
    head = NodePointer()
    for number in range(4):
        head = pointer(Node(b"node %d" % number, head))
    print(names(head))
    head.contents.next[0].next = head
    header = Header(4, 0x123, (80, 443), 1.5, Flags(1, 13, -200, 2**32 + 6))
    again = Header.from_buffer_copy(bytes(header) + b"rest")
    print(bytes(header).hex(), again.size, again.ports[:], again.gain, again.flags.trim, again.flags.mode)
    word = Word()
    word.count, word.on = 0x01020304, 1
    print(list(word.raw), word.parts.count, struct.unpack_from("<I", word, 2), sizeof(word))
    file = io.BytesIO()
    file.write(header)
    file.seek(2)
    print(file.readinto(word), word.count)
    for name, value in [("x", 5), ("y", 70_000)]:
        setattr(kept, name, value)
    print(kept, hasattr(kept, "z"), hasattr(solid, "z"))
    attempt(lambda: Shape(b"too long a name"))
    attempt(lambda: Shape("box"))
    attempt(lambda: Shape(grid=[1]))
    attempt(lambda: Shape(grid=((1, 2, 3, 4),)))
    attempt(lambda: Point(1, 2, 3))
    attempt(lambda: Point(1, x=2))
    attempt(lambda: Point(c_float(1)))
    attempt(lambda: Node(next=pointer(kept)))
    attempt(lambda: Header.from_buffer_copy(b"short"))


def arrays_and_pointers(rows: int, columns: int):
    matrix = ((c_double * columns) * rows)()
    matrix[-1][1:] = [1.5, 2]
    flat = cast(matrix, POINTER(c_double))
    flat[0] = 7
    print([list(row) for row in matrix], flat[:6:2], flat[5], type(matrix).__name__, matrix._length_, sizeof(matrix))
    print(cast(flat, POINTER(c_double * 2)).contents[::-1], c_byte * 2 == 2 * c_byte, Row == c_int16 * rows, len(type(matrix)()))
    print(POINTER(c_byte) is POINTER(c_byte), POINTER(c_byte) == POINTER(c_float), POINTER(Point).__name__)
    print(isinstance(flat, POINTER(c_double)), isinstance(flat, POINTER(c_byte)), isinstance(matrix, ctypes.Array))
    first, second = c_int(1), c_int(2)
    aimed = pointer(first)
    aimed[0] += 10
    aimed.contents = second
    print(first.value, pointer(aimed)[0].contents.value, addressof(aimed.contents) == addressof(second))
    c_int.from_address(addressof(first)).value = 12
    words = (c_char_p * 3)(*[word.encode() for word in ["one", "two"]])
    print(first.value, words[:], 12 in (c_int * 2)(3, 12), sum((c_ubyte * 3).from_buffer_copy(b"abc")))
    store = bytearray(b"\0\0abcdef")
    window = (c_char * 4).from_buffer(store, 2)
    window.value = b"xy"
    print(store, window.raw, window[3], window[1::2])
    buffer, wide = create_string_buffer(b"hello", 8), create_unicode_buffer("größe")
    ctypes.memmove(addressof(buffer) + 1, b"EY", 2)
    ctypes.memset(byref(buffer, 6), ord("!"), 1)
    print(buffer.raw, ctypes.string_at(buffer), ctypes.string_at(addressof(buffer), 2), ctypes.wstring_at(wide, 3), len(wide), wide[1:3])
    print(cast(b"lent" * rows, c_char_p).value, cast(cast(16, POINTER(c_int)), c_void_p).value)
    attempt(lambda: matrix[rows])
    attempt(lambda: c_int * -rows)
    attempt(lambda: Row(1, 2, 3, 4))
    attempt(lambda: POINTER(c_int)()[0])
    attempt(lambda: flat[1:])
    attempt(lambda: create_string_buffer(b"abc", 2))
    attempt(lambda: c_int.from_buffer(b"abcd"))
    attempt(lambda: c_int.from_buffer(store, 6))


class Quotient(Structure):
    _fields_ = [("quotient", c_int), ("remainder", c_int)]


class Base(IntEnum):
    OCTAL = 8

    @classmethod
    def from_param(cls, value):
        return int(cls(value))


class Handle(c_void_p):
    def __del__(self):
        libc.free(self)
        print("freed")


class Text:
    def __init__(self, text: str) -> None:
        self._as_parameter_ = text.encode()


def bind(library: ctypes.CDLL, name: str, restype: Any, argtypes: list[type]) -> Any:
    function = getattr(library, name)
    function.restype = restype
    function.argtypes = argtypes
    return function


PROTOTYPES = [
    ("div", Quotient, [c_int] * 2),
    ("strtol", c_long, [c_char_p, POINTER(c_char_p), Base]),
    ("strdup", Handle, [c_char_p]),
    ("free", None, [c_void_p]),
    ("wcslen", c_size_t, [c_wchar_p]),
    ("llabs", c_int64, [c_int64]),
    ("getpid", c_int, []),
]
for symbol, result_type, parameter_types in PROTOTYPES:
    declared = getattr(libc, symbol)
    declared.restype, declared.argtypes = result_type, parameter_types


def raise_for_failure(result, function, arguments):
    if result < 0:
        raise OSError(f"{function.__name__}{arguments}: {errno.errorcode[ctypes.get_errno()]}")
    return arguments


def calls():
    power = bind(libm, "pow", c_double, [c_double, c_double])
    split = bind(libm, "frexpf", c_float, [c_float, POINTER(c_int)])
    exponent, rest = c_int(), c_char_p()
    print(power(2, 0.5), split(48, exponent), exponent.value, bind(libm, "fabsl", c_longdouble, [c_longdouble])(-2))
    answer, digits = libc.div(17, 5), b"17 and more"
    print(answer.quotient, answer.remainder, libc.strtol(digits, byref(rest), Base.OCTAL), rest.value)
    print(libc.wcslen("größe"), libc.llabs(-(2**62) - 3), libc.getpid() > 0, libc.strlen(Text("four")))
    copy = libc.strdup(b"copied")
    print(type(copy).__name__, ctypes.string_at(copy))
    del copy
    buffer = create_string_buffer(99)
    count = libc.snprintf(buffer, len(buffer), b"%d %s %.2f %lld %c %ls", -3, b"b", c_double(1.5), c_int64(2**40), c_char(b"z"), "w")
    print(count, buffer.value)
    scan, number, real = libc["sscanf"], c_int(), c_float()
    scan.argtypes = (c_char_p, c_char_p)
    print(scan(b"12 0.25", b"%d %f", byref(number), pointer(real)), number.value, real, scan is libc.sscanf)
    print(libc.toupper(ord("a")))
    libc.toupper.restype, libc.toupper.argtypes = c_uint8, [c_char]
    print(libc.toupper(b"b"), libc.toupper.restype, libc.toupper.argtypes)
    libc.strchr.restype = c_char_p
    print(libc.strchr(b"key=" + digits, ord("=")), libc.strchr(digits, ord("=")))
    libc.close.errcheck = libc.isdigit.errcheck = raise_for_failure
    attempt(lambda: libc.close(-1))
    print(libc.isdigit(ord("x")), ctypes.set_errno(0) == errno.EBADF, ctypes.get_errno())
    print(hasattr(libc, "labs"), hasattr(libc, "no_such_function"), ctypes.util.find_library("no-such-library"))
    print(c_int.in_dll(libc, "optind").value, CFUNCTYPE(c_int, c_int)(("abs", libc))(-4))
    for value in [5, None, b"12"]:
        print(libc.snprintf(None, 0, b"", value), end=" ")
    attempt(lambda: power(1))
    attempt(lambda: power("1", 2))
    attempt(lambda: libc.strtol(digits, byref(real), 8))
    attempt(lambda: libc.strtol("text", None, 8))
    attempt(lambda: libc.strtol(digits, None, 9))
    attempt(lambda: libc.strlen(1.5))
    attempt(lambda: libc.abs(2**64))
    attempt(lambda: ctypes.CDLL("libno-such-library.so"))


Compare = CFUNCTYPE(c_int, POINTER(Point), POINTER(Point))


@Compare
def by_x(first, second):
    return first[0].x - second[0].x


class Counter:
    def __init__(self) -> None:
        self.calls = 0

    def by_y(self, first: POINTER(Point), second: "ctypes._Pointer[Point]") -> int:
        self.calls += 1
        return first.contents.y - second.contents.y


def callbacks():
    libc.qsort.restype = None
    points, counter = (Point * 3)((3, 1), (1, 2), (2, 0)), Counter()
    libc.qsort(points, len(points), sizeof(Point), by_x)
    print(points[:])
    for _ in range(1000):
        libc.qsort(points, len(points), sizeof(Point), Compare(counter.by_y))
    print(points[:], counter.calls >= 2000)
    Mix = CFUNCTYPE(c_double, c_byte, c_float, c_char_p, c_uint64, Point, c_bool)
    mixers = [Mix(lambda *values, at=at: print(values) or at + 0.5) for at in range(3)]
    print(mixers[2](200, 1.5, b"text", -1, Point(1, 2), 7), bool(Mix()))
    print(cast(cast(mixers[1], c_void_p).value, Mix)(0, 0, None, 0, Point(), 0))
    sys.stdout.flush()
    CFUNCTYPE(None, c_int)(lambda number: 1 // number)(0)


simple_types()
structures()
arrays_and_pointers(2, 3)
calls()
callbacks()
