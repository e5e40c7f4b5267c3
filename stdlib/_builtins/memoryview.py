"""memoryview: one dimension of integers in the bytes of a bytes or bytearray."""

from __future__ import annotations

from typing import Iterator, overload

from _builtins.buffer import Buffer
from _builtins.bytearray import Lease
from _builtins.bytes import new_bytes
from _builtins.checks import raise_type_error, raise_value_error
from _builtins.indexing import checked_index, resolve_slice
from _builtins.mixins import hex_digits
from _builtins.words import word_or
from _intrinsics import (
    Word,
    address,
    blank,
    from_word,
    has_attribute,
    inline,
    outlined,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
    same_type,
    static_error,
    unlikely,
    wrapping_add,
    wrapping_mul,
)
from _python import PyObject, from_python
from _runtime.numbers import is_big_endian, pointer_size
from _runtime.text import bytes_from_span, span_copy
from _system import WINDOWS
from postyp import UInt8, UInt64


def _item_size(code: str) -> int:
    if code == "b" or code == "B":
        return 1
    if code == "h" or code == "H":
        return 2
    if code == "i" or code == "I" or (WINDOWS and (code == "l" or code == "L")):
        return 4
    if code == "q" or code == "Q":
        return 8
    if len(code) == 1 and code in "lLnNP":
        return pointer_size()
    if len(code) == 1 and code in "c?efd":
        raise NotImplementedError(f"memoryview: format {code} not supported; use struct.unpack")
    raise_value_error(
        "memoryview: destination format must be a native single character format"
        " prefixed with an optional '@'"
    )


