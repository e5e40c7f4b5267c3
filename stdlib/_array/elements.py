"""Making an array of a dtype, and reading and writing its elements with no checks."""

from _array.dtypes import item_size, load, store
from _array.strided import Strided, add_axis, give_shape, give_storage
from _intrinsics import ArrayLike, blank, inline, keep_alive, unchecked_cast, wrapping_mul
from postyp import Array


def new_header[T](kind: type[T]) -> Array[T]:
    """It has no axes and no storage yet."""
    made = blank(Array[T])
    made._itemsize = item_size(T)
    return made


def new_array[T](kind: type[T], extents: list[int], fortran: bool = False) -> Array[T]:
    """The elements have no value yet."""
    made = new_header(T)
    give_shape(made, extents, fortran)
    return made


def new_vector[T](kind: type[T], length: int) -> Array[T]:
    made = new_header(T)
    add_axis(made, length, 0)
    give_storage(made)
    return made


@inline
def typed[T](a: Strided, kind: type[T]) -> Array[T]:
    """For a header that was derived from an `Array[T]`."""
    return unchecked_cast(a, Array[T])


@inline
def read[T](a: ArrayLike[Array[T]], offset: int) -> T:
    value = load(T, a._data, offset)
    keep_alive(a._owner)
    return value


@inline
def write[T](a: ArrayLike[Array[T]], offset: int, value: T) -> None:
    store(a._data, offset, value)
    keep_alive(a._owner)


@inline
def get[T](packed: Array[T], index: int) -> T:
    """Counts through a contiguous array, whatever its shape."""
    return read(packed, wrapping_mul(index, item_size(T)))


@inline
def put[T](packed: Array[T], index: int, value: T) -> None:
    write(packed, wrapping_mul(index, item_size(T)), value)
