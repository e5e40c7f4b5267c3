"""The methods that str, bytes and bytearray share.

They work on byte offsets. An index counts characters, which for bytes is the same. A type provides:

    _size, _length            in bytes and in characters
    _raw()                    its bytes as a buffer
    _byte(offset), _point(offset), _after(offset), _before(offset)
    _offset(index), _distance(start, end)
    _slice(start, end), _allocate(size, length)
    _operand(value)           an argument as something with all of these
    _needle(value), _fill_operand(value, method), _has_point(operand, point)
    _is_space(point), _is_line_break(point), _not_found()
"""

from typing import Iterable, Self

from _builtins.checks import raise_overflow_error, raise_no_memory, raise_value_error
from _builtins.indexing import TOO_LARGE_FOR_INDEX, repeated_length
from _builtins.words import require_size
from _intrinsics import (
    Consumed,
    add_overflows,
    each,
    fits,
    inline,
    is_fixed_tuple,
    is_union,
    mixin,
    mul_overflows,
    same_type,
    type_name,
    unlikely,
    wrapping_add,
    wrapping_mul,
)
from _runtime.numbers import trailing_zeros
from _runtime.text import (
    span_ascii_end,
    span_copy,
    span_fill,
    span_find,
    span_marks,
    span_matches,
    span_repeat,
    span_rfind,
    str_put_before,
)

# Two ranges each, for `span_marks`.
_TEXT_SPACES = 0x09_0D_1C_20
_BYTE_SPACES = 0x09_0D_20_20


@inline
def _put[T, P](target: T, offset: int, part: P) -> int:
    span_copy(target._raw(), offset, part._raw(), 0, part._size)
    return offset + part._size


@inline
def _put_before[T, P](target: T, end: int, part: P) -> int:
    if same_type(T, str):
        return str_put_before(target, end, part)
    else:
        _put(target, end - part._size, part)
        return end - part._size


def _put_repeated[T, P](target: T, offset: int, part: P, count: int) -> int:
    if part._size == 1:
        span_fill(target._raw(), offset, count, part._byte(0))
        return offset + count
    for _ in range(count):
        offset = _put(target, offset, part)
    return offset


def _text_item[S](item: S, at: int) -> str:
    if isinstance(item, str):
        return item
    raise TypeError(f"sequence item {at}: expected str instance, {type_name(item)} found")


