"""Base 85, in git's alphabet and in Adobe's: four bytes make five digits."""

from _base64.groups import digit_values, encoded_input
from _builtins.bytes import as_bytes
from _builtins.checks import raise_value_error

_GIT = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
_GIT_VALUES = digit_values(_GIT)
_ADOBE = bytes(range(33, 118))


def _encode_group(group: bytes, alphabet: bytes, pad: bool) -> bytes:
    word = int.from_bytes(group.ljust(4, b"\0"))
    digits = bytes([alphabet[word // 85**power % 85] for power in range(4, -1, -1)])
    return digits if pad else digits[: len(group) + 1]


def _decode_group(values: list[int]) -> bytes | None:
    """None if the digits exceed four bytes."""
    word = 0
    for place in range(5):
        word = word * 85 + (values[place] if place < len(values) else 84)
    return None if word > 0xFFFFFFFF else word.to_bytes(4)[: len(values) - 1]


def _groups(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def b85encode[D](b: D, pad: bool = False) -> bytes:
    return b"".join([_encode_group(group, _GIT, pad) for group in _groups(bytes(as_bytes(b)), 4)])


def b85decode[D](b: D) -> bytes:
    result = bytearray()
    for number, group in enumerate(_groups(encoded_input(b), 5)):
        values = list(group.translate(_GIT_VALUES))
        if 255 in values:
            raise_value_error(f"bad base85 character at position {5 * number + values.index(255)}")
        decoded = _decode_group(values)
        if decoded is None:
            raise_value_error(f"base85 overflow in hunk starting at byte {5 * number}")
        result.extend(decoded)
    return bytes(result)


def a85encode[D](
    b: D, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False
) -> bytes:
    digits = bytearray(b"<~" if adobe else b"")
    for group in _groups(bytes(as_bytes(b)), 4):
        if (group.ljust(4, b"\0") if pad else group) == b"\0\0\0\0":
            digits.extend(b"z")
        elif foldspaces and group == b"    ":
            digits.extend(b"y")
        else:
            digits.extend(_encode_group(group, _ADOBE, pad))
    text = bytes(digits)
    if wrapcol != 0:
        width = max(wrapcol, 2 if adobe else 1)
        lines = _groups(text, width)
        if adobe and len(lines[-1]) + 2 > width:
            lines.append(b"")
        text = b"\n".join(lines)
    return text + b"~>" if adobe else text


def _take_adobe_group(values: list[int]) -> bytes:
    decoded = _decode_group(values)
    if decoded is None:
        raise_value_error("Ascii85 overflow")
    values.clear()
    return decoded


def a85decode[D](
    b: D, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v"
) -> bytes:
    text = encoded_input(b)
    if adobe:
        if not text.endswith(b"~>"):
            raise_value_error("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 if text.startswith(b"<~") else 0 : -2]
    result = bytearray()
    values: list[int] = []
    for character in text:
        if 33 <= character < 118:
            values.append(character - 33)
            if len(values) == 5:
                result.extend(_take_adobe_group(values))
        elif chr(character) == "z" or (foldspaces and chr(character) == "y"):
            if values:
                raise_value_error(chr(character) + " inside Ascii85 5-tuple")
            result.extend(b"\0\0\0\0" if chr(character) == "z" else b"    ")
        elif character not in ignorechars:
            raise_value_error("Non-Ascii85 digit found: " + chr(character))
    if values:
        result.extend(_take_adobe_group(values))
    return bytes(result)
