"""Bytes as hexadecimal and base 64, and checksums."""

# ruff: noqa: F401

from _zlib.checksums import crc32

from _base64.groups import digit_values, encoded_input, from_digits, to_digits
from _builtins.bytes import as_bytes
from _builtins.number_parsing import digit_value

a2b_qp = __intrinsic__("unsupported")
b2a_qp = __intrinsic__("unsupported")
a2b_uu = __intrinsic__("unsupported")
b2a_uu = __intrinsic__("unsupported")

_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_VALUES = digit_values(_ALPHABET)


class Error(ValueError):
    pass


class Incomplete(Exception):
    pass


def hexlify[D, S](data: D, sep: S = None, bytes_per_sep: int = 1) -> bytes:
    if sep is None:
        return to_digits(data, b"0123456789abcdef", 4, 1)
    else:
        return as_bytes(data).hex(sep, bytes_per_sep).encode()


def b2a_hex[D, S](data: D, sep: S = None, bytes_per_sep: int = 1) -> bytes:
    return hexlify(data, sep, bytes_per_sep)


def unhexlify[D](hexstr: D, /) -> bytes:
    digits = encoded_input(hexstr)
    if len(digits) % 2 != 0:
        raise Error("Odd-length string")
    values = bytearray()
    for digit in digits:
        value = digit_value(digit)
        if value > 15:
            raise Error("Non-hexadecimal digit found")
        values.append(value)
    return from_digits(values, 4)


def a2b_hex[D](hexstr: D, /) -> bytes:
    return unhexlify(hexstr)


def b2a_base64[D](data: D, /, *, newline: bool = True) -> bytes:
    digits = to_digits(data, _ALPHABET, 6, 4)
    return digits + b"\n" if newline else digits


def a2b_base64[D](data: D, /, *, strict_mode: bool = False) -> bytes:
    return from_digits(_base64_values(encoded_input(data), strict_mode), 6)


def _base64_values(text: bytes, strict: bool) -> bytearray:
    if strict and text.startswith(b"="):
        raise Error("Leading padding not allowed")
    table = _VALUES
    values = bytearray()
    padding = 0  # since the last digit
    for at, character in enumerate(text):
        value = table._byte(character)
        if value != 255:
            if strict and padding != 0:
                raise Error("Discontinuous padding not allowed")
            padding = 0
            values.append(value)
        elif character == 0x3D:
            padding += 1
            if len(values) % 4 >= 2 and len(values) % 4 + padding >= 4:
                if strict and at + 1 < len(text):
                    raise Error("Excess data after padding")
                return values
        elif strict:
            raise Error("Only base64 data is allowed")
    if len(values) % 4 == 1:
        raise Error(
            f"Invalid base64-encoded string: number of data characters ({len(values)})"
            " cannot be 1 more than a multiple of 4"
        )
    if len(values) % 4 != 0:
        raise Error("Incorrect padding")
    return values


def crc_hqx[D](data: D, crc: int, /) -> int:
    crc &= 0xFFFF
    for byte in as_bytes(data):
        # Eight steps of the polynomial x**16 + x**12 + x**5 + 1 at once.
        top = crc >> 8 ^ byte
        top ^= top >> 4
        crc = (crc << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return crc
