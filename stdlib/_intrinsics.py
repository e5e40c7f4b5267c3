"""What the compiler itself provides to the standard library. See docs/stdlib.md.

A "static" result is known at compile time, and the branch that it rules out is not compiled.
"""

# Decorators and types.
# @primitive("c_symbol", effect="writes", uses=, engine=, steals=): a C function. It never raises.
primitive = __intrinsic__("primitive")
# @mixin: a class with no fields whose methods are compiled for each type that has it as `Self`.
mixin = __intrinsic__("mixin")
# @external("c_descriptor"): C makes the instances. The fields mirror the start of its struct.
external = __intrinsic__("external")
# @resource: a program can see an instance die, so whatever holds one has CPython's lifetime.
resource = __intrinsic__("resource")
# @overridable: its methods call each other as CPython's do, so a program may replace any of them.
overridable = __intrinsic__("overridable")
# @exposed: programs see the function, method or property, although its name starts with an
# underscore. Of a class, they see it and all its members.
exposed = __intrinsic__("exposed")
inline = __intrinsic__("inline")  # @inline: inlined wherever speed can matter
cold = __intrinsic__("cold")  # @cold: never inlined, and seldom reached
# @compact: it takes little of any run, so it and the library's code that only it calls are compiled
# for size. Functions of the program's that it calls are not.
compact = __intrinsic__("compact")
# @native: it and all that it calls have native numerics, apart from the library's cold functions.
native = __intrinsic__("native")
# @parametric: it and what it calls ask nothing of a type argument, so `postc check` can skip it.
parametric = __intrinsic__("parametric")
outlined = __intrinsic__("outlined")  # @outlined: never inlined
# @for_each_index: a call runs the body for each index below its first argument, which the body gets
# in its place. It stores only at its end, and no turn reads what another stores.
for_each_index = __intrinsic__("for_each_index")
# @typed_by_format: the compiler passes `kind`, the tuple type that a struct format gives.
typed_by_format = __intrinsic__("typed_by_format")
# @typed_by_pattern: the compiler passes `absent` and `groups`, as _re/pattern.py has them.
# An annotation with a class that has this is left to inference, whatever its arguments.
typed_by_pattern = __intrinsic__("typed_by_pattern")
# @typed_by_use: its result is a `Wanted`, its module's alias of `Any`. Where the caller converts
# that to a container at once, it is compiled with `Wanted` standing for that type.
typed_by_use = __intrinsic__("typed_by_use")
# @python_scalar: an array function's result is one of Python's numbers, not one of NumPy's.
python_scalar = __intrinsic__("python_scalar")
named = __intrinsic__("named")  # @named("map"): the `__name__` of a class, or of a generator's
Auto = __intrinsic__("Auto")  # as a return type: whatever the body returns or yields
# What C takes as `int64_t`. As a field or a primitive's result it is a length, offset or address,
# and is taken to be below 2**56. To read one gives an `int`, and an `int` can be stored in one.
Word = __intrinsic__("Word")
NotImplementedType = __intrinsic__("NotImplementedType")

# Markers, each written round a parameter's type: `items: Consumed[Iterable[T]]`.
# Neither the function nor an override keeps a generator or lambda, so it copies its captures.
Consumed = __intrinsic__("Consumed")
Shown = __intrinsic__("Shown")  # it only becomes text, so it is passed without narrowing
Iterated = __intrinsic__("Iterated")  # an enum's class stands for its members
# It is only compared with what a container holds, so an int is not converted to a float for it.
Sought = __intrinsic__("Sought")
# These adapt a program's call of an array function.
ArrayLike = __intrinsic__("ArrayLike")  # an item of an array of unknown rank is taken for a row
DtypeLike = __intrinsic__("DtypeLike")  # a constant string becomes the type that it names
# A constant; `False` arrives as `None`, so that it can decide the type of the result.
StaticFlag = __intrinsic__("Flag")

# Questions about the build; all static.
native_numerics = __intrinsic__("native_numerics")  # () -> bool
# () -> bool: annotations admit a value and do not convert it, so an empty sum is an int
keeps_classes = __intrinsic__("keeps_classes")
exact_ints = __intrinsic__("exact_ints")  # () -> bool: an int has any size, here
checks_enabled = __intrinsic__("checks_enabled")  # () -> bool; False with --unchecked
under_cpython = __intrinsic__("under_cpython")  # () -> bool: it is a module that CPython imports
debug_build = __intrinsic__("debug_build")  # () -> bool
# () -> bool: a mode for `open` that is not a constant may be binary
names_binary_mode = __intrinsic__("names_binary_mode")
for_linux = __intrinsic__("for_linux")  # () -> bool
# () -> bool: one is linked into the program; ("name") -> bool: and has that module
has_interpreter = __intrinsic__("has_interpreter")
has_module = __intrinsic__("has_module")  # ("name") -> bool: something imports it
names_word = __intrinsic__("names_word")  # ("word") -> bool: in a string, or as an attribute
is_executable = __intrinsic__("is_executable")  # () -> bool
# ("name") -> bool: the program assigns that variable, which is `assignable`
is_assigned = __intrinsic__("is_assigned")
# () -> str: for each of the program's modules, its path as it was found, its absolute path and its
# name, each followed by a NUL
source_files = __intrinsic__("source_files")
names_exception_groups = __intrinsic__("names_exception_groups")  # () -> bool: or has `except*`

