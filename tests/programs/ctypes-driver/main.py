"""A vendor's library behind a class, with structures by value, stored callbacks and its own data."""

# postc: everywhere
# postc: rare-targets s390x-linux-musl x86-linux-musl x86_64-windows-gnu wasm32-wasi

import ctypes as ct
from pathlib import Path


class Pair(ct.Structure):
    _fields_ = (("x", ct.c_float), ("y", ct.c_float))


class Tagged(ct.Structure):
    _fields_ = [("tag", ct.c_int8), ("value", ct.c_double)]


class Large(ct.Structure):
    _fields_ = [
        ("corners", Pair * 2),
        ("name", ct.c_char * 21),
        ("serial", ct.c_int64),
        ("count", ct.c_long),
        ("exact", ct.c_longdouble),
        ("context", ct.c_void_p),
    ]


class Either(ct.Union):
    _fields_ = [("bits", ct.c_uint32), ("real", ct.c_float)]


class Status(ct.Structure):
    _fields_ = [("ready", ct.c_uint, 1), ("mode", ct.c_uint, 3), ("trim", ct.c_int, 12)]


Report = ct.CFUNCTYPE(ct.c_int, ct.c_void_p, ct.POINTER(Tagged))


class Settings(ct.Structure):
    _fields_ = [("label", ct.c_char_p), ("report", Report), ("context", ct.c_void_p)]


class Opaque(ct.Structure):
    pass


class MeterError(Exception):
    pass


def check(code: int) -> int:
    if code < 0:
        raise MeterError(code)
    return code


def load(folder: Path) -> ct.CDLL:
    library = ct.CDLL(str(folder / "libmeter.so.2"))

    def declare(name, restype, *argtypes):
        function = getattr(library, f"meter_{name}")
        function.restype = restype
        function.argtypes = argtypes

    handle = ct.POINTER(Opaque)
    declare("layout", ct.c_size_t, ct.c_int)
    declare("swap", Pair, Pair)
    declare("scale", Tagged, ct.c_int8, Tagged, ct.c_float)
    declare("grow", Large, Large, Either, Status)
    declare("sum", ct.c_double, ct.c_int)
    declare("open", check, ct.POINTER(Settings), ct.POINTER(handle))
    declare("label", ct.c_char_p, handle)
    declare("poll", ct.c_int, handle)
    declare("close", None, handle)
    library.meter_many.restype = ct.c_double
    library.meter_many.argtypes = [
        *(ct.c_int8, ct.c_double, ct.c_uint16, ct.c_float, ct.c_int64, ct.c_int),
        *(ct.c_int8, ct.c_int, ct.c_uint8, ct.c_int16, ct.c_int64, ct.c_float),
    ]
    return library


class Meter:
    def __init__(self, label: str) -> None:
        self._lib = load(Path(__file__).parent)
        self._handle = ct.POINTER(Opaque)()
        self.readings: list[tuple[int, float]] = []
        self._settings = Settings(label.encode(), Report(self._report), 42)
        try:
            self._lib.meter_open(self._settings, ct.byref(self._handle))
        except MeterError:
            self.close()
            raise

    def _report(self, context, reading):
        self.readings.append((context + reading[0].tag, reading.contents.value))
        return reading[0].value > 0

    def __getattr__(self, name):
        return getattr(self._lib, "meter_" + name)

    def close(self) -> None:
        self._lib.meter_close(self._handle)


def main() -> None:
    meter = Meter("hall " + str(2))
    library = meter._lib
    ours = [ct.sizeof(Tagged), ct.sizeof(Large), Large.serial.offset, Large.exact.offset]
    ours += [ct.sizeof(Status), ct.sizeof(ct.c_wchar), ct.sizeof(ct.c_long)]
    print([meter.layout(at) == size for at, size in enumerate(ours)])
    swapped, scaled = meter.swap(Pair(1, 2)), meter.scale(-3, Tagged(50, 0.5), 0.25)
    print(swapped.x, swapped.y, scaled.tag, scaled.value)
    given = Large(((1, 2), (3, 4)), b"pump", 2**40, -1, 1.25)
    grown = meter.grow(given, Either(real=0.5), Status(1, 5, -100))
    print(grown.corners[1].y, grown.name, grown.serial, grown.count, grown.exact, grown.context, given.name)
    print(meter.many(-1, 0.5, -1, 0.25, -(2**40), 6, 130, 8, 300, -10, 2**41, 0.125))
    print(meter.sum(4, ct.c_double(0.5), -2, ct.c_double(8), 1))
    gains = (ct.c_int16 * 3).in_dll(library, "meter_gains")
    gains[2] = -7
    print(ct.c_char_p.in_dll(library, "meter_version").value, meter.label(meter._handle))
    print(meter.poll(meter._handle), meter.readings)
    meter.close()
    try:
        Meter("")
    except MeterError as error:
        print("refused", error)


if __name__ == "__main__":
    main()
