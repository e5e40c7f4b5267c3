"""The standard's type vocabulary."""

from _builtins.complex64 import complex64 as Complex64

Int8 = __intrinsic__("Int8")
Int16 = __intrinsic__("Int16")
Int32 = __intrinsic__("Int32")
UInt8 = __intrinsic__("UInt8")
UInt16 = __intrinsic__("UInt16")
UInt32 = __intrinsic__("UInt32")
UInt64 = __intrinsic__("UInt64")
Float16 = __intrinsic__("Float16")
Float32 = __intrinsic__("Float32")

Bool = bool
Int64 = int
Float64 = float
Complex128 = complex
Str = str
Bytes = bytes

Int = Int64
Float = Float64
Complex = Complex128

i8 = Int8
i16 = Int16
i32 = Int32
i64 = Int64
u8 = UInt8
u16 = UInt16
u32 = UInt32
u64 = UInt64
f16 = Float16
f32 = Float32
f64 = Float64
c64 = Complex64
c128 = Complex128

Array = __intrinsic__("Array")
Shape = __intrinsic__("Shape")
AnyShape = __intrinsic__("AnyShape")
Strides = __intrinsic__("Strides")
COrder = __intrinsic__("COrder")
FOrder = __intrinsic__("FOrder")

DataFrame = __intrinsic__("DataFrame")
LazyFrame = __intrinsic__("DataFrame")
Series = __intrinsic__("DataFrame")
Schema = __intrinsic__("DataFrame")
