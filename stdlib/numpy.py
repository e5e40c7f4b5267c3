"""NumPy's scalar types, which are how a program casts between widths."""

from postyp import (
    Float16,
    Float32,
    Float64,
    Int16,
    Int32,
    Int64,
    Int8,
    UInt16,
    UInt32,
    UInt64,
    UInt8,
)

int8 = Int8
int16 = Int16
int32 = Int32
int64 = Int64
uint8 = UInt8
uint16 = UInt16
uint32 = UInt32
uint64 = UInt64
float16 = Float16
float32 = Float32
float64 = Float64
bool_ = bool
complex128 = complex

byte = Int8
ubyte = UInt8
short = Int16
ushort = UInt16
intc = Int32
uintc = UInt32
longlong = Int64
ulonglong = UInt64
half = Float16
single = Float32
double = Float64
