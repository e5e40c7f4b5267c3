# postc: not-on x86_64-windows-gnu, as its extension uses POSIX's signals
"""The results and errors of the C API, and of the expressions in `stdin`."""

import sys

import api

for line in api.run(sys.stdin.read()):
    print(line)
