"""`str` and `repr` of arrays, laid out as NumPy does."""

from _array.dtypes import dtype_name
from _array.elements import read
from _array.scalars import isfinite
from _array.strided import Strided, extent_of, shape_text, size_of, stride_of
from _intrinsics import ArrayLike, bit_width, is_complex, is_float, same_type
from postyp import Array

# A shortened axis shows this many elements at each end.
EDGE = 3


class Options:
    precision: int
    threshold: int
    linewidth: int
    suppress: bool

    def __init__(self) -> None:
        self.precision = 8
        self.threshold = 1000
        self.linewidth = 75


OPTIONS = Options()


def set_printoptions(
    precision: int | None = None,
    threshold: int | None = None,
    *,
    linewidth: int | None = None,
    suppress: bool | None = None,
) -> None:
    OPTIONS.precision = OPTIONS.precision if precision is None else precision
    OPTIONS.threshold = OPTIONS.threshold if threshold is None else threshold
    OPTIONS.linewidth = OPTIONS.linewidth if linewidth is None else linewidth
    OPTIONS.suppress = OPTIONS.suppress if suppress is None else suppress


class printoptions:
    _wanted: tuple[int | None, int | None, int | None, bool | None]
    _before: tuple[int, int, int, bool]

    def __init__(
        self,
        precision: int | None = None,
        threshold: int | None = None,
        *,
        linewidth: int | None = None,
        suppress: bool | None = None,
    ) -> None:
        self._wanted = precision, threshold, linewidth, suppress

    def __enter__(self) -> None:
        self._before = OPTIONS.precision, OPTIONS.threshold, OPTIONS.linewidth, OPTIONS.suppress
        precision, threshold, linewidth, suppress = self._wanted
        set_printoptions(precision, threshold, linewidth=linewidth, suppress=suppress)

    def __exit__[Ts](self, *details: Ts) -> None:
        OPTIONS.precision, OPTIONS.threshold, OPTIONS.linewidth, OPTIONS.suppress = self._before


def _is_shortened(a: Strided, axis: int) -> bool:
    return size_of(a) > OPTIONS.threshold and extent_of(a, axis) > 2 * EDGE


def _shown_offsets(a: Strided, axis: int, start: int, offsets: list[int]) -> None:
    if axis == a._ndim:
        offsets.append(start)
        return
    extent, index = extent_of(a, axis), 0
    while index < extent:
        _shown_offsets(a, axis + 1, start + index * stride_of(a, axis), offsets)
        index = extent - EDGE if index == EDGE - 1 and _is_shortened(a, axis) else index + 1


