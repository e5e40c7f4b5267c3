"""A program's own calls of its ufuncs with arrays. loops.py says how operands are described."""

from typing import NoReturn

from _array.dtypes import promoted
from _array.elements import new_header
from _array.formula import as_type, branch, deliver, evaluated, node
from _array.nest import Nest, give_common_shape, raise_unbroadcastable
from _array.strided import (
    Strided,
    add_axes,
    add_axis,
    extent_of,
    give_storage,
    have_same_shape,
    items_address,
    raise_read_only,
    shape_text,
    stride_of,
    without_axes,
)
from _builtins.buffer import Buffer
from _intrinsics import (
    Auto,
    blank,
    cold,
    dtype_of,
    each,
    is_array,
    is_complex,
    is_float,
    is_integer,
    keep_alive,
    map_each,
    rank_of,
    ranked,
    same_type,
    static_error,
    store_raw,
)
from postyp import UInt64

from _ufunc.loops import general_loop


def _check_operand[X, K](x: X, kind: type[K]) -> None:
    """As in NumPy, an array must be safe to cast, and a Python number only be of no higher kind."""
    if rank_of(x) != 0 or is_array(x):
        if not same_type(promoted(dtype_of(x), K), K):
            static_error("an array of {} cannot be cast safely to {}; use `astype`", dtype_of(x), K)
    elif (
        is_complex(x) and not is_complex(K) or is_float(x) and (is_integer(K) or same_type(K, bool))
    ):
        static_error("expected {}, found {}", K, x)


def _branches[Ts, Ds](operands: Ts, described: Ds) -> Auto:
    if len(operands) == 0:
        return ()
    else:
        _check_operand(operands[0], described[0][0])
        return (branch(operands[0], described[0][0]),) + _branches(operands[1:], described[1:])


def call_elementwise[K, Is, Os, Ts, Us, Rs](
    kernel: K, inputs: Is, outputs: Os, given: Ts, targets: Us, results: Rs
) -> Auto:
    formula = node(kernel, outputs[0][0], _branches(given, inputs), given)
    if len(targets) == 0:
        return evaluated(formula)
    else:
        return deliver(formula, targets[0])


class Broadcast:
    """The operands of one call of a generalised ufunc, inputs first."""

    _arrays: list[Strided]
    _batches: list[Strided]  # the same without their core dimensions
    _sizes: dict[int, int]  # of each core dimension, by its number
    _shape: Strided

    def __init__(self) -> None:
        self._arrays = list[Strided]()
        self._batches = list[Strided]()
        self._sizes = dict[int, int]()
        self._shape = blank(Strided)

    def _add(self, a: Strided, core_rank: int) -> None:
        batch = without_axes(a)
        add_axes(batch, a, 0, a._ndim - core_rank)
        self._arrays.append(a)
        self._batches.append(batch)

    def add_input(self, a: Strided, core: tuple[int, ...]) -> None:
        first = a._ndim - len(core)
        if first < 0:
            raise ValueError(f"an input has {a._ndim} dimensions, but its core has {len(core)}")
        for at, number in enumerate(core):
            extent = extent_of(a, first + at)
            if self._sizes.setdefault(number, extent) != extent:
                sizes = f"size {extent} is different from {self._sizes[number]}"
                raise ValueError(f"a core dimension of input {len(self._arrays)} differs: {sizes}")
        self._add(a, len(core))

    def settle(self) -> None:
        if not give_common_shape(self._shape, self._batches):
            raise_unbroadcastable(self._batches)

    def _shaped(self, made: Strided, core: tuple[int, ...]) -> Strided:
        add_axes(made, self._shape, 0, self._shape._ndim)
        for number in core:
            if number not in self._sizes:
                raise ValueError("no input has a core dimension that an output needs")
            add_axis(made, self._sizes[number], 0)
        return made

    def add_new_output(self, made: Strided, core: tuple[int, ...]) -> None:
        give_storage(self._shaped(made, core))
        self._add(made, len(core))

    def add_output(self, a: Strided, core: tuple[int, ...]) -> None:
        """A single result may go to an array of one element, as a kernel's own does."""
        wanted = self._shaped(blank(Strided), core)
        if not a._writable:
            raise_read_only()
        if wanted._ndim == 0 and a._ndim == 1 and a._n0 == 1:
            a = without_axes(a)
        if not have_same_shape(a, wanted):
            _raise_bad_output(a, wanted)
        self._add(a, len(core))

    def runs(self) -> list[Buffer[UInt64]]:
        """The slots of each call of the inner loop."""
        nest, found = Nest(self._batches, self._shape, None), list[Buffer[UInt64]]()
        while nest.advance(1):
            values = [nest.extent(0)]
            for at, a in enumerate(self._arrays):
                values += [nest.address(at), nest.stride(0, at)]
                for axis in range(self._batches[at]._ndim, a._ndim):
                    values += [extent_of(a, axis), stride_of(a, axis)]
            slots = Buffer[UInt64].allocate(len(values))
            for at, value in enumerate(values):
                store_raw(items_address(slots), 8 * at, value)
            found.append(slots)
        return found


@cold
def _raise_bad_output(found: Strided, wanted: Strided) -> NoReturn:
    raise ValueError(f"an output has shape {shape_text(found)}, not {shape_text(wanted)}")


def _element_type[D](described: D) -> Auto:
    return dtype_of(described[0])


def _outputs[Os, Us, Rs](outputs: Os, targets: Us, results: Rs, broadcast: Broadcast) -> Auto:
    if len(outputs) == 0:
        return ()
    else:
        kind, numbers = dtype_of(results[0]), outputs[0][1]
        core = tuple[int, ...](numbers)
        if len(targets) == 0:
            made = ranked(new_header(kind), kind, rank_of(results[0]))
            broadcast.add_new_output(made, core)
        elif is_array(targets[0]):
            made = targets[0]
            broadcast.add_output(made, core)
        elif len(numbers) == 0 and rank_of(targets[0]) == 1:
            made = as_type(targets[0], kind)
            broadcast.add_output(made, core)
        else:
            static_error("an output must be an array, not {}", targets[0])
        return (made,) + _outputs(outputs[1:], targets[1:], results[1:], broadcast)


def _dtype[A](a: A) -> Auto:
    return dtype_of(a)


def call_general[K, Is, Os, Ts, Us, Rs](
    kernel: K, inputs: Is, outputs: Os, given: Ts, targets: Us, results: Rs
) -> Auto:
    broadcast = Broadcast()
    for x, (kind, core) in each(given, inputs):
        _check_operand(x, dtype_of(kind))
        broadcast.add_input(as_type(x, dtype_of(kind)), tuple[int, ...](core))
    broadcast.settle()
    made = _outputs(outputs, targets, results, broadcast)
    stored = map_each(_element_type, inputs) + map_each(_dtype, made)
    for slots in broadcast.runs():
        general_loop(items_address(slots), kernel, inputs, outputs, stored)
        keep_alive((slots, broadcast))
    for target, a in each(targets, made):
        if not is_array(target):
            target[:] = a.tolist()
    if len(made) == 1:
        return made[0]
    else:
        return made