@mixin
class TextMethods:
    @inline
    def __len__(self) -> int:
        return self._length

    @inline
    def __bool__(self) -> bool:
        return self._size != 0

    def __mul__(self, times: int) -> Self:
        require_size(times, TOO_LARGE_FOR_INDEX)
        if times > 0 and mul_overflows(self._length, times) and not same_type(self, bytearray):
            subject = "string is" if same_type(self, str) else "bytes are"
            raise_overflow_error("repeated " + subject + " too long")
        size = repeated_length(self._size, times)
        result = self._allocate(size, repeated_length(self._length, times))
        if size > 0:
            span_repeat(result._raw(), _put(result, 0, self), size)
        return result

    def __rmul__(self, times: int) -> Self:
        return self.__mul__(times)

    def isascii(self) -> bool:
        return span_ascii_end(self._raw(), 0, self._size) == self._size

    # Searching.

    @inline
    def _window(self, start: int | None, end: int | None) -> tuple[int, int]:
        """The offsets of `self[start:end]`; the first is the larger if `start` is past the end."""
        if start is None and end is None:
            return 0, self._size
        return self._clamped_window(
            0 if start is None else start, self._length if end is None else end
        )

    def _clamped_window(self, start: int, end: int) -> tuple[int, int]:
        length = self._length
        start = max(start + length, 0) if start < 0 else start
        end = max(end + length, 0) if end < 0 else min(end, length)
        if start > end:
            return 1, 0
        return self._offset(start), self._offset(end)

    @inline
    def _search[P](self, part: P, start: int, end: int) -> int:
        return span_find(self._raw(), start, end, part._raw(), part._size)

    @inline
    def _search_back[P](self, part: P, start: int, end: int) -> int:
        return span_rfind(self._raw(), start, end, part._raw(), part._size)

    def _occurrences[P](self, part: P, start: int, end: int, limit: int) -> int:
        """Counts a part that is not empty. A negative limit is none."""
        count = 0
        while count != limit:
            found = self._search(part, start, end)
            if found < 0:
                break
            count += 1
            start = found + part._size
        return count

    def __contains__[S](self, sub: S) -> bool:
        return self._search(self._needle(sub), 0, self._size) >= 0

    def find[S](self, sub: S, start: int | None = None, end: int | None = None, /) -> int:
        part = self._needle(sub)
        low, high = self._window(start, end)
        found = -1 if low > high else self._search(part, low, high)
        if found < 0:
            return -1
        # Counting from `start` keeps a loop of searches linear.
        first = 0 if start is None or low == 0 else start + self._length if start < 0 else start
        return first + self._distance(low, found)

    def rfind[S](self, sub: S, start: int | None = None, end: int | None = None, /) -> int:
        part = self._needle(sub)
        low, high = self._window(start, end)
        found = -1 if low > high else self._search_back(part, low, high)
        if found < 0:
            return -1
        last = self._length
        if end is not None:
            last = max(end + last, 0) if end < 0 else min(end, last)
        return last - self._distance(found, high)

    def index[S](self, sub: S, start: int | None = None, end: int | None = None, /) -> int:
        found = self.find(sub, start, end)
        if found < 0:
            raise_value_error(self._not_found())
        return found

    def rindex[S](self, sub: S, start: int | None = None, end: int | None = None, /) -> int:
        found = self.rfind(sub, start, end)
        if found < 0:
            raise_value_error(self._not_found())
        return found

    def count[S](self, sub: S, start: int | None = None, end: int | None = None, /) -> int:
        part = self._needle(sub)
        low, high = self._window(start, end)
        if low > high:
            return 0
        if part._size == 0:
            return self._distance(low, high) + 1
        return self._occurrences(part, low, high, -1)

    def _has_affix[S](self, affix: S, low: int, high: int, at_end: bool) -> bool:
        if is_fixed_tuple(affix):
            for choice in each(affix):
                if self._has_affix(choice, low, high, at_end):
                    return True
            return False
        elif isinstance(affix, tuple):
            for choice in affix:
                if self._has_affix(choice, low, high, at_end):
                    return True
            return False
        else:
            part = self._operand(affix)
            size = part._size
            if size > high - low:
                return False
            return span_matches(self._raw(), high - size if at_end else low, part._raw(), size)

    def startswith[S](self, prefix: S, start: int | None = None, end: int | None = None, /) -> bool:
        low, high = self._window(start, end)
        return self._has_affix(prefix, low, high, False)

    def endswith[S](self, suffix: S, start: int | None = None, end: int | None = None, /) -> bool:
        low, high = self._window(start, end)
        return self._has_affix(suffix, low, high, True)

    # Trimming.

    def removeprefix[S](self, prefix: S, /) -> Self:
        part = self._operand(prefix)
        return self._slice(part._size if self.startswith(part) else 0, self._size)

    def removesuffix[S](self, suffix: S, /) -> Self:
        part = self._operand(suffix)
        return self._slice(0, self._size - part._size if self.endswith(part) else self._size)

    @inline
    def _strips[S](self, offset: int, chars: S) -> bool:
        if chars is None:
            return self._is_space(self._point(offset))
        else:
            return self._has_point(self._operand(chars), self._point(offset))

    @inline
    def _skip_forward[S](self, start: int, chars: S) -> int:
        while start < self._size and self._strips(start, chars):
            start = self._after(start)
        return start

    def _skip_back[S](self, start: int, end: int, chars: S) -> int:
        while end > start and self._strips(self._before(end), chars):
            end = self._before(end)
        return end

    def strip[S](self, chars: S = None, /) -> Self:
        start = self._skip_forward(0, chars)
        return self._slice(start, self._skip_back(start, self._size, chars))

    def lstrip[S](self, chars: S = None, /) -> Self:
        return self._slice(self._skip_forward(0, chars), self._size)

    def rstrip[S](self, chars: S = None, /) -> Self:
        return self._slice(0, self._skip_back(0, self._size, chars))

    # Splitting and joining.

    def _require_separator(self, size: int) -> None:
        if size == 0:
            raise_value_error("empty separator")

    def split[S](self, sep: S = None, maxsplit: int = -1) -> list[Self]:
        require_size(maxsplit)
        if sep is None:
            if maxsplit < 0 and self._size == self._length:
                return self._split_at(_TEXT_SPACES if same_type(Self, str) else _BYTE_SPACES, False)
            return self._split_words(maxsplit)
        else:
            part = self._operand(sep)
            self._require_separator(part._size)
            if maxsplit < 0 and part._size == 1 and part._byte(0) < 0x80:
                return self._split_at(part._byte(0) * 0x01010101, True)
            pieces = list[Self]._with_capacity(12)
            start = 0
            while len(pieces) != maxsplit:
                found = self._search(part, start, self._size)
                if found < 0:
                    break
                pieces.append(self._slice(start, found))
                start = found + part._size
            pieces.append(self._slice(start, self._size))
            return pieces

    def _split_at(self, ranges: int, keeps_empty: bool) -> list[Self]:
        """Finds the separators of 64 bytes at once, so that no branch waits on a piece's length."""
        pieces = list[Self]._with_capacity(12)
        size = self._size
        start = 0
        for first in range(0, size, 64):
            marks = span_marks(self._raw(), first, size, ranges)
            while marks != 0:
                end = wrapping_add(first, trailing_zeros(marks))
                if keeps_empty or start < end:
                    pieces.append(self._slice(start, end))
                start = wrapping_add(end, 1)
                marks &= marks - 1
        if keeps_empty or start < size:
            pieces.append(self._slice(start, size))
        return pieces

    def _split_words(self, maxsplit: int) -> list[Self]:
        words = list[Self]._with_capacity(12)
        size = self._size
        start = self._skip_forward(0, None)
        while start < size:
            end = size if len(words) == maxsplit else start
            while end < size:
                byte = self._byte(end)
                if 0x20 < byte < 0x80:
                    end += 1
                elif self._is_space(self._point(end)):
                    break
                else:
                    end = self._after(end)
            words.append(self._slice(start, end))
            start = self._skip_forward(end, None)
        return words

    def rsplit[S](self, sep: S = None, maxsplit: int = -1) -> list[Self]:
        require_size(maxsplit)
        pieces = list[Self]()
        if sep is None:
            end = self._skip_back(0, self._size, None)
            while end > 0:
                start = 0 if len(pieces) == maxsplit else end
                while start > 0 and not self._is_space(self._point(self._before(start))):
                    start = self._before(start)
                pieces.append(self._slice(start, end))
                end = self._skip_back(0, start, None)
        else:
            part = self._operand(sep)
            self._require_separator(part._size)
            end = self._size
            while len(pieces) != maxsplit:
                found = self._search_back(part, 0, end)
                if found < 0:
                    break
                pieces.append(self._slice(found + part._size, end))
                end = found
            pieces.append(self._slice(0, end))
        pieces.reverse()
        return pieces

    def splitlines(self, keepends: bool = False) -> list[Self]:
        lines = list[Self]()
        size = self._size
        start = 0
        while start < size:
            end = start
            while end < size and not self._is_line_break(self._point(end)):
                end = self._after(end)
            following = size if end == size else self._after(end)
            if following < size and self._byte(end) == 0x0D and self._byte(following) == 0x0A:
                following += 1
            lines.append(self._slice(start, following if keepends else end))
            start = following
        return lines

    def _cut(self, start: int, end: int) -> tuple[Self, Self, Self]:
        return self._slice(0, start), self._slice(start, end), self._slice(end, self._size)

    def partition[S](self, sep: S, /) -> tuple[Self, Self, Self]:
        part = self._operand(sep)
        self._require_separator(part._size)
        found = self._search(part, 0, self._size)
        if found < 0:
            return self._cut(self._size, self._size)
        return self._cut(found, found + part._size)

    def rpartition[S](self, sep: S, /) -> tuple[Self, Self, Self]:
        part = self._operand(sep)
        self._require_separator(part._size)
        found = self._search_back(part, 0, self._size)
        if found < 0:
            return self._cut(0, 0)
        return self._cut(found, found + part._size)

    def join[S](self, items: Consumed[Iterable[S]], /) -> Self:
        if same_type(self, str) and is_union(S) and fits(str, S):
            return self._join([_text_item(item, at) for at, item in enumerate(items)])
        elif same_type(items, list[S]) or same_type(items, tuple[S, ...]):
            return self._join(items)
        else:
            return self._join(list[S](items))

    def _join[Items](self, items: Items) -> Self:
        gaps = max(len(items) - 1, 0)
        size = repeated_length(self._size, gaps)
        length = wrapping_mul(self._length, gaps)
        for item in items:
            part = self._operand(item)
            if unlikely(add_overflows(size, part._size)):
                raise_no_memory()
            size = wrapping_add(size, part._size)
            length = wrapping_add(length, part._length)
        result = self._allocate(size, length)
        for index in range(len(items) - 1, -1, -1):
            size = _put_before(result, size, self._operand(items._get(index)))
            if self._size != 0 and index != 0:
                size = _put_before(result, size, self)
        return result

    # Rewriting.

    def replace[S, R](self, old: S, new: R, count: int = -1, /) -> Self:
        require_size(count)
        part = self._operand(old)
        other = self._operand(new)
        size = self._size
        if part._size != 0:
            count = self._occurrences(part, 0, size, count)
        elif count < 0 or count > self._length:
            count = self._length + 1
        if count == 0:
            return self._slice(0, size)
        result = self._allocate(
            size + count * (other._size - part._size),
            self._length + count * (other._length - part._length),
        )
        start = 0
        offset = 0
        for done in range(count):
            if part._size != 0:
                found = self._search(part, start, size)
            else:
                found = 0 if done == 0 else self._after(start)
            span_copy(result._raw(), offset, self._raw(), start, found - start)
            offset = _put(result, offset + found - start, other)
            start = found + part._size
        span_copy(result._raw(), offset, self._raw(), start, size - start)
        return result

    def _margin(self, width: int) -> int:
        require_size(width)
        return width - self._length if width > self._length else 0

    def _pad[P](self, left: int, right: int, fill: P) -> Self:
        extra = repeated_length(fill._size, left + right)
        if add_overflows(self._size, extra):
            raise_no_memory()
        result = self._allocate(self._size + extra, self._length + left + right)
        offset = _put(result, _put_repeated(result, 0, fill, left), self)
        _put_repeated(result, offset, fill, right)
        return result

    def ljust[S](self, width: int, fillchar: S = None, /) -> Self:
        return self._pad(0, self._margin(width), self._fill_operand(fillchar, "ljust"))

    def rjust[S](self, width: int, fillchar: S = None, /) -> Self:
        return self._pad(self._margin(width), 0, self._fill_operand(fillchar, "rjust"))

    def center[S](self, width: int, fillchar: S = None, /) -> Self:
        margin = self._margin(width)
        left = (margin >> 1) + (margin & width & 1)
        return self._pad(left, margin - left, self._fill_operand(fillchar, "center"))

    def zfill(self, width: int, /) -> Self:
        margin = self._margin(width)
        result = self._pad(margin, 0, "0")
        if self._size > 0 and (self._byte(0) == ord("+") or self._byte(0) == ord("-")):
            span_fill(result._raw(), margin, 1, ord("0"))
            span_fill(result._raw(), 0, 1, self._byte(0))
        return result

    def expandtabs(self, tabsize: int = 8) -> Self:
        pieces = list[Self]()
        column = 0
        start = 0
        offset = 0
        while offset < self._size:
            byte = self._byte(offset)
            if byte == 0x09:
                spaces = tabsize - column % tabsize if tabsize > 0 else 0
                pieces.append(self._slice(start, offset)._pad(0, spaces, " "))
                start = offset + 1
                column += spaces
            else:
                column = 0 if byte == 0x0A or byte == 0x0D else column + 1
            offset = self._after(offset)
        pieces.append(self._slice(start, offset))
        return self._slice(0, 0).join(pieces)