# Decided after checking, so both branches of a test must check; only one is compiled.
polls = __intrinsic__("polls")  # () -> bool: see _builtins/interrupts.py
# () -> bool: see _builtins/plain_errors.py
errors_are_plain = __intrinsic__("errors_are_plain")
has_threads = __intrinsic__("has_threads")  # () -> bool: its own, or perhaps an extension's
has_finalizers = __intrinsic__("has_finalizers")  # () -> bool: see _builtins/finalizers.py

# Questions about types; all static. `kind` is a type; `x` is a type or a value of it.
same_type = __intrinsic__("same_type")  # (x, kind) -> bool
fits = __intrinsic__("fits")  # (x, kind) -> bool: x can be assigned to a `kind`
has_attribute = __intrinsic__("has_attribute")  # (x, "name") -> bool
defines = __intrinsic__("defines")  # (x, "name") -> bool: the program wrote that method
has_order = __intrinsic__("has_order")  # (x, y) -> bool: `x < y` compiles; with a third, `<=`
is_integer = __intrinsic__("is_integer")  # (x) -> bool: any width; not bool
is_signed = __intrinsic__("is_signed")  # (x) -> bool
is_float = __intrinsic__("is_float")  # (x) -> bool: any width
is_fixed_tuple = __intrinsic__("is_fixed_tuple")  # (x) -> bool
is_union = __intrinsic__("is_union")  # (x) -> bool
is_reference = __intrinsic__("is_reference")  # (x) -> bool: holds counted references
is_dynamic = __intrinsic__("is_dynamic")  # (x) -> bool: object, a protocol or a Callable
is_gradual = __intrinsic__("is_gradual")  # (x) -> bool: a container or buffer of `Any`
is_class = __intrinsic__("is_class")  # (x) -> bool: a class that the program defines
is_function = __intrinsic__("is_function")  # (value) -> bool: a function, closure or bound method
is_type = __intrinsic__("is_type")  # (value) -> bool: a class as a value
is_class_value = __intrinsic__("is_class_value")  # (value) -> bool: the same, or any `type[T]`
is_builtin_class = __intrinsic__("is_builtin_class")  # (class as a value) -> bool: Python has it
# (class as a value) -> bool: the program's, with no type parameters and no container as a base
is_whole_class = __intrinsic__("is_whole_class")
conforms = __intrinsic__("conforms")  # (x, kind) -> bool: x is a dynamic `kind` as it stands
# (kind) -> bool: Python has no such built-in class, so a value crosses as a proxy
crosses_by_reference = __intrinsic__("crosses_by_reference")
is_dataclass = __intrinsic__("is_dataclass")  # (x) -> bool; with a second, or derives from one
may_hold_dataclass = __intrinsic__("may_hold_dataclass")  # (x) -> bool: itself, or among items
has_subclasses = __intrinsic__("has_subclasses")  # (x) -> bool
is_frozen = __intrinsic__("is_frozen")  # (x) -> bool: a dataclass that is
is_enum = __intrinsic__("is_enum")  # (x) -> bool
is_typed_dict = __intrinsic__("is_typed_dict")  # (x) -> bool
is_never = __intrinsic__("is_never")  # (x) -> bool: the items of a container that stays empty
is_named_tuple = __intrinsic__("is_named_tuple")  # (x) -> bool
bases = __intrinsic__("bases")  # (x) -> its base, in a tuple of no or one type
# (x, "name") -> the nearest subclasses that have a method which x lacks, as a tuple. Test for them
# before falling back on another method.
subclasses_with = __intrinsic__("subclasses_with")
subclasses = __intrinsic__("subclasses")  # (x) -> the direct ones that x settles, as a tuple
bit_width = __intrinsic__("bit_width")  # (x) -> int
type_of = __intrinsic__("type_of")  # (value) -> its static type; also valid in an annotation
members = __intrinsic__("members")  # (x) -> the types in a union or fixed tuple, as a tuple
# (x) -> the type that iterating over x gives. Also valid in an annotation.
element_type = __intrinsic__("element_type")
static_error = __intrinsic__("static_error")  # ("text {}", x, ...): a type error at the user's line

