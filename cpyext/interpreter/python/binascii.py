"""`binascii`."""

from __future__ import annotations

from typing import Any

from _postc.calls import bytes_view as _bytes_view
from _postc_binascii import crc32  # noqa: F401
from _postc_binascii import from_sextets as _from_sextets
from _postc_binascii import to_base64 as _to_base64

_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_VALUES = bytes.maketrans(_LETTERS, bytes(range(64)))
_OTHERS = bytes(range(256)).translate(None, _LETTERS + b"=")


class Error(ValueError):
    pass


class Incomplete(Exception):
    pass


def _bytes(data: Any) -> bytes:
    return data if type(data) is bytes else bytes(_bytes_view(data))


def _ascii(data: Any) -> bytes:
    if isinstance(data, str):
        if not data.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return data.encode()
    try:
        return _bytes(data)
    except TypeError:
        kind = type(data).__name__
        raise TypeError(f"argument should be bytes, buffer or ASCII string, not '{kind}'") from None


def b2a_base64(data: Any, /, *, newline: bool = True) -> bytes:
    return bytes(_to_base64(data)) + b"\n" * bool(newline)


def _check_strictly(text: bytes) -> None:
    digits, _, rest = text.partition(b"=")
    needed = -len(digits) % 4
    if text[:1] == b"=":
        raise Error("Leading padding not allowed")
    if digits.translate(None, _LETTERS):
        raise Error("Only base64 data is allowed")
    if needed in (1, 2) and rest.startswith(b"=" * (needed - 1)) and rest[needed - 1 :]:
        raise Error("Excess data after padding")
    if after := rest.lstrip(b"=")[:1]:
        raise Error(
            "Discontinuous padding not allowed"
            if after in _LETTERS
            else "Only base64 data is allowed"
        )


def a2b_base64(data: Any, /, *, strict_mode: bool = False) -> bytes:
    text = _ascii(data)
    if strict_mode:
        _check_strictly(text)
    taken, count, pads = [], 0, -1
    # Enough padding for a group ends the data, and any other is passed over.
    for part in text.translate(None, _OTHERS).split(b"="):
        pads += 1
        if count % 4 >= 2 and count % 4 + pads >= 4:
            break
        if part:
            taken.append(part)
            count, pads = count + len(part), 0
    else:
        if count % 4 == 1:
            raise Error(
                f"Invalid base64-encoded string: number of data characters ({count}) "
                "cannot be 1 more than a multiple of 4"
            )
        if count % 4:
            raise Error("Incorrect padding")
    return bytes(_from_sextets(b"".join(taken).translate(_VALUES)))


def hexlify(data: Any, *args: Any, **names: Any) -> bytes:
    return _bytes(data).hex(*args, **names).encode("latin-1")


def unhexlify(hexstr: Any, /) -> bytes:
    text = _ascii(hexstr)
    if len(text) % 2:
        raise Error("Odd-length string")
    if text.translate(None, b"0123456789abcdefABCDEF"):
        raise Error("Non-hexadecimal digit found")
    return bytes.fromhex(text.decode())


b2a_hex, a2b_hex = hexlify, unhexlify


def b2a_uu(data: Any, /, *, backtick: bool = False) -> bytes:
    data = _bytes(data)
    if len(data) > 45:
        raise Error("At most 45 bytes at once")
    values = _to_base64(data + bytes(-len(data) % 3)).translate(_VALUES)
    return bytes([96 if backtick and not it else 32 + it for it in (len(data), *values)]) + b"\n"


def a2b_uu(data: Any, /) -> bytes:
    text = _ascii(data)
    size = ((text or b"\0")[0] - 32) % 64
    end = 1 + (size * 4 + 2) // 3
    body = text[1:end].translate(bytes.maketrans(b"\r\n", b"  ")).ljust(end - 1)
    if any([not 32 <= it <= 96 for it in body]):
        raise Error("Illegal char")
    if text[end:].strip(b" `\r\n"):
        raise Error("Trailing garbage")
    return bytes(_from_sextets(bytes([(it - 32) % 64 for it in body])))


def crc_hqx(data: Any, crc: int, /) -> int:
    crc &= 0xFFFF
    for byte in _bytes(data):
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
    return crc


def a2b_qp(data: Any, header: bool = False) -> bytes:
    text, parts, at = _ascii(data), [], 0
    text = text.replace(b"_", b" ") if header else text
    while (mark := text.find(b"=", at)) >= 0:
        parts.append(text[at:mark])
        after, at = text[mark + 1 : mark + 3], mark + 1
        if after[:1] in (b"\r", b"\n"):
            at = text.find(b"\n", at) + 1 or len(text)
        elif len(after) == 2 and not after.strip(b"0123456789abcdefABCDEF"):
            parts.append(bytes([int(after, 16)]))
            at += 2
        elif after:
            parts.append(b"=")
            at += after[:1] == b"="
    return b"".join(parts) + text[at:]


def b2a_qp(data: Any, quotetabs: bool = False, istext: bool = True, header: bool = False) -> bytes:
    data, out, column, at = _bytes(data), bytearray(), 0, 0
    newline = b"\r\n" if data[: data.find(b"\n") + 1].endswith(b"\r\n") else b"\n"
    plain = bytes(range(33, 127)).translate(None, b"=_" if header else b"=")
    plain += b"\r\n" * bool(istext) + b" \t" * (not quotetabs)
    while at < len(data):
        byte, after = data[at : at + 1], data[at + 1 : at + 2]
        at += 1
        if istext and b"\n" in (byte, after * (byte == b"\r")):
            if out.endswith((b" ", b"\t")):
                out[-1:] = b"=%02X" % out[-1]
            out += newline
            column, at = 0, at + (byte == b"\r")
            continue
        is_lone_dot = byte == b"." and column == 0 and after in (b"", b"\r", b"\n", b"\0")
        if byte not in plain or is_lone_dot or byte in b" \t" and not after:
            byte = b"=%02X" % byte[0]
        if column + len(byte) >= 76 and (len(byte) > 1 or after not in (b"", b"\n")):
            out += b"=" + newline
            column = 0
        out += b"_" if header and byte == b" " else byte
        column += len(byte)
    return bytes(out)
