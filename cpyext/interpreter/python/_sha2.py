"""`_sha2`."""

from _postc import hashes as _hashes

sha224 = _hashes.define(__name__, "sha224", 28, 64, _hashes.native.sha256, 28)
sha256 = _hashes.define(__name__, "sha256", 32, 64, _hashes.native.sha256, 32)
sha384 = _hashes.define(__name__, "sha384", 48, 128, _hashes.native.sha512, 48)
sha512 = _hashes.define(__name__, "sha512", 64, 128, _hashes.native.sha512, 64)
