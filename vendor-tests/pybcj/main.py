# postc: slow
# postc: keeps
# Its filters never free their buffers.
"""Branch filters for executables. Heap types with locks, under another name than the package's."""

import zlib
from typing import Any

import bcj


def main() -> None:
    code = bytes([0xE8, 1, 2, 0, 0, 0x48, 0, 0, 0xEB, 0x40, 0xF0, 3]) * 300
    encoders: list[Any] = [bcj.BCJEncoder, bcj.ARMEncoder, bcj.ARMTEncoder, bcj.PPCEncoder, bcj.SparcEncoder]
    decoders: list[Any] = [bcj.BCJDecoder, bcj.ARMDecoder, bcj.ARMTDecoder, bcj.PPCDecoder, bcj.SparcDecoder]
    for make_encoder, make_decoder in zip(encoders, decoders):
        encoder: Any = make_encoder()
        filtered: bytes = encoder.encode(code[:1000]) + encoder.encode(data=code[1000:]) + encoder.flush()
        print(type(encoder).__name__, zlib.crc32(filtered), make_decoder(len(code)).decode(filtered) == code)
    try:
        bcj.BCJEncoder().encode("text")
    except TypeError as error:
        print(error)
    try:
        bcj.BCJDecoder()
    except TypeError as error:
        print(error)
