import subprocess
import sys
import threading

import lib
import numpy as np

for error, text, call in [
    (TypeError, "array of float64, not of float32", lambda: lib.total(np.ones(1, np.float32))),
    (TypeError, "not of format '>d'", lambda: lib.total(np.ones(1, ">f8"))),
    (TypeError, "argument 'a'", lambda: lib.total([1.0])),
    (ValueError, "read-only", lambda: lib.clear(b"ab")),
    (ValueError, "aligned", lambda: lib.total(np.zeros(17, np.uint8)[1:].view(np.float64))),
    (ValueError, "", lambda: lib.corner(np.arange(3))),
]:
    try:
        call()
    except error as found:
        assert text in str(found), found
    else:
        raise AssertionError(text)

flags = np.zeros(2, np.int64)
worker = threading.Thread(target=lib.wait_for, args=[flags])
worker.start()
while flags[0] == 0:
    pass
flags[1] = 1
worker.join()

m = np.arange(4).reshape(2, 2)
counts = sys.getrefcount(m), sys.getrefcount(np.ndarray)
for _ in range(20_000):
    lib.corner(m)
assert counts == (sys.getrefcount(m), sys.getrefcount(np.ndarray))

without_numpy = "import sys; sys.modules['numpy'] = None; import lib; print(lib.table().tolist())"
printed = subprocess.check_output([sys.executable, "-c", without_numpy], text=True)
assert printed == "[0.0, 1.0, 2.0, 3.0]\n"
print("checked")
