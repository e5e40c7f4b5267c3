"""Runs programs once for each of their allocations, which is refused.

A `-g` build takes every block from malloc and counts those that are live, so it needs no change.
"""

import math
import subprocess
from pathlib import Path

from common import cases, execute

PROGRAMS = """
    array-errors csv-groupby huffman-codec ini-config json-format language-lifetimes log-summary
    methods-bytearray methods-files module-deque module-io probe-exceptions probe-list-dict
    ext-api ext-arguments ext-boundary ext-builtins ext-classes ext-errors ext-hello ext-operators
    ext-types ext-values
""".split()


def fail_each(sweep, case, shim):
    binary = sweep.scratch / case.name
    command = [sweep.postc, "build", case.entry, "-g", "--backend=llvm", "-o", binary]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def attempt(number):
        # glibc then fills what is freed, so that using it goes wrong.
        env = {"LD_PRELOAD": str(shim), "FAILING_REQUEST": str(number), "MALLOC_PERTURB_": "165"}
        command = [binary, *case.arguments]
        return execute(command, case.entry.parent, stdin=case.beside("stdin"), env=env)

    total = int(attempt(0).stderr.split()[-1])
    step = math.ceil(total / sweep.count) if sweep.count else 1
    sweep.tally["programs"] += 1
    print(f"{case.name}: {total} allocations, in steps of {step}", flush=True)
    for number in range(1 + sweep.seed % step, total + 1, step):
        ran = attempt(number)
        sweep.tally["runs"] += 1
        if ran.status < 0:
            sweep.fault(f"{case.name} {number}", f"signal {-ran.status}")
        elif "still live at exit" in ran.stderr and case.directive("cycles") is None:
            sweep.fault(f"{case.name} {number}", ran.stderr.splitlines()[-1])
        elif "SystemError" in ran.stderr:
            sweep.fault(f"{case.name} {number}", ran.stderr.splitlines()[-1])


def run(sweep):
    shim = sweep.scratch / "failing_malloc.so"
    source = Path(__file__).with_name("failing_malloc.c")
    subprocess.run(["gcc", "-O1", "-shared", "-fPIC", source, "-o", shim], check=True)
    for case in cases("tests/programs"):
        if case.name in (sweep.names or PROGRAMS):
            fail_each(sweep, case, shim)
