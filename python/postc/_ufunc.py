"""`vectorize` and `guvectorize` under CPython: the kernel in a Python loop, with NumPy's rules.

`postc diff` runs this file's text alone, so it imports nothing else from the package.
"""

import functools
import importlib
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any, overload

Kernel = Callable[..., Any]
Core = tuple[str, ...]

CORE = r"\((?:[a-z][a-z0-9_]*(?:,[a-z][a-z0-9_]*)*)?\)"
LAYOUT = re.compile(f"{CORE}(?:,{CORE})*->{CORE}(?:,{CORE})*")


@overload
def vectorize(signatures: Kernel, /) -> Kernel: ...
@overload
def vectorize(
    signatures: Sequence[str] = (), /, **options: object
) -> Callable[[Kernel], Kernel]: ...
def vectorize(signatures: Kernel | Sequence[str] = (), /, **options: object) -> Kernel:
    """Make a function of numbers into one that also maps over arrays.

    Type signatures and options are for the compiler; the annotations decide the types here.
    """

    def decorate(kernel: Kernel) -> Kernel:
        inputs: list[Core] = [() for _ in inspect.signature(kernel).parameters]

        @functools.wraps(kernel)
        def ufunc(*operands: Any) -> Any:
            if len(operands) == len(inputs) and all(map(is_number, operands)):
                return kernel(*operands)
            return loop(kernel, inputs, [()], operands, returns_result=True)

        return ufunc

    return decorate(signatures) if callable(signatures) else decorate


def guvectorize(*signatures: str | Sequence[str], **options: object) -> Callable[[Kernel], Kernel]:
    """Make a function that fills its last parameters into one that maps over outer dimensions.

    The layout, such as `"(n),(n)->()"`, is the last of `signatures` or the option `signature`.
    """
    named = [options[name] for name in ("signature", "layout", "sig") if name in options]
    text = [None, *signatures, *named][-1]
    if not isinstance(text, str):
        raise TypeError("guvectorize needs a layout signature, such as '(n)->()'")
    layout = "".join(text.split())
    if not LAYOUT.fullmatch(layout):
        raise ValueError(f"{text!r} is not a layout signature, such as '(n)->()'")
    inputs, outputs = (
        [tuple(re.findall(r"\w+", core)) for core in side.split("),")]
        for side in layout.split("->")
    )

    def decorate(kernel: Kernel) -> Kernel:
        if len(inspect.signature(kernel).parameters) != len(inputs) + len(outputs):
            raise TypeError(f"{kernel.__name__} needs a parameter for each operand of {layout}")

        @functools.wraps(kernel)
        def ufunc(*operands: Any) -> Any:
            return loop(kernel, inputs, outputs, operands, returns_result=False)

        return ufunc

    return decorate


def is_number(value: object) -> bool:
    return isinstance(value, int | float | complex) or getattr(value, "shape", None) == ()


def dtypes(kernel: Kernel, np: Any) -> list[Any]:
    """The element type of each parameter and then of the result; None where there is none."""

    def dtype(annotation: Any) -> Any:
        element = getattr(annotation, "dtype", annotation)
        if element in (bool, int, float, complex):
            return np.dtype(element)
        is_sized = isinstance(getattr(element, "kind", None), str)
        return np.dtype(element.__name__.lower()) if is_sized else None

    signature = inspect.signature(kernel, eval_str=True)
    annotations = [parameter.annotation for parameter in signature.parameters.values()]
    return [dtype(annotation) for annotation in (*annotations, signature.return_annotation)]


def outer_shape(array: Any, core: Core, sizes: dict[str, int]) -> tuple[int, ...]:
    """What is left of the shape without the core dimensions, whose sizes are noted."""
    outer = array.ndim - len(core)
    if outer < 0:
        raise ValueError(f"an operand has {array.ndim} dimensions, and needs {len(core)}")
    for name, size in zip(core, array.shape[outer:], strict=True):
        if sizes.setdefault(name, size) != size:
            raise ValueError(f"core dimension {name!r} is both {sizes[name]} and {size}")
    return tuple(array.shape[:outer])


def loop(
    kernel: Kernel,
    inputs: list[Core],
    outputs: list[Core],
    operands: tuple[Any, ...],
    returns_result: bool,
) -> Any:
    if len(operands) not in (len(inputs), len(inputs) + len(outputs)):
        raise TypeError(
            f"{kernel.__name__} takes {len(inputs)} inputs, then optionally its outputs"
        )
    np = importlib.import_module("numpy")
    types, given = dtypes(kernel, np), operands[len(inputs) :]
    arrays = [
        np.asarray(value, dtype)
        for value, dtype in zip(operands[: len(inputs)], types, strict=False)
    ]
    sizes: dict[str, int] = {}
    shape = np.broadcast_shapes(
        *(outer_shape(array, core, sizes) for array, core in zip(arrays, inputs, strict=True))
    )

    def whole(core: Core) -> tuple[int, ...]:
        if unknown := [name for name in core if name not in sizes]:
            raise ValueError(f"only an output gives the size of {unknown[0]!r}; pass the outputs")
        return (*shape, *(sizes[name] for name in core))

    results = []
    for at, (core, dtype) in enumerate(zip(outputs, types[len(inputs) :], strict=False)):
        if not given:
            results.append(np.zeros(whole(core), dtype))
            continue
        result = given[at] if hasattr(given[at], "shape") else np.array(given[at], dtype)
        if whole(()) + core == () and result.shape == (1,):
            result = result.reshape(())
        if outer_shape(result, core, sizes) != shape:
            raise ValueError(f"output {at} has shape {result.shape}, and not {whole(core)}")
        results.append(result)

    arrays = [
        np.broadcast_to(array, whole(core)) for array, core in zip(arrays, inputs, strict=True)
    ]
    # NumPy's scalars wrap and give inf and nan, as a compiled kernel's numbers do.
    with np.errstate(all="ignore"):
        for index in np.ndindex(shape):
            arguments = [array[index] for array in arrays]
            if returns_result:
                results[0][index] = kernel(*arguments)
            else:
                pairs = zip(results, outputs, strict=True)
                kernel(*arguments, *(out[index if core else (*index, None)] for out, core in pairs))

    for output, result in zip(given, results, strict=False):
        if isinstance(output, list):
            output[:] = np.atleast_1d(result).tolist()
    values = [result[()] if result.ndim == 0 else result for result in results]
    return values[0] if len(values) == 1 else tuple(values)
