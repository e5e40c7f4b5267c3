"""How long a static hello and a small tool take from start to end, beside a hello in C.

All are linked by zig against musl. They run in turn, and the median of each is reported.
"""

import os
import platform
import statistics
import sys
import time
from pathlib import Path

from meter import TOOL, output_of, table

RUNS = 3000
IN_C = '#include <stdio.h>\nint main(void) { puts("Hello, world"); }\n'


def microseconds(program: Path) -> float:
    discard = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, [str(program)], {}, file_actions=discard), 0)
    if status != 0:
        sys.exit(f"{program} failed")
    return (time.perf_counter() - start) * 1e6


def report_startup(postc: str | Path, zig: str | Path, folder: Path) -> str:
    target = f"--target={platform.machine()}-linux-musl"
    (folder / "hello.c").write_text(IN_C)
    (folder / "hello.py").write_text('print("Hello, world")\n')
    output_of(zig, "cc", target, "-O2", folder / "hello.c", "-o", folder / "c")
    output_of(postc, "build", target, folder / "hello.py", "-o", folder / "postc")
    output_of(postc, "build", target, TOOL, "-o", folder / "tool")
    turns = [[microseconds(folder / name) for name in ("c", "postc", "tool")] for _ in range(RUNS)]
    in_c, *in_postc = (statistics.median(times) for times in zip(*turns, strict=True))
    titles = ["Hello", "The tool, with no file to read"]
    rows = [
        [title, f"{in_c:.0f}", f"{own:.0f}", f"{own / in_c:.2f}"]
        for title, own in zip(titles, in_postc, strict=True)
    ]
    return table(["Start to end", "Hello in C, µs", "postc, µs", "Ratio"], rows)
