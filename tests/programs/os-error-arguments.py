import errno
import os
import sys
from pathlib import Path
from typing import Any
def show(e: OSError) -> None:
    print(type(e).__name__, e, repr(e), e.args)
code: Any = 2
text: Any = "gone"
show(OSError(code, text))
show(OSError(code, "x", text))
show(OSError(code, "x", None))
show(OSError(code, "x", text, None, "b"))
show(OSError("a", "b"))
show(OSError("a"))
show(OSError(2, 3))
show(OSError(2, "x", Path("p")))
show(OSError(2, "x", b"p", None, Path("q")))
show(FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), Path("p")))
show(PermissionError(code, text))
e = OSError(code, text, "f")
print(e.errno, e.strerror, e.filename, e.filename2)
sys.stdout.flush()
os._exit(3)
