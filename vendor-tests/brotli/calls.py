import _brotli

PACKED = b"\x0b\x01\x80abc\x03"


def step(index: int) -> None:
    _brotli.decompress(PACKED)
    _brotli.Compressor(quality=0)
    try:
        _brotli.decompress(b"bad")
    except _brotli.error:
        pass
