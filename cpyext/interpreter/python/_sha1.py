"""`_sha1`."""

from _postc import hashes as _hashes

sha1 = _hashes.define(__name__, "sha1", 20, 64, _hashes.native.sha1)
