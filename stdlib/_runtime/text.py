"""Primitives for str and bytes: runtime/include/post_{span,text,unicode}.h.

Offsets count bytes and indexes count code points; none is checked. Where a primitive takes a
buffer, a str or bytes that was cast to one will do.
"""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import Int32, UInt8, UInt32, UInt64


@primitive("post_span_find")
def span_find(text: Buffer[UInt8], start: Word, end: Word, part: Buffer[UInt8], size: Word) -> Word:
    """The offset of the first `size` bytes of `part`, or -1."""


@primitive("post_span_find_either")
def span_find_either(
    text: Buffer[UInt8], start: Word, end: Word, first: Word, second: Word
) -> Word:
    """The offset of the first byte that is one of the two, or else `end`."""


@primitive("post_span_rfind")
def span_rfind(
    text: Buffer[UInt8], start: Word, end: Word, part: Buffer[UInt8], size: Word
) -> Word: ...


@primitive("post_span_matches")
def span_matches(text: Buffer[UInt8], start: Word, part: Buffer[UInt8], size: Word) -> bool: ...


@primitive("post_span_compare", effect="pure")
def span_compare(a: Buffer[UInt8], a_size: Word, b: Buffer[UInt8], b_size: Word) -> Word: ...


@primitive("post_span_hash")
def span_hash(text: Buffer[UInt8], size: Word) -> int: ...


@primitive("post_span_marks", effect="pure")
def span_marks(text: Buffer[UInt8], start: Word, end: Word, ranges: Word) -> UInt64:
    """A bit for each of up to 64 bytes that is in one of two ranges of ASCII, as 0xAABBCCDD."""


@primitive("post_span_ascii_end")
def span_ascii_end(text: Buffer[UInt8], start: Word, end: Word) -> Word: ...


@primitive("post_span_utf8_end")
def span_utf8_end(text: Buffer[UInt8], start: Word, end: Word) -> Word:
    """Where valid UTF-8 stops."""


@primitive("post_span_copy")
def span_copy(
    to: Buffer[UInt8], at: Word, source: Buffer[UInt8], start: Word, size: Word
) -> None: ...


@primitive("post_span_fill")
def span_fill(to: Buffer[UInt8], at: Word, size: Word, byte: Word) -> None: ...


@primitive("post_span_repeat")
def span_repeat(text: Buffer[UInt8], unit: Word, size: Word) -> None:
    """Repeats the first `unit` bytes until there are `size`."""


@primitive("post_span_repr")
def span_repr(text: Buffer[UInt8], size: Word, always_escape_quote: bool) -> str: ...


@primitive("post_str_allocate")
def str_allocate(size: Word, length: Word) -> str:
    """The caller fills in the bytes."""


@primitive("post_str_try_allocate")
def str_try_allocate(size: Word, length: Word) -> str | None: ...


@primitive("post_str_from_span")
def str_from_span(text: Buffer[UInt8], start: Word, end: Word) -> str:
    """The bytes are well formed."""


@primitive("post_str_from_point", effect="allocates")
def str_from_point(point: Word) -> str: ...


@primitive("post_is_known_character", effect="pure")
def is_known_character(text: str) -> bool:
    """Whether, after inlining, this is a literal of one character or comes from `str_from_point`.

    The compiler answers. A str that is only asked for its `known_character` is never made.
    """


@primitive("post_known_character", effect="pure")
def known_character(text: str) -> Word: ...


@primitive("post_str_slice", effect="allocates")
def str_slice(text: str, start_offset: Word, end_offset: Word) -> str: ...


@primitive("post_str_concat", effect="allocates")
def str_concat(a: str, b: str) -> str: ...


@primitive("post_str_append", steals=True)
def str_append(a: str, b: str) -> str: ...


@primitive("post_str_put_before")
def str_put_before(target: str, end: Word, part: str) -> Word:
    """Fills a new string from its end. Returns where `part` starts."""


@primitive("post_str_equal", effect="pure")
def str_equal(a: str, b: str) -> bool: ...


@primitive("post_str_hash")
def str_hash(text: str) -> int: ...


@primitive("post_str_point_at", effect="pure")
def str_point_at(text: str, offset: Word) -> Word: ...


@primitive("post_str_count_points", effect="pure")
def str_count_points(text: str, start_offset: Word, end_offset: Word) -> Word: ...


@primitive("post_str_offset", effect="allocates")
def str_offset(text: str, index: Word) -> Word:
    """Not `pure`: it may take its table from the free lists, which generated code reads."""


@primitive("post_str_find_surrogate")
def str_find_surrogate(text: str, offset: Word) -> Word:
    """The offset of the next one, or the size."""


@primitive("post_str_repr")
def str_repr(text: str) -> str: ...


@primitive("post_str_escape_non_ascii")
def str_escape_non_ascii(text: str) -> str: ...


@primitive("post_str_lower")
def str_lower(text: str) -> str: ...


@primitive("post_str_upper")
def str_upper(text: str) -> str: ...


@primitive("post_str_casefold")
def str_casefold(text: str) -> str: ...


@primitive("post_str_swapcase")
def str_swapcase(text: str) -> str: ...


@primitive("post_str_capitalize")
def str_capitalize(text: str) -> str: ...


@primitive("post_str_title")
def str_title(text: str) -> str: ...


@primitive("post_bytes_try_allocate")
def bytes_try_allocate(size: Word) -> bytes | None:
    """The caller fills in the bytes."""


@primitive("post_bytes_from_span")
def bytes_from_span(buffer: Buffer[UInt8], start: Word, size: Word) -> bytes: ...


@primitive("post_swap_classes")
def swap_classes(first: Buffer[UInt8], second: Buffer[UInt8]) -> None:
    """Of any two instances whose fields have the same layout."""


@primitive("post_holds_shared", effect="reads_counts")
def holds_shared(holder: Buffer[UInt8]) -> bool:
    """Whether anything else refers to the object in the first field of `holder`, any instance."""


@primitive("post_unicode_is_alpha", effect="pure")
def unicode_is_alpha(point: UInt32) -> bool: ...


@primitive("post_unicode_is_decimal", effect="pure")
def unicode_is_decimal(point: UInt32) -> bool: ...


@primitive("post_unicode_is_digit", effect="pure")
def unicode_is_digit(point: UInt32) -> bool: ...


@primitive("post_unicode_is_numeric", effect="pure")
def unicode_is_numeric(point: UInt32) -> bool: ...


@primitive("post_unicode_is_lower", effect="pure")
def unicode_is_lower(point: UInt32) -> bool: ...


@primitive("post_unicode_is_upper", effect="pure")
def unicode_is_upper(point: UInt32) -> bool: ...


@primitive("post_unicode_is_title", effect="pure")
def unicode_is_title(point: UInt32) -> bool: ...


@primitive("post_unicode_is_space", effect="pure")
def unicode_is_space(point: UInt32) -> bool: ...


@primitive("post_unicode_is_printable", effect="pure")
def unicode_is_printable(point: UInt32) -> bool: ...


@primitive("post_unicode_is_identifier_start", effect="pure")
def unicode_is_identifier_start(point: UInt32) -> bool: ...


@primitive("post_unicode_is_identifier_part", effect="pure")
def unicode_is_identifier_part(point: UInt32) -> bool: ...


@primitive("post_unicode_decimal_value", effect="pure")
def unicode_decimal_value(point: UInt32) -> Int32:
    """-1 for what is not a decimal digit."""
