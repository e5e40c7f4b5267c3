"""`_md5`."""

from _postc import hashes as _hashes

md5 = _hashes.define(__name__, "md5", 16, 64, _hashes.native.md5)
