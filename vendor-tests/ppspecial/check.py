"""ppspecial, unchanged, as a library and as an extension module."""

import sys

import kernels

sys.path.insert(0, ".")
import ppspecial  # noqa: E402

assert not ppspecial.__native_available__
kernels.agree_on_interface("ppspecial")
kernels.agree_on_interface("ppspecial/_stats.py")
assert kernels.agree_on_values("ppspecial", "compiled", ppspecial) > 1000
print("checked")
