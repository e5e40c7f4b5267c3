"""CPython's library on the interpreter's native modules, with only what the imports embed."""

# postc: not-on wasm32-wasi x86_64-windows-gnu

import uses

for case in uses.CASES:
    print(case.__name__, case())