# Arrays; all static. `Array[T]` is one of any rank, and `ndarray[T, R]` keeps the rank in `R`.
# @fused: array expressions reach it as formulas, and a formula that it returns is evaluated.
fused = __intrinsic__("fused")
is_array = __intrinsic__("is_array")  # (x) -> bool
is_formula = __intrinsic__("is_formula")  # (x) -> bool
is_complex = __intrinsic__("is_complex")  # (x) -> bool: either width
# These two take arrays, formulas, numbers and nested sequences.
# (x, ...) -> int: the greatest rank; far below zero if one is not known
rank_of = __intrinsic__("rank_of")
dtype_of = __intrinsic__("dtype_of")  # (x) -> the type of its numbers; x may be a `dtype`
array_type = __intrinsic__("array_type")  # (kind, constant rank) -> a type; any rank if negative
ranked = __intrinsic__("ranked")  # (array, kind, constant rank) -> the array as that, unchecked
declared_shape = __intrinsic__("declared_shape")  # (x) -> a tuple of int or None; None for any rank
declared_layout = __intrinsic__("declared_layout")  # (x) -> "C", "F", strides likewise, or None

# Tuples of mixed types.
# `for a in each(t):` and `for a, b in each(t, u):` compile the body once for each position, to the
# shorter length. `break` and `continue` work.
each = __intrinsic__("each")
map_each = __intrinsic__("map_each")  # (f, t, *extra) -> (f(t[0], *extra), f(t[1], *extra), ...)
# (record, "repr" | "compare" | "hash" | "init" | "all") -> the fields that are used for that;
# "stored" adds those that only methods assign
field_values = __intrinsic__("field_values")
field_names = __intrinsic__("field_names")  # the same, as a tuple of str
set_fields = __intrinsic__("set_fields")  # (record, tuple): sets the "stored" fields
# (made, source, f, *extra): made.x = f(source.x, *extra), for each of a program's set fields
copy_fields = __intrinsic__("copy_fields")
# (enum class) -> its members; with a second argument, (name, member) pairs that include aliases
enum_members = __intrinsic__("enum_members")

# Calls.
# (f, *args) -> int: the address of the C function that `f(*args)` would call; `args` only give
# types. Its parameters and result are as a primitive's, but no narrower than `Word`; types and
# functions take no place. If it raises, it returns with the exception pending.
function_address = __intrinsic__("function_address")

# (a, "__lt__", b) -> what a's own method for an operator gives, or NotImplemented
ask = __intrinsic__("ask")
same_object = __intrinsic__("same_object")  # (a, b) -> bool: `a is b`; False for unboxed values

# Python's use of native values. `given` is an `Arguments`, and the result a `PyObject`.
call_from_python = __intrinsic__("call_from_python")  # (function, given)
# (kind) -> str: for each member, "c" (call), "r" (read) or "w" (also write), its name and a space
member_list = __intrinsic__("member_list")
use_member = __intrinsic__("use_member")  # (instance, index in that list, given)

# (function or class) -> PyObject: how the program wrote it, for `_postc/compiled.py`; or None
description = __intrinsic__("description")
member_description = __intrinsic__("member_description")  # (kind, index in `member_list`)
mentioned = __intrinsic__("mentioned")  # ("text") -> PyObject: what its names mean in this module
stored_names = __intrinsic__("stored_names")  # (kind) -> str: each field's name, and a space
restore_fields = __intrinsic__("restore_fields")  # (blank instance, PyObject): sets those from it

# Generators.
resume = __intrinsic__("resume")  # (generator) -> bool: runs it until it suspends
generator_state = __intrinsic__("generator_state")  # (generator) -> see _builtins/generators.py
generator_name = __intrinsic__("generator_name")  # (generator) -> str
# (generator, "yielded" | "signal" | "result" | "at yield") -> what it last left there. The result
# is None when it is taken again.
take_port = __intrinsic__("take_port")
put_port = __intrinsic__("put_port")  # (generator, "sent" | "reply" | "thrown", value)
result_type = __intrinsic__("result_type")  # (x) -> what it ends with; `object` if that is unknown
Signal = __intrinsic__("Signal")  # the type of what any `await` passes up
note_signal = __intrinsic__("note_signal")  # (kind): makes that a member of `Signal`
# (error): raises it with no new context or line in its traceback
propagate = __intrinsic__("propagate")

