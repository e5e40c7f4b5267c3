"""Runs programs once for each of their allocations, which is refused.

A `-g` build takes every block from malloc and counts those that are live, so it needs no change.
"""

import math
import re
import subprocess
from pathlib import Path

from common import COLLECT_OFTEN, cases, execute

PROGRAMS = """
    array-errors csv-groupby huffman-codec ini-config json-format language-lifetimes log-summary
    methods-bytearray methods-files module-deque module-io probe-exceptions probe-list-dict
    ext-api ext-arguments ext-boundary ext-builtins ext-classes ext-errors ext-hello ext-operators
    ext-types ext-values ext-lifetimes lifetimes-weak lisp-interpreter
""".split()
# Past this, a run for each request takes hours, so only the first from each chain of calls fails.
MOST_REQUESTS = 6000


def crash_site(binary, stderr):
    addresses = re.findall(rf"{re.escape(binary.name)}\S*\[(0x\w+)\]", stderr)[:3]
    command = ["addr2line", "--functions", "--pretty-print", "--basenames", "-e", binary]
    lines = subprocess.check_output(command, input="\n".join(addresses), text=True).splitlines()
    return ", from ".join(lines)


def problem_of(ran, binary, case):
    last = ran.stderr.rstrip().rpartition("\n")[2]
    if ran.status < 0:
        return f"signal {-ran.status} in {crash_site(binary, ran.stderr)}"
    is_leak = "still live at exit" in ran.stderr and case.directive("keeps") is None
    return last if is_leak or last.startswith("SystemError") else None


def fail_each(sweep, case, shim):
    binary = sweep.scratch / case.name
    command = [sweep.postc, "build", case.entry, "-g", "--backend=llvm", "-o", binary]
    subprocess.run([*command, f"--cflags={COLLECT_OFTEN}"], check=True, stdout=subprocess.DEVNULL)

    def attempt(number):
        # glibc then fills what is freed, so that using it goes wrong.
        env = {"MALLOC_PERTURB_": "165", "LD_PRELOAD": str(shim)}
        env |= {"FAILING_REQUEST": str(number), "FAILING_IS_PAUSED": "0"}
        command = [binary, *case.arguments]
        return execute(command, case.entry.parent, stdin=case.beside("stdin"), env=env)

    counted = attempt(0).stderr
    total = int(re.search(r"^requests (\d+)", counted, re.MULTILINE)[1])
    numbers = range(1, total + 1)
    if total > MOST_REQUESTS:
        numbers = [int(number) for number in re.findall(r"^new chain (\d+)", counted, re.MULTILINE)]
    step = math.ceil(len(numbers) / sweep.count) if sweep.count else 1
    numbers = numbers[sweep.seed % step :: step]
    sweep.tally["programs"] += 1
    sweep.tally["runs"] += len(numbers)
    print(f"{case.name}: {len(numbers)} of {total} allocations", flush=True)
    problems = {}
    for number in numbers:
        if problem := problem_of(attempt(number), binary, case):
            problems.setdefault(problem, []).append(number)
    for problem, found in problems.items():
        sweep.fault(f"{case.name} {found[0]} and {len(found) - 1} more", problem)


def run(sweep):
    shim = sweep.scratch / "failing_malloc.so"
    source = Path(__file__).with_name("failing_malloc.c")
    subprocess.run(["gcc", "-O1", "-shared", "-fPIC", source, "-o", shim], check=True)
    for case in cases("tests/programs"):
        if case.name in (sweep.names or PROGRAMS):
            fail_each(sweep, case, shim)
