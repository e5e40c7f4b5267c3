"""Every test program under AddressSanitizer and UBSan, compared with CPython."""

from common import COLLECT_OFTEN, cases, execute

C_FLAGS = f"-DPOST_NO_POOL {COLLECT_OFTEN} -fsanitize=address,undefined"
FLAGS = ["-g", "--cc", "gcc", "--cflags", C_FLAGS]
# The stack's limit is checked against a local's address, so locals must stay on the stack.
OPTIONS = "allocator_may_return_null=1:detect_stack_use_after_return=0"


def environment(log, finds_leaks):
    return {
        "ASAN_OPTIONS": f"{OPTIONS}:detect_leaks={int(finds_leaks)}:log_path={log}",
        "UBSAN_OPTIONS": f"log_path={log}",
    }


def take_reports(log, stderr):
    """What the sanitizers said, less a refused request, which is a MemoryError."""
    lines = [line for line in stderr.splitlines() if "runtime error:" in line]
    for path in log.parent.glob(f"{log.name}.*"):
        lines += path.read_text(errors="replace").splitlines()
        path.unlink()
    return [line for line in lines if "failed to allocate" not in line]


def run(sweep):
    log = sweep.scratch / "report"
    for case in cases("tests/programs", "examples", "vendor-tests"):
        if not sweep.wants(str(case.entry)):
            continue
        flags = FLAGS + (case.directive("flags") or [])
        ran = execute(
            [sweep.postc, "diff", case.entry.name, *flags, "--timeout=600", "--", *case.arguments],
            case.entry.parent,
            stdin=case.beside("stdin"),
            env=environment(log, finds_leaks=case.directive("keeps") is None),
            seconds=600,
        )
        sweep.tally["programs"] += 1
        reports = take_reports(log, ran.stderr)
        if reports or ran.status != 0:
            sweep.fault(case.name, "\n".join(reports[:30]) or (ran.stdout + ran.stderr)[-1500:])
