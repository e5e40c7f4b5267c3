"""What the encodings share: their input, and regrouping bits into digits."""

from _builtins.bytes import as_bytes, new_bytes
from _builtins.checks import raise_value_error
from _intrinsics import inline, raw_shift_left, raw_shift_right


def encoded_input[D](data: D) -> bytes:
    """A decoder takes ASCII text as well as bytes."""
    if isinstance(data, str):
        if not data.isascii():
            raise_value_error("string argument should contain only ASCII characters")
        return data.encode()
    else:
        return bytes(as_bytes(data))


def digit_values(alphabet: bytes) -> bytes:
    """Each byte's place in the alphabet, or 255."""
    values = bytearray(b"\xff" * 256)
    for value, digit in enumerate(alphabet):
        values[digit] = value
    return bytes(values)


@inline
def to_digits[D](data: D, alphabet: bytes, width: int, group: int) -> bytes:
    """Digits of `width` bits, padded with "=" to whole groups."""
    source = as_bytes(data)
    digits = (8 * len(source) + width - 1) // width
    result = new_bytes(digits + -digits % group)
    mask = len(alphabet) - 1
    bits = 0
    held = 0
    at = 0
    for byte in source:
        bits = raw_shift_left(bits, 8) | byte
        held += 8
        while held >= width:
            held -= width
            result._set_byte(at, alphabet._byte(raw_shift_right(bits, held) & mask))
            at += 1
    if held != 0:
        result._set_byte(at, alphabet._byte(raw_shift_left(bits, width - held) & mask))
    for place in range(digits, len(result)):
        result._set_byte(place, 0x3D)
    return result


@inline
def from_digits[V](values: V, width: int) -> bytes:
    """The whole bytes in values of `width` bits."""
    result = new_bytes(len(values) * width >> 3)
    bits = 0
    held = 0
    at = 0
    for value in values:
        bits = raw_shift_left(bits, width) | value
        held += width
        if held >= 8:
            held -= 8
            result._set_byte(at, raw_shift_right(bits, held))
            at += 1
    return result