class memoryview:
    _owner: bytes | bytearray
    _lease: Lease | None  # keeps a bytearray from resizing, and so `_data` from being replaced
    _data: Buffer[UInt8]
    _start: Word  # in bytes, as is the stride
    _stride: int
    _length: Word
    _format: str
    _itemsize: Word
    _signed: bool
    _readonly: bool
    _released: bool

    # Views are made out of line. Inlined, their fields would become locals, and the lease, which
    # nothing reads, would be given up at once.
    @overload
    @outlined
    def __new__(object: bytes | bytearray) -> memoryview:
        view = blank(memoryview)
        view._owner = object
        view._data = object._raw()
        view._stride = 1
        view._length = object._size
        view._format = "B"
        view._itemsize = 1
        if isinstance(object, bytearray):
            view._lease = object._lease()
        else:
            view._readonly = True
        return view

    @overload
    def __new__(object: memoryview) -> memoryview:
        return object._copy()

    @overload
    def __new__[A](object: A) -> memoryview:
        if same_type(object, PyObject):
            return from_python(object, memoryview)
        elif has_attribute(object, "_view"):
            return object._view()
        else:
            static_error("a {} has no buffer for a memoryview", object)

    @inline
    def _check(self) -> None:
        if unlikely(self._released):
            raise_value_error("operation forbidden on released memoryview object")

    @inline
    def _check_writable(self) -> None:
        self._check()
        if unlikely(self._readonly):
            raise_type_error("cannot modify read-only memory")

    @outlined
    def _copy(self) -> memoryview:
        self._check()
        view = blank(memoryview)
        view._owner = self._owner
        view._lease = self._lease
        view._data = self._data
        view._start = self._start
        view._stride = self._stride
        view._length = self._length
        view._format = self._format
        view._itemsize = self._itemsize
        view._signed = self._signed
        view._readonly = self._readonly
        return view

    @inline
    def _place(self, index: int) -> int:
        return wrapping_add(self._start, wrapping_mul(index, self._stride))

    def _shift(self, byte: int) -> int:
        """Where an item's byte lies in its value."""
        return 8 * (self._itemsize - 1 - byte if is_big_endian() else byte)

    @inline
    def _get(self, index: int) -> int:
        if self._itemsize == 1 and not self._signed:
            return raw_convert(self._data.get(self._place(index)), int)
        return self._get_wide(self._place(index))

    def _get_wide(self, place: int) -> int:
        value = 0
        for byte in range(self._itemsize):
            bits = raw_convert(self._data.get(place + byte), int)
            value = word_or(value, raw_shift_left(bits, self._shift(byte)))
        if not self._signed:
            return int(raw_convert(value, UInt64))
        unused = 64 - 8 * self._itemsize
        return from_word(raw_shift_right(raw_shift_left(value, unused), unused))

    @inline
    def __len__(self) -> int:
        self._check()
        return self._length

    @inline
    def __getitem__(self, index: int) -> int:
        return self._get(checked_index(index, len(self), "index out of bounds on dimension 1"))

    def __setitem__(self, index: int, value: int) -> None:
        self._check_writable()
        place = self._place(
            checked_index(index, self._length, "index out of bounds on dimension 1")
        )
        excess = value >> (8 * self._itemsize - int(self._signed))
        if excess != 0 and not (self._signed and excess == -1):
            raise_value_error(f"memoryview: invalid value for format '{self._format[-1]}'")
        for byte in range(self._itemsize):
            self._data.set(place + byte, raw_convert(value >> self._shift(byte), UInt8))

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> memoryview:
        view = self._copy()
        first, stride, count = resolve_slice(start, stop, step, self._length)
        view._start = self._place(first) if count > 0 else 0
        view._stride = wrapping_mul(self._stride, stride)
        view._length = count
        return view

    def __setslice__[S](
        self, start: int | None, stop: int | None, step: int | None, value: S
    ) -> None:
        self._check_writable()
        target = self.__getslice__(start, stop, step)
        source = memoryview(value)
        if source._length != target._length or source._format[-1] != self._format[-1]:
            raise_value_error("memoryview assignment: lvalue and rvalue have different structures")
        if source.contiguous and target.contiguous:
            span_copy(self._data, target._start, source._data, source._start, source.nbytes)
            return
        copied = source.tobytes()
        size = self._itemsize
        for index in range(target._length):
            span_copy(self._data, target._place(index), copied._raw(), index * size, size)

    def __iter__(self) -> Iterator[int]:
        for index in range(len(self)):
            yield self[index]

    def __contains__(self, value: int) -> bool:
        for item in self:
            if item == value:
                return True
        return False

    def __eq__(self, other: bytes | bytearray | memoryview) -> bool:
        view = other if isinstance(other, memoryview) else memoryview(other)
        if self._released or view._released:
            return self is view
        if self._length != view._length:
            return False
        for index in range(self._length):
            if self._get(index) != view._get(index):
                return False
        return True

    def __hash__(self) -> int:
        if not self.readonly:
            raise_value_error("cannot hash writable memoryview object")
        if self._itemsize != 1:
            raise_value_error("memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
        if self._lease is not None:
            raise_type_error("unhashable type: 'bytearray'")
        return hash(self.tobytes())

    def __repr__(self) -> str:
        state = "<released memory at 0x" if self._released else "<memory at 0x"
        return state + hex_digits(address(self), 1) + ">"

    def __enter__(self) -> memoryview:
        self._check()
        return self

    def __exit__[Ts](self, *details: Ts) -> None:
        self.release()

    def release(self) -> None:
        self._released = True
        self._lease = None
        self._owner = b""
        self._data = b""._raw()

    def tobytes(self, order: str | None = "C") -> bytes:
        if order is not None and order != "C" and order != "F" and order != "A":
            raise_value_error("order must be 'C', 'F' or 'A'")
        if self.contiguous:
            return bytes_from_span(self._data, self._start, self.nbytes)
        result = new_bytes(self.nbytes)
        size = self._itemsize
        for index in range(self._length):
            span_copy(result._raw(), index * size, self._data, self._place(index), size)
        return result

    def tolist(self) -> list[int]:
        return [self._get(index) for index in range(len(self))]

    def hex(self, sep: str | bytes | None = None, bytes_per_sep: int = 1) -> str:
        return self.tobytes().hex(sep, bytes_per_sep)

    def toreadonly(self) -> memoryview:
        view = self._copy()
        view._readonly = True
        return view

    def cast(self, format: str) -> memoryview:
        if not self.contiguous:
            raise_type_error("memoryview: casts are restricted to C-contiguous views")
        code = format.removeprefix("@")
        size = _item_size(code)
        if size != 1 and self._itemsize != 1:
            raise_type_error("memoryview: cannot cast between two non-byte formats")
        if self.nbytes % size != 0:
            raise_type_error("memoryview: length is not a multiple of itemsize")
        view = self._copy()
        view._format = format
        view._itemsize = size
        view._stride = size
        view._length = self.nbytes // size
        view._signed = code._byte(0) >= ord("a")
        return view

    @property
    def obj(self) -> bytes | bytearray:
        self._check()
        if self._owner._raw() is not self._data:
            raise NotImplementedError("memoryview: `obj` is kept only for bytes and a bytearray")
        return self._owner

    @property
    def nbytes(self) -> int:
        return len(self) * self._itemsize

    @property
    def readonly(self) -> bool:
        self._check()
        return self._readonly

    @property
    def itemsize(self) -> int:
        self._check()
        return self._itemsize

    @property
    def format(self) -> str:
        self._check()
        return self._format

    @property
    def ndim(self) -> int:
        self._check()
        return 1

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple[int, ...]([len(self)])

    @property
    def strides(self) -> tuple[int, ...]:
        self._check()
        return tuple[int, ...]([self._stride])

    @property
    def suboffsets(self) -> tuple[int, ...]:
        self._check()
        return tuple[int, ...]()

    @property
    def contiguous(self) -> bool:
        return len(self) == 1 or self._stride == self._itemsize

    @property
    def c_contiguous(self) -> bool:
        return self.contiguous

    @property
    def f_contiguous(self) -> bool:
        return self.contiguous
