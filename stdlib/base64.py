"""The encodings of RFC 4648, and base 85."""

# ruff: noqa: F401

from binascii import Error, a2b_base64, b2a_base64, unhexlify

from _base64.base85 import a85decode, a85encode, b85decode, b85encode
from _base64.groups import digit_values, encoded_input, from_digits, to_digits
from _builtins.bytes import as_bytes

_BASE16 = b"0123456789ABCDEF"
_BASE32 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_BASE32_HEX = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"


def _require_length(characters: bytes, length: int) -> bytes:
    if len(characters) != length:
        raise AssertionError(repr(characters))
    return characters


def b64encode[D](s: D, altchars: bytes | None = None) -> bytes:
    digits = b2a_base64(s, newline=False)
    if altchars is None:
        return digits
    return digits.translate(bytes.maketrans(b"+/", _require_length(altchars, 2)))


def b64decode[D, A](s: D, altchars: A = None, validate: bool = False) -> bytes:
    digits = encoded_input(s)
    if altchars is not None:
        digits = digits.translate(
            bytes.maketrans(_require_length(encoded_input(altchars), 2), b"+/")
        )
    return a2b_base64(digits, strict_mode=validate)


def standard_b64encode[D](s: D) -> bytes:
    return b64encode(s)


def standard_b64decode[D](s: D) -> bytes:
    return b64decode(s)


def urlsafe_b64encode[D](s: D) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode[D](s: D) -> bytes:
    return b64decode(s, b"-_")


def encodebytes[D](s: D) -> bytes:
    data = as_bytes(s)
    return b"".join([b2a_base64(data[at : at + 57]) for at in range(0, len(data), 57)])


def decodebytes[D](s: D) -> bytes:
    return a2b_base64(as_bytes(s))


def b32encode[D](s: D) -> bytes:
    return to_digits(s, _BASE32, 5, 8)


def b32hexencode[D](s: D) -> bytes:
    return to_digits(s, _BASE32_HEX, 5, 8)


def b32decode[D, M](s: D, casefold: bool = False, map01: M = None) -> bytes:
    text = encoded_input(s)
    if map01 is not None:
        text = text.translate(
            bytes.maketrans(b"01", b"O" + _require_length(encoded_input(map01), 1))
        )
    return _decode_base32(text, _BASE32, casefold)


def b32hexdecode[D](s: D, casefold: bool = False) -> bytes:
    return _decode_base32(encoded_input(s), _BASE32_HEX, casefold)


def _decode_base32(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    if len(text) % 8 != 0:
        raise Error("Incorrect padding")
    values = (text.upper() if casefold else text).rstrip(b"=").translate(digit_values(alphabet))
    if 255 in values:
        raise Error("Non-base32 digit found")
    if len(text) - len(values) not in (0, 1, 3, 4, 6):
        raise Error("Incorrect padding")
    return from_digits(values, 5)


def b16encode[D](s: D) -> bytes:
    return to_digits(s, _BASE16, 4, 1)


def b16decode[D](s: D, casefold: bool = False) -> bytes:
    digits = encoded_input(s).upper() if casefold else encoded_input(s)
    if digits.translate(None, _BASE16):
        raise Error("Non-base16 digit found")
    return unhexlify(digits)
