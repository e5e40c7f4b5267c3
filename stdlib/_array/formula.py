"""Whole-array expressions, each evaluated in one loop.

A formula is `(Formula, type of its result, tree)`. It is made of fixed tuples, so its structure is
in its type and costs nothing at run time. A tree is one of:

- an array of any rank, or any other constant operand;
- `(function, (tree, ...))`;
- `(dtype,)`: the element that an operator in place is about to replace.
"""

from typing import NoReturn

from _array.creation import array
from _array.dtypes import cast, convert, dtype_name, item_size, kind_order, load, store
from _array.elements import new_header, read, typed
from _array.nest import contiguous, copied, copy_into
from _array.walk import Walk
from _intrinsics import (
    Auto,
    array_type,
    cold,
    dtype_of,
    each,
    for_each_index,
    fused,
    inline,
    is_array,
    is_fixed_tuple,
    is_formula,
    map_each,
    native,
    outlined,
    rank_of,
    ranked,
    same_type,
    wrapping_mul,
)
from postyp import Array


class Formula:
    """Marks a tuple as a formula."""


class UFuncTypeError(TypeError):
    pass


def strong[T](number: T) -> Auto:
    """One of NumPy's scalars, whose width counts in promotion as an array's does."""
    return Formula, array_type(T, 0), number


def old_value[A](target: A) -> Auto:
    return Formula, array_type(dtype_of(A), -1 if rank_of(A) == 0 else rank_of(A)), (dtype_of(A),)


def branch[X, K](x: X, kind: type[K]) -> Auto:
    """The tree that gives an operand's elements as `K`."""
    if rank_of(x) == 0:
        if is_formula(x):
            return cast(x[2], K)
        elif is_array(x):
            return cast(read(x, 0), K)
        else:
            return convert(x, K)
    else:
        if is_formula(x):
            tree = x[2]
        elif is_array(x):
            tree = ranked(x, dtype_of(x), -1)
        else:
            tree = ranked(array(x), dtype_of(x), -1)
        if same_type(dtype_of(x), K):
            return tree
        else:
            return cast, (tree, K)


def node[F, R, Bs, Ts](function: F, result: type[R], branches: Bs, operands: Ts) -> Auto:
    """A formula, or at once its value if no operand is an array."""
    if rank_of(*operands) == 0:
        return _call(function, branches)
    else:
        return Formula, array_type(R, rank_of(*operands)), (function, branches)


@native
@inline
def _call[F, Bs](function: F, branches: Bs) -> Auto:
    return function(*branches)


def apply[F, K, O, Ts](function: F, kind: type[K], out: O, *operands: Ts) -> Auto:
    """For a function whose operands and result are all of one type."""
    return deliver(node(function, K, map_each(branch, operands, K), operands), out)


def deliver[X, O](result: X, out: O) -> Auto:
    if out is None:
        return result
    else:
        _check_cast(dtype_of(result), dtype_of(out), "")
        _fill(out, branch(result, dtype_of(out)), True)
        return out


@inline
def _add_operands[X](tree: X, walk: Walk) -> None:
    if is_array(tree):
        walk.add(tree)
    elif is_fixed_tuple(tree) and len(tree) == 2:
        for operand in each(tree[1]):
            _add_operands(operand, walk)


@inline
def _in_block[X](tree: X, walk: Walk) -> Auto:
    """The tree with each array replaced by `(dtype, address)`."""
    if is_array(tree):
        return dtype_of(tree), walk.take_operand()
    elif is_fixed_tuple(tree) and len(tree) == 2:
        return tree[0], map_each(_in_block, tree[1], walk)
    else:
        return tree


@inline
def _value[X](tree: X, index: int, target: int) -> Auto:
    if not is_fixed_tuple(tree):
        return tree
    elif len(tree) == 1:
        return load(tree[0], target, wrapping_mul(index, item_size(tree[0])))
    elif is_fixed_tuple(tree[1]):
        return tree[0](*map_each(_value, tree[1], index, target))
    else:
        return load(tree[0], tree[1], wrapping_mul(index, item_size(tree[0])))


@for_each_index
def _store_values[X](index: int, block: X, target: int) -> None:
    value = _value(block, index, target)
    store(target, wrapping_mul(index, item_size(dtype_of(value))), value)


@native
@outlined
def _run[X](tree: X, walk: Walk) -> None:
    while walk.advance():
        block = _in_block(tree, walk)
        _store_values(walk.count, block, walk.target)


def compute[X, T](tree: X, kind: type[T]) -> Array[T]:
    walk, made = Walk(), new_header(T)
    _add_operands(tree, walk)
    walk.into_new(made)
    _run(tree, walk)
    return made


def evaluate[X](formula: X) -> Auto:
    return ranked(compute(formula[2], dtype_of(formula)), dtype_of(formula), rank_of(formula))


def _fill[T, X](target: Array[T], tree: X, is_output: bool) -> None:
    walk = Walk()
    _add_operands(tree, walk)
    walk.into(target, is_output)
    _run(tree, walk)


@fused
def assign[T, X](target: Array[T], x: X) -> None:
    """`target[...] = x`."""
    if not is_array(x) and not is_formula(x) and rank_of(x) != 0:
        copy_into(target, array(x, T))
    elif is_array(x) and same_type(dtype_of(x), T):
        copy_into(target, x)
    else:
        _fill(target, branch(x, T), False)


def update[A, X](target: A, new: X, name: str) -> A:
    """An operator in place. Where the rank is unknown, rank zero stands for a number."""
    _check_cast(dtype_of(new), dtype_of(A), name)
    if rank_of(A) < 0 and target._ndim == 0:
        target = typed(copied(target), dtype_of(A))
    _fill(target, branch(new, dtype_of(A)), True)
    return target


@inline
def _check_cast[T, K](found: type[T], kind: type[K], name: str) -> None:
    if not same_type(T, K) and kind_order(T) > kind_order(K):
        _raise_bad_cast(name, dtype_name(T), dtype_name(K))


@cold
def _raise_bad_cast(name: str, found: str, wanted: str) -> NoReturn:
    function = f"ufunc '{name}'" if name else "ufunc"
    raise UFuncTypeError(
        f"Cannot cast {function} output from dtype('{found}') to dtype('{wanted}')"
        " with casting rule 'same_kind'"
    )


def as_array[X](x: X) -> Auto:
    """An array as it is, and anything else as a new one."""
    if is_array(x):
        return ranked(x, dtype_of(x), rank_of(x))
    else:
        return array(x)


def as_type[X, K](x: X, kind: type[K]) -> Array[K]:
    """It is copied only if it must be."""
    if same_type(dtype_of(x), K):
        return as_array(x)
    else:
        return array(x, K)


def packed[X, K](x: X, kind: type[K]) -> Array[K]:
    """The same, and contiguous."""
    return typed(contiguous(as_type(x, K)), K)


def evaluated[X](x: X) -> Auto:
    return evaluate(x) if is_formula(x) else x
