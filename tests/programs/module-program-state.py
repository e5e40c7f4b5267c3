# postc: everywhere
"""The standard streams as variables, warnings, tracebacks and what runs at the end."""

import atexit
import contextlib
import io
import logging
import os
import platform
import sys
import traceback
import warnings


class Tee:
    def __init__(self, stream) -> None:
        self.stream, self.count = stream, 0

    def write(self, text: str) -> int:
        self.count += 1
        return self.stream.write(text.upper())

    def flush(self) -> None:
        self.stream.flush()


class Tag(contextlib.ContextDecorator):
    def __enter__(self):
        print("<")
        return self

    def __exit__(self, kind, error, trace):
        print(">", trace and traceback.extract_tb(trace)[-1].name)
        return True


class Held(contextlib.AbstractContextManager):
    def __exit__(self, kind, error, trace):
        print("let go")


def quietly(is_quiet: bool) -> contextlib.AbstractContextManager[object]:
    return contextlib.redirect_stdout(None) if is_quiet else contextlib.nullcontext()


def streams() -> None:
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        print("caught", 1, sep="-")
        sys.stderr.write("too\n")
    print(repr(out.getvalue()), sys.stdout is sys.__stdout__)
    sys.stdout = tee = Tee(sys.stdout)
    print("loud", "words", flush=True)
    logging.StreamHandler(sys.stdout).handle(logging.makeLogRecord({"msg": "logged"}))
    sys.stdout = tee.stream
    sys.stdin = io.StringIO("typed\n")
    print(tee.count, input("? "))
    for is_quiet in (True, False):
        with quietly(is_quiet), Held():
            print("is it quiet?")


def fail(depth: int) -> None:
    if depth == 0:
        raise KeyError("deep")
    fail(depth - 1)


@Tag()
def tagged() -> None:
    fail(0)


def tracebacks() -> None:
    print(sys.exc_info(), traceback.format_exc(), end="")
    try:
        try:
            fail(6)
        except KeyError as error:
            error.add_note("two\nlines")
            raise ValueError("outer") from error
    except ValueError as error:
        kind, value, trace = sys.exc_info()
        print(kind.__name__, value, trace.tb_lineno, trace.tb_next, trace.tb_frame.f_code.co_name)
        print(traceback.format_exc().replace(__file__, "F"))
        print(traceback.format_exception_only(error.__cause__))
        last = traceback.extract_tb(error.__cause__.__traceback__, limit=-1)[0]
        print(last.lineno, last.name, last.line, os.path.basename(last.filename))
    print(traceback.format_exception_only(SyntaxError("bad", ("f.py", 3, 5, "  a = = 1\n"))))
    print([frame.name for frame in traceback.extract_stack(limit=2)])
    tagged()


class Stale(UserWarning):
    pass


def old() -> None:
    warnings.warn("old() is going", DeprecationWarning, stacklevel=2)


def warns() -> None:
    with warnings.catch_warnings(record=True) as caught:
        for _ in range(2):
            old()
            warnings.warn("plain")  # noqa: B028
        warnings.filterwarnings("ignore", "STALE", Stale)
        warnings.warn(Stale("stale data"), stacklevel=1)
        warnings.simplefilter("always")
        for _ in range(2):
            warnings.warn("stale again", Stale, stacklevel=2)
    print([(str(it.message), it.category.__name__, it.lineno) for it in caught])
    with warnings.catch_warnings(action="error"), contextlib.suppress(DeprecationWarning):
        old()
        print("not reached")
    with contextlib.redirect_stderr(io.StringIO()) as shown:
        old()
    print(shown.getvalue().replace(__file__, "F"), end="")


class Unit(logging.LoggerAdapter):
    def process(self, msg, kwargs):
        return f"[{self.extra['unit']}] {msg}", kwargs


class Buffering(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print("emitted", record.lineno, record.pathname == __file__)

    def close(self) -> None:
        print("closed at the end")
        super().close()


def logs() -> None:
    layout = "%(filename)s:%(lineno)d %(module)s.%(funcName)s %(threadName)s %(message)s"
    logging.basicConfig(stream=sys.stdout, format=layout, level=logging.INFO)
    log = logging.getLogger("app")
    logging.info("from the module")

    def helper() -> None:
        log.warning("for %s", "the caller", stacklevel=2)

    helper()
    log.addHandler(Buffering())
    Unit(log, {"unit": "pump"}).info("%d litres", 3)
    logging.LoggerAdapter(log, {"unit": "fan"}).debug("hidden")


streams()
tracebacks()
warns()
logs()
print(platform.python_version_tuple()[:2], platform.system() != "")
atexit.register(print, "first in,", "last out")
atexit.unregister(atexit.register(old))
sys.excepthook = lambda kind, error, trace: print("uncaught", kind.__name__, error)
fail(1)
