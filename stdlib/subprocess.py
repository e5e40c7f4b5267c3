"""Running other programs, on Linux. `text` or `encoding` decides the type of their output."""

from __future__ import annotations

from typing import Any, Literal, overload

from _builtins.checks import raise_value_error
from _subprocess.errors import CalledProcessError as CalledProcessError
from _subprocess.errors import SubprocessError as SubprocessError
from _subprocess.errors import TimeoutExpired as TimeoutExpired
from _subprocess.popen import Popen as Popen
from _subprocess.popen import started
from _subprocess.starting import DEVNULL as DEVNULL
from _subprocess.starting import INHERITED, PIPE, STDOUT, end_of


class CompletedProcess[T]:
    args: Any
    returncode: int
    stdout: T | None
    stderr: T | None

    def __init__(
        self, args: Any, returncode: int, stdout: T | None = None, stderr: T | None = None
    ) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def check_returncode(self) -> None:
        if self.returncode != 0:
            error = CalledProcessError(self.returncode, self.args)
            error.output, error.stderr = self.stdout, self.stderr
            raise error

    def __repr__(self) -> str:
        text = f"CompletedProcess(args={self.args!r}, returncode={self.returncode}"
        text += "" if self.stdout is None else f", stdout={self.stdout!r}"
        return text + (")" if self.stderr is None else f", stderr={self.stderr!r})")


def _run[T, A, D, I, O, R, Ks](
    kind: type[T],
    args: A,
    *,
    input: D = None,
    capture_output: bool = False,
    timeout: int | float | None = None,
    check: bool = False,
    stdin: I = None,
    stdout: O = None,
    stderr: R = None,
    **options: Ks,
) -> CompletedProcess[T]:
    source, output, errors = end_of(stdin), end_of(stdout), end_of(stderr)
    if input is not None:
        if source != INHERITED:
            raise_value_error("stdin and input arguments may not both be used.")
        source = PIPE
    if capture_output:
        if output != INHERITED or errors != INHERITED:
            raise_value_error("stdout and stderr arguments may not be used with capture_output.")
        output = errors = PIPE
    with started(kind, args, stdin=source, stdout=output, stderr=errors, **options) as child:
        try:
            written, complained = child.communicate(input, timeout)
        except BaseException:
            child.kill()
            raise
    done = CompletedProcess[T](child.args, child.wait(), written, complained)
    if check:
        done.check_returncode()
    return done


@overload
def run[A, Ks](args: A, *, text: Literal[True], **options: Ks) -> CompletedProcess[str]:
    return _run(str, args, **options)


@overload
def run[A, Ks](
    args: A, *, universal_newlines: Literal[True], **options: Ks
) -> CompletedProcess[str]:
    return _run(str, args, **options)


@overload
def run[A, Ks](args: A, *, encoding: str, **options: Ks) -> CompletedProcess[str]:
    return _run(str, args, encoding=encoding, **options)


@overload
def run[A, Ks](args: A, *, text: Literal[False] = False, **options: Ks) -> CompletedProcess[bytes]:
    return _run(bytes, args, **options)


def _output[T, A, Ks](kind: type[T], args: A, **options: Ks) -> T:
    return _run(kind, args, stdout=PIPE, check=True, **options).stdout or kind()


@overload
def check_output[A, Ks](args: A, *, text: Literal[True], **options: Ks) -> str:
    return _output(str, args, **options)


@overload
def check_output[A, Ks](args: A, *, universal_newlines: Literal[True], **options: Ks) -> str:
    return _output(str, args, **options)


@overload
def check_output[A, Ks](args: A, *, encoding: str, **options: Ks) -> str:
    return _output(str, args, encoding=encoding, **options)


@overload
def check_output[A, Ks](args: A, *, text: Literal[False] = False, **options: Ks) -> bytes:
    return _output(bytes, args, **options)


def call[A, Ks](args: A, *, text: bool = False, **options: Ks) -> int:
    return _run(str, args, **options).returncode


def check_call[A, Ks](args: A, *, text: bool = False, **options: Ks) -> int:
    return _run(str, args, check=True, **options).returncode


def getstatusoutput(
    cmd: str, *, encoding: str | None = None, errors: str | None = None
) -> tuple[int, str]:
    done = _run(str, cmd, shell=True, stdout=PIPE, stderr=STDOUT, encoding=encoding, errors=errors)
    return done.returncode, (done.stdout or "").removesuffix("\n")


def getoutput(cmd: str, *, encoding: str | None = None, errors: str | None = None) -> str:
    return getstatusoutput(cmd, encoding=encoding, errors=errors)[1]