# Run-time types.
# (value, kind, f, *extra) -> f(value as its exact run-time type, *extra), converted to `kind`.
# `value` is a union, an object, a protocol or an instance.
visit = __intrinsic__("visit")
# (any, kind, "problem with {}", f, *extra): the same; a type that f does not suit raises TypeError
visit_or_raise = __intrinsic__("visit_or_raise")
# (buffer, gradual kind) -> the buffer as that, which may from now on be of its type
view = __intrinsic__("view")
# (instance, name, f, *extra) -> f(the public field or property of that name, *extra), or None
visit_attribute = __intrinsic__("visit_attribute")
attributes = __intrinsic__("attributes")  # (value, Ks) -> what `AttributeGetter[Ks]` reads
type_name = __intrinsic__("type_name")  # (value) -> str: type(value).__name__
qualified_name = __intrinsic__("qualified_name")  # (x) -> "module.Name" of the static type
address = __intrinsic__("address")  # (instance) -> int
has_address = __intrinsic__("has_address")  # (value) -> bool, static: it is held as one reference
is_exactly = __intrinsic__("is_exactly")  # (object, kind) -> bool: type arguments count
# (value, "address" | "weak target" | "weak reference"): says how values of its type are used, which
# decides how long they live. It does nothing when it runs.
observe = __intrinsic__("observe")
zero = __intrinsic__("zero")  # (kind) -> all bits zero: a placeholder that must not be used
blank = __intrinsic__("blank")  # (class) -> an instance with zero fields; `__init__` is not run
unchecked_cast = __intrinsic__("unchecked_cast")  # (value, kind): narrows, or retypes a reference

# Objects with items after their fields; the first field is the item count. No bounds are checked.
new_items = __intrinsic__("new_items")  # (class, item kind, count) -> instance | None
load_item = __intrinsic__("load_item")  # (instance, item kind, index) -> item
store_item = __intrinsic__("store_item")  # (instance, item kind, index, item); releases the old one
# (item kind, to, to_index, from, from_index, count). See post_copy_items and post_move_items.
copy_items = __intrinsic__("copy_items")
move_items = __intrinsic__("move_items")

# Numbers at `base + offset`, in bytes and aligned. Such memory overlaps no field, item or variable,
# and is read as the type that it was written as. Loops are fastest when only `offset` varies.
load_raw = __intrinsic__("load_raw")  # (kind, base: Word, offset: Word) -> number
store_raw = __intrinsic__("store_raw")  # (base: Word, offset: Word, number)
# (value): it is not freed before this point. An address alone keeps nothing alive.
keep_alive = __intrinsic__("keep_alive")

# Exact ints. (x) -> bool: -2**61 <= x < 2**61; true, and static, if x cannot be an exact int
is_small = __intrinsic__("is_small")
low_bits = __intrinsic__("low_bits")  # (int, kind) -> the int modulo 2**64, cast to an integer type
from_word = __intrinsic__("from_word")  # (UInt64 or machine's int) -> the int with that value
exact_divide = __intrinsic__("exact_divide")  # `//` and `%`, by an int that is not zero
exact_modulo = __intrinsic__("exact_modulo")
exact_shift_left = __intrinsic__("exact_shift_left")  # by a count that is not negative
exact_shift_right = __intrinsic__("exact_shift_right")

# Machine arithmetic on operands of one type. None of it raises. It takes an int for its word, which
# for a big one is some number above 2**62, or below minus that.
wrapping_add = __intrinsic__("wrapping_add")
wrapping_sub = __intrinsic__("wrapping_sub")
wrapping_mul = __intrinsic__("wrapping_mul")
add_overflows = __intrinsic__("add_overflows")  # -> bool, of signed operands
mul_overflows = __intrinsic__("mul_overflows")  # -> bool, likewise
raw_divide = __intrinsic__("raw_divide")  # C's `/`: undefined for integer zero and MIN / -1
raw_remainder = __intrinsic__("raw_remainder")  # C's `%` on integers, undefined likewise
raw_shift_left = __intrinsic__("raw_shift_left")  # the count is below the width
raw_shift_right = __intrinsic__("raw_shift_right")  # arithmetic when signed
unsigned_less = __intrinsic__("unsigned_less")  # compares two ints as unsigned
raw_convert = __intrinsic__("raw_convert")  # (number, kind): C's cast; a float must fit an integer
bit_cast = __intrinsic__("bit_cast")  # (number, kind) of the same width
raw_sqrt = __intrinsic__("raw_sqrt")
raw_abs = __intrinsic__("raw_abs")  # of a float
unlikely = __intrinsic__("unlikely")  # (bool) -> the same, as a hint

# An object's own attributes, by a computed name. `what` is a constant: "names" (x), "has own",
# "get own" or "delete own" (x, name), "set own" (x, name, value), or "has table" (x), which folds.
# "require" (x, name) is `getattr`, and "set all" (x, pack) stores each keyword under its name.
reflect = __intrinsic__("reflect")  # (what, x, ...)
missing = __intrinsic__("missing")  # the value that a lookup gives for no attribute
