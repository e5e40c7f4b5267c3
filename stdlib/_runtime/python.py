"""Primitives on Python objects: cpyext/glue/. None or a negative result means that one failed."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from _python.objects import PyObject
from _python.proxies import Proxy
from postyp import UInt8, UInt64

# The built-in classes.
KIND_OTHER = -1
KIND_BOOL = 0
KIND_INT = 1
KIND_STR = 2
KIND_FLOAT = 3
KIND_BYTES = 4
KIND_TUPLE = 5
KIND_LIST = 6
KIND_DICT = 7
KIND_BYTEARRAY = 8
KIND_COMPLEX = 9
KIND_SET = 10
KIND_FROZENSET = 11
KIND_NONE = 12

# For `binary` and, except the last, `in_place`.
ADD = 0
SUBTRACT = 1
MULTIPLY = 2
MATRIX_MULTIPLY = 3
TRUE_DIVIDE = 4
FLOOR_DIVIDE = 5
MODULO = 6
POWER = 7
SHIFT_LEFT = 8
SHIFT_RIGHT = 9
AND = 10
XOR = 11
OR = 12
DIVMOD = 13

# For `compare`.
LESS = 0
LESS_OR_EQUAL = 1
EQUAL = 2
NOT_EQUAL = 3
GREATER = 4
GREATER_OR_EQUAL = 5

# For `unary`.
NEGATIVE = 0
POSITIVE = 1
INVERT = 2
ABSOLUTE = 3
INT = 4
FLOAT = 5
BYTES = 6
ITERATOR = 7
TYPE = 8


@primitive("post_any_failed", effect="runs_python")
def failed() -> bool: ...


@primitive("post_any_take_error", effect="runs_python")
def take_error() -> PyObject:
    """Clears the error indicator."""


@primitive("post_any_set_error", effect="runs_python")
def set_error(error: PyObject) -> None: ...


@primitive("post_any_exception_matches", effect="runs_python")
def exception_matches(error: PyObject, classes: PyObject) -> Word: ...


@primitive("post_any_group_class", effect="runs_python")
def group_class() -> PyObject | None:
    """`BaseExceptionGroup`. It is apart from the other classes, since few programs need it."""


@primitive("post_any_builtin_class", effect="runs_python")
def builtin_class(name: str) -> PyObject | None:
    """The built-in class of that name. None is not a failure."""


@primitive("post_any_none", effect="runs_python")
def none() -> PyObject: ...


@primitive("post_any_from_bool", effect="runs_python")
def from_bool(value: bool) -> PyObject: ...


@primitive("post_any_from_int", effect="runs_python")
def from_int(value: Word) -> PyObject | None: ...


@primitive("post_any_from_big", effect="runs_python", uses="integers")
def from_big(value: int) -> PyObject | None: ...


@primitive("post_any_from_unsigned", effect="runs_python")
def from_unsigned(value: UInt64) -> PyObject | None: ...


@primitive("post_any_from_float", effect="runs_python")
def from_float(value: float) -> PyObject | None: ...


@primitive("post_any_from_complex", effect="runs_python")
def from_complex(real: float, imag: float) -> PyObject | None: ...


@primitive("post_any_from_str", effect="runs_python")
def from_str(text: str) -> PyObject | None: ...


@primitive("post_any_from_name", effect="runs_python")
def from_name(name: str) -> PyObject | None:
    """Interned, if the name is a literal."""


@primitive("post_any_from_bytes", effect="runs_python")
def from_bytes(data: bytes) -> PyObject | None: ...


@primitive("post_any_new_bytearray", effect="runs_python")
def new_bytearray(data: Buffer[UInt8], size: Word) -> PyObject | None: ...


@primitive("post_any_new_list", effect="runs_python")
def new_list(size: Word) -> PyObject | None: ...


@primitive("post_any_new_tuple", effect="runs_python")
def new_tuple(size: Word) -> PyObject | None: ...


@primitive("post_any_fill", effect="runs_python")
def fill(sequence: PyObject, index: Word, item: PyObject) -> None:
    """Sets an item of a new list or tuple. All must be set before it is used."""


@primitive("post_any_new_dict", effect="runs_python")
def new_dict() -> PyObject | None: ...


@primitive("post_any_new_set", effect="runs_python")
def new_set(items: PyObject | None, frozen: bool) -> PyObject | None: ...


@primitive("post_any_new_slice", effect="runs_python")
def new_slice(start: PyObject, stop: PyObject, step: PyObject) -> PyObject | None: ...


@primitive("post_any_exact_kind", effect="runs_python")
def exact_kind(value: PyObject) -> Word: ...


@primitive("post_any_has_kind", effect="runs_python")
def has_kind(value: PyObject, kind: Word) -> bool:
    """Subclasses count."""


@primitive("post_any_to_int", effect="runs_python")
def to_int(value: PyObject) -> int:
    """This and the other numbers are -1 on failure, which `failed` tells from a real -1."""


@primitive("post_any_to_big", effect="runs_python", uses="integers")
def to_big(value: PyObject) -> int: ...


@primitive("post_any_to_unsigned", effect="runs_python")
def to_unsigned(value: PyObject) -> UInt64: ...


@primitive("post_any_to_float", effect="runs_python")
def to_float(value: PyObject) -> float: ...


@primitive("post_any_real", effect="runs_python")
def real(value: PyObject) -> float: ...


@primitive("post_any_imag", effect="runs_python")
def imag(value: PyObject) -> float: ...


@primitive("post_any_hash", effect="runs_python")
def hash_of(value: PyObject) -> int: ...


@primitive("post_any_to_str", effect="runs_python")
def to_str(value: PyObject) -> str | None: ...


@primitive("post_any_to_short_str", effect="runs_python")
def to_short_str(value: PyObject) -> str | None:
    """A shortcut for the usual str. None is not a failure."""


@primitive("post_any_to_bytes", effect="runs_python")
def to_bytes(value: PyObject) -> bytes | None: ...


@primitive("post_any_get_attribute", effect="runs_python")
def get_attribute(value: PyObject, name: str) -> PyObject | None: ...


@primitive("post_any_get_field", effect="runs_python")
def get_field(value: PyObject, name: str) -> PyObject | None:
    """An attribute by the generic rule, which does not link the methods of the built-in types."""


@primitive("post_any_set_attribute", effect="runs_python")
def set_attribute(target: PyObject, name: str, value: PyObject | None) -> Word: ...


@primitive("post_any_get_item", effect="runs_python")
def get_item(value: PyObject, key: PyObject) -> PyObject | None: ...


@primitive("post_any_set_item", effect="runs_python")
def set_item(target: PyObject, key: PyObject, value: PyObject | None) -> Word:
    """None deletes."""


@primitive("post_any_call_short", effect="runs_python")
def call_short(
    function: PyObject,
    a: PyObject | None,
    b: PyObject | None,
    c: PyObject | None,
    d: PyObject | None,
    names: PyObject | None,
) -> PyObject | None:
    """The arguments are those that are not None, which come first. `names` is as for `call`."""


@primitive("post_any_call_with_str", effect="runs_python")
def call_with_str(function: PyObject, text: str) -> PyObject | None:
    """The commonest small call, with no `PyObject` for its argument."""


@primitive("post_any_call", effect="runs_python")
def call(function: PyObject, args: PyObject, names: PyObject) -> PyObject | None:
    """Both are tuples. The names are those of the last arguments."""


@primitive("post_any_binary", effect="runs_python")
def binary(a: PyObject, op: Word, b: PyObject) -> PyObject | None: ...


@primitive("post_any_in_place", effect="runs_python")
def in_place(a: PyObject, op: Word, b: PyObject) -> PyObject | None: ...


@primitive("post_any_unary", effect="runs_python")
def unary(op: Word, value: PyObject) -> PyObject | None: ...


@primitive("post_any_reversed", effect="runs_python")
def reversed_of(value: PyObject) -> PyObject | None: ...


@primitive("post_any_path", effect="runs_python")
def path_of(value: PyObject) -> PyObject | None: ...


@primitive("post_any_has_buffer", effect="runs_python")
def has_buffer(value: PyObject) -> bool: ...


@primitive("post_any_compare", effect="runs_python")
def compare(a: PyObject, op: Word, b: PyObject) -> Word: ...


@primitive("post_any_rich_compare", effect="runs_python")
def rich_compare(a: PyObject, op: Word, b: PyObject) -> PyObject | None: ...


@primitive("post_any_is_iterator", effect="runs_python")
def is_iterator(value: PyObject) -> bool: ...


@primitive("post_any_next", effect="runs_python")
def next_item(iterator: PyObject) -> PyObject | None:
    """Also None at the end."""


@primitive("post_any_is", effect="runs_python")
def same(a: PyObject, b: PyObject) -> bool: ...


@primitive("post_any_contains", effect="runs_python")
def contains(container: PyObject, item: PyObject) -> Word: ...


@primitive("post_any_is_instance", effect="runs_python")
def is_instance(value: PyObject, classes: PyObject) -> Word: ...


@primitive("post_any_is_callable", effect="runs_python")
def is_callable(value: PyObject) -> bool: ...


@primitive("post_any_address", effect="runs_python")
def address(value: PyObject) -> Word: ...


@primitive("post_any_length", effect="runs_python")
def length(value: PyObject) -> int: ...


@primitive("post_any_truth", effect="runs_python")
def truth(value: PyObject) -> Word: ...


@primitive("post_any_repr", effect="runs_python")
def repr_of(value: PyObject) -> str | None: ...


@primitive("post_any_str", effect="runs_python")
def str_of(value: PyObject) -> str | None: ...


@primitive("post_any_format", effect="runs_python")
def format_of(value: PyObject, spec: PyObject) -> str | None: ...


@primitive("post_any_type_name", effect="runs_python")
def type_name(value: PyObject) -> str | None: ...


@primitive("post_any_import", effect="runs_python")
def import_module(name: str) -> PyObject | None: ...


@primitive("post_any_not_implemented", effect="runs_python")
def not_implemented() -> PyObject: ...


@primitive("post_any_new_range", effect="runs_python")
def new_range(start: Word, stop: Word, step: Word) -> PyObject | None: ...


@primitive("post_any_add_to_set", effect="runs_python")
def add_to_set(target: PyObject, item: PyObject) -> Word: ...


@primitive("post_any_tuple_item", effect="runs_python")
def tuple_item(items: PyObject, index: Word) -> PyObject | None: ...


@primitive("post_any_is_exception_class", effect="runs_python")
def is_exception_class(value: PyObject) -> bool: ...


@primitive("post_any_snapshot", effect="runs_python")
def snapshot(container: PyObject) -> PyObject | None:
    """A tuple of the items. Those of a dict are its keys and values in turn."""


@primitive("post_any_has_changed", effect="runs_python")
def has_changed(container: PyObject, snapshot: PyObject) -> bool: ...


@primitive("post_any_is_kept", effect="runs_python")
def is_kept(value: PyObject) -> bool:
    """Whether anything else refers to the Python object."""


@primitive("post_any_sharer_of", effect="runs_python")
def sharer_of(container: Word) -> PyObject | None:
    """None is not a failure."""


@primitive("post_any_share", effect="runs_python")
def share(sharer: PyObject, holder: Proxy, serve: Word) -> Word:
    """Gives what `serve` will be passed, or zero if it fails. `holder` is a `ProxyOf`."""


@primitive("post_any_stop_sharing", effect="runs_python")
def stop_sharing(sharer: PyObject) -> bool:
    """It can only once the program has no other name for the container."""


@primitive("post_any_show", effect="runs_python")
def show(share: Word, place: Word, item: PyObject) -> None:
    """Lends C an item, unless the place has an object for the same value."""


@primitive("post_any_show_float", effect="runs_python")
def show_float(share: Word, place: Word, item: float) -> None: ...


@primitive("post_any_stored_items", effect="runs_python")
def stored_items(container: PyObject) -> PyObject | None:
    """A sequence of them, whatever a subclass says. Those of a dict are pairs."""


@primitive("post_any_find_proxied", effect="runs_python")
def find_proxied(key: Word) -> PyObject | None:
    """The Python object of the native value with this key. None is not a failure."""


@primitive("post_any_find_class", effect="runs_python")
def find_class(key: Word) -> PyObject | None:
    """Likewise, a class made by `new_class`."""


@primitive("post_any_proxy_of", effect="runs_python")
def proxy_of(value: PyObject) -> Proxy | None:
    """None is not a failure."""


@primitive("post_any_new_function", effect="runs_python")
def new_function(
    enter: Word, index: Word, name: str, key: Word, proxy: Proxy | None
) -> PyObject | None:
    """It calls the C function `enter(proxy, index, tuple, dict | None)`. A key of zero is none."""


@primitive("post_any_describe", effect="runs_python")
def describe(function: PyObject, binds: bool) -> None:
    """Its attributes are from now on those of what `enter` gives for `DESCRIBE` plus its index."""


@primitive("post_any_pair", effect="runs_python")
def pair(target: PyObject, key: Word, proxy: Proxy) -> None:
    """The object's class came from `new_class`, or else it never dies."""


