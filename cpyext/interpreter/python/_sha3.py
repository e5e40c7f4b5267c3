"""`_sha3`."""

from _postc import hashes as _hashes


def _define(name: str, size: int, strength: int) -> type:
    rate, suffix = 200 - strength // 4, 0x06 if size else 0x1F
    return _hashes.define(__name__, name, size, rate, _hashes.native.keccak, rate, suffix)


sha3_224, sha3_256, sha3_384, sha3_512 = [
    _define(f"sha3_{bits}", bits // 8, bits) for bits in (224, 256, 384, 512)
]
shake_128, shake_256 = [_define(f"shake_{bits}", 0, bits) for bits in (128, 256)]
