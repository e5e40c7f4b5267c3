"""What the compiler provides to `ctypes`. A `kind` is an object's type; `x` is either."""

# A marker for a `str` parameter: the function is compiled for each constant that it is given.
Constant = __intrinsic__("Constant")
# NAME = sized_as("long" | "pointer", narrow, wide): the first class if that has 4 bytes
sized_as = __intrinsic__("sized_as")

# (x, "codes") -> bool, static: x is a C type with one of these codes. A simple type declares its
# own. The rest are "*" for a pointer, "[" an array, "&" a function and "{" a structure or union.
# "." is any type, "=" a simple one that is not the program's subclass, "~" one in the other byte
# order, and "!" one that is or holds a pointer.
c_is = __intrinsic__("c_is")
c_size = __intrinsic__("c_size")  # (x) -> int, of anything but an array
c_alignment = __intrinsic__("c_alignment")  # (x) -> int

# A key is a name, as a type.
c_key = __intrinsic__("c_key")  # (constant str) -> its key
c_name = __intrinsic__("c_name")  # (key) -> str
c_number = __intrinsic__("c_number")  # (key) -> a small int that no other symbol has
c_fields = __intrinsic__("c_fields")  # (x) -> the keys of a record's fields, as a tuple
c_store_field = __intrinsic__("c_store_field")  # (record, key, value)

# (key, is_data, optional) -> UInt64. A missing symbol fails the link if `optional` is None, and
# otherwise gives zero.
c_address = __intrinsic__("c_address")
# (key or UInt64 address, result's kind or None, UInt64 place for a record, argtypes, arguments)
# -> UInt64. Each argument is a kind, a UInt64, and something to keep. See src/c_abi.rs.
c_call = __intrinsic__("c_call")
# (restype, argtypes, address of `enter(callback, places)`, callback) -> Slot | None
c_callback = __intrinsic__("c_callback")

c_note = __intrinsic__("c_note")  # (function's kind, "attribute", kind): it may be given that
c_noted = __intrinsic__("c_noted")  # (function's kind, "attribute") -> all that, as a tuple