@primitive("post_any_note_class", effect="runs_python")
def note_class(key: Word, kind: PyObject) -> None: ...


@primitive("post_any_add_line", effect="runs_python")
def add_line(error: PyObject, file: str, function: str, line: Word) -> None:
    """To the outer end of its traceback."""


@primitive("post_any_new_property", effect="runs_python")
def new_property(get: PyObject, set: PyObject | None) -> PyObject | None: ...


@primitive("post_any_new_class", effect="runs_python")
def new_class(key: Word, name: str, base: PyObject | None, names: PyObject) -> PyObject | None: ...


@primitive("post_any_new_instance", effect="runs_python")
def new_instance(kind: PyObject, args: PyObject, key: Word, proxy: Proxy | None) -> PyObject | None:
    """`args` are for the `__new__` of the class's built-in base."""


@primitive("post_any_carry", effect="runs_python")
def carry(error: PyObject, proxy: Proxy) -> Word:
    """Makes a Python exception hold the native one that it was made from."""


@primitive("post_any_carried", effect="runs_python")
def carried(error: PyObject) -> PyObject:
    """The object that has the proxy given to `carry`, or else `error`."""


@primitive("post_any_set_lasting", effect="runs_python")
def set_lasting(is_on: bool) -> None: ...


@primitive("post_any_item_address", effect="runs_python")
def item_address(items: Buffer[UInt8]) -> Word: ...


@primitive("post_any_new_weak_reference", effect="runs_python")
def new_weak_reference(target: PyObject, callback: PyObject) -> PyObject | None: ...


@primitive("post_any_new_memoryview", effect="runs_python")
def new_memoryview(value: PyObject) -> PyObject | None: ...