def _significant_digits(shortest: str) -> tuple[int, int]:
    """How many digits a float's repr has after its first, and the power of ten of that first."""
    mantissa, _, power = shortest.lstrip("-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    exponent = (int(power) if power else 0) + len(digits) - len(fraction) - 1
    return (len(digits.rstrip("0")) - 1, exponent) if digits else (0, 0)


def _needs_exponents[T](values: list[T]) -> bool:
    sizes = [abs(value) for value in values if isfinite(value) and value != 0.0]
    if not sizes:
        return False
    least, most = min(sizes), max(sizes)
    if most >= (1e8 if bit_width(T) == 64 else 1e6 if bit_width(T) == 32 else 1e3):
        return True
    return not OPTIONS.suppress and (least < 0.0001 or most / least > 1000.0)


def _positional(value: float, shortest: str, sign: str) -> tuple[str, str]:
    """The text before the point, and after it."""
    further, exponent = _significant_digits(shortest)
    places = min(max(further - exponent, 0), OPTIONS.precision)
    whole, _, fraction = format(value, f"{sign}.{places}f").partition(".")
    return whole, fraction.rstrip("0")


def _scientific_places(value: float, shortest: str) -> int:
    places = min(_significant_digits(shortest)[0], OPTIONS.precision)
    return len(format(value, f".{places}e").partition("e")[0].partition(".")[2].rstrip("0"))


def _finite_parts(
    values: list[tuple[float, str]], has_exponents: bool, sign: str
) -> list[tuple[str, str]]:
    if not has_exponents:
        return [_positional(value, shortest, sign) for value, shortest in values]
    places = max([_scientific_places(value, shortest) for value, shortest in values])
    texts = [format(value, f"{sign}#.{places}e").partition("e") for value, _ in values]
    width = max([len(power) for _, _, power in texts])
    parts: list[tuple[str, str]] = []
    for mantissa, _, power in texts:
        whole, _, fraction = mantissa.partition(".")
        parts.append((whole, fraction + "e" + power.zfill(width)))
    return parts


def _float_words[T](values: list[T], sign: str) -> list[str]:
    finite = [(float(value), str(value)) for value in values if isfinite(value)]
    parts = _finite_parts(finite, _needs_exponents(values), sign)
    before, after = 0, 0
    for whole, fraction in parts:
        before, after = max(before, len(whole)), max(after, len(fraction))
    if len(finite) != len(values):
        is_signed = sign == "+" or any(value < 0.0 and not isfinite(value) for value in values)
        before = max(before, 2 + int(is_signed) - after)
    words: list[str] = []
    taken = 0
    for value in values:
        if isfinite(value):
            words.append(parts[taken][0].rjust(before) + "." + parts[taken][1].ljust(after))
            taken += 1
        else:
            words.append(format(float(value), sign).rjust(before + 1 + after))
    return words


def _words[T](a: Array[T]) -> list[str]:
    """The elements that are shown, all of one width."""
    offsets: list[int] = []
    _shown_offsets(a, 0, 0, offsets)
    values = [read(a, offset) for offset in offsets]
    if is_complex(T):
        reals = _float_words([value.real for value in values], "-")
        imags = _float_words([value.imag for value in values], "+")
        return [
            real + (imag.rstrip() + "j").ljust(len(imag) + 1) for real, imag in zip(reals, imags)
        ]
    elif is_float(T):
        return _float_words(values, "-")
    else:
        words = [str(value) for value in values]
        width = 5 if same_type(T, bool) and a._ndim > 0 else max([len(word) for word in words])
        return [word.rjust(width) for word in words]


class Layout:
    _array: Strided
    _words: list[str]
    _taken: int
    _separator: str

    def __init__(self, a: Strided, words: list[str], separator: str) -> None:
        self._array = a
        self._words = words
        self._separator = separator

    def block(self, axis: int, indent: int, width: int) -> str:
        """The elements from this axis in. `indent` is the column of the opening bracket."""
        a = self._array
        if axis == a._ndim:
            self._taken += 1
            return self._words[self._taken - 1]
        count = 2 * EDGE if _is_shortened(a, axis) else extent_of(a, axis)
        items = [self.block(axis + 1, indent + 1, width - 1) for _ in range(count)]
        if _is_shortened(a, axis):
            items.insert(EDGE, "...")
        if axis == a._ndim - 1:
            return "[" + self._wrapped(items, indent + 1, width - 1) + "]"
        gap = self._separator.rstrip() + "\n" * (a._ndim - axis - 1) + " " * (indent + 1)
        return "[" + gap.join(items) + "]"

    def _wrapped(self, words: list[str], indent: int, width: int) -> str:
        text, line = "", " " * indent
        for at, word in enumerate(words):
            if at > 0:
                line += self._separator
                if len(line) + len(word) > width:
                    text += line.rstrip() + "\n"
                    line = " " * indent
            line += word
        return (text + line)[indent:]


def array_str[T](a: Array[T]) -> str:
    if a._ndim == 0:
        return str(read(a, 0))
    return Layout(a, _words(a), " ").block(0, 0, OPTIONS.linewidth) if size_of(a) > 0 else "[]"


def array2string[T](
    a: ArrayLike[Array[T]],
    max_line_width: int | None = None,
    precision: int | None = None,
    suppress_small: bool | None = None,
    separator: str = " ",
) -> str:
    with printoptions(precision, linewidth=max_line_width, suppress=suppress_small):
        return (
            Layout(a, _words(a), separator).block(0, 0, OPTIONS.linewidth) if size_of(a) else "[]"
        )


def array_repr[T](a: Array[T]) -> str:
    size, indent = size_of(a), len("array(")
    body = Layout(a, _words(a), ", ").block(0, indent, OPTIONS.linewidth - 1) if size > 0 else "[]"
    extras: list[str] = []
    if size == 0 and a._ndim != 1 or size > OPTIONS.threshold:
        extras.append("shape=" + shape_text(a, ", "))
    if size == 0 or dtype_name(T) not in ("bool", "int64", "float64", "complex128"):
        extras.append("dtype=" + dtype_name(T))
    if not extras:
        return f"array({body})"
    text, tail = f"array({body},", ", ".join(extras) + ")"
    fits = len(text) - text.rfind("\n") + len(tail) <= OPTIONS.linewidth
    return text + (" " if fits else "\n" + " " * indent) + tail
