"""CPython's library on the interpreter's native modules, with only what the imports embed."""

import uses

for case in uses.CASES:
    print(case.__name__, case())
