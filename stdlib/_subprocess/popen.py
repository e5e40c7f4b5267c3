"""A running child. `T` is `str` or `bytes`, as its pipes carry."""

from __future__ import annotations

from os import read, write
from time import monotonic, sleep
from typing import Any, Literal, Self, overload

from _builtins.bytes import as_bytes
from _builtins.checks import raise_value_error
from _builtins.files import BinaryIO
from _builtins.opening import path_text
from _builtins.text_files import TextIO
from _intrinsics import Auto, blank, same_type
from _os.calls import POLLIN, POLLOUT, c_int, deadline_after, wait_for
from _os.children import WNOHANG, Launch, kill, places_of, waitpid, waitstatus_to_exitcode
from _subprocess.errors import TimeoutExpired
from _subprocess.starting import arguments_of, end_of, start

_PIPE_BUF = 4096
# Children that nothing refers to any more. Each new one reaps those that have ended.
_ABANDONED = list[int]()


def _outcome(pid: int, options: int) -> int | None:
    try:
        ended, status = waitpid(pid, options)
    except ChildProcessError:
        return 0
    return None if ended == 0 else waitstatus_to_exitcode(status)


def started[T, A, X, I, O, R, C, E, P](
    kind: type[T],
    args: A,
    *,
    bufsize: int = -1,
    executable: X = None,
    stdin: I = None,
    stdout: O = None,
    stderr: R = None,
    close_fds: bool = True,
    shell: bool = False,
    cwd: C = None,
    env: E = None,
    restore_signals: bool = True,
    start_new_session: bool = False,
    pass_fds: P = (),
    encoding: str | None = None,
    errors: str | None = None,
    umask: int = -1,
    process_group: int | None = None,
) -> Popen[T]:
    if same_type(kind, bytes) and (encoding is not None or errors is not None):
        raise NotImplementedError("postc needs `text=True` beside this `encoding` or `errors`")
    _ABANDONED[:] = [pid for pid in _ABANDONED if _outcome(pid, WNOHANG) is None]
    arguments, passed = arguments_of(args), list[int](pass_fds)
    if shell:
        arguments = ["/bin/sh" if executable is None else path_text(executable), "-c"] + arguments
    program = arguments[0] if executable is None else path_text(executable)
    launch = Launch(places_of(program, env), arguments, env, len(passed))
    group = -1 if process_group is None else process_group
    settings = [
        int(close_fds or bool(passed)),
        int(start_new_session),
        group,
        umask,
        int(restore_signals),
        len(passed),
    ]
    for at, value in enumerate(settings + passed):
        launch.fields.set(6 + at, c_int(value))
    ends = [end_of(stdin), end_of(stdout), end_of(stderr)]
    made = blank(Popen[T])
    made.args, made._code, made._binary, made._text = (
        args,
        0,
        [None, None, None],
        [None, None, None],
    )
    made._received, made._unsent = [bytearray(), bytearray(), bytearray()], b""
    made.pid, kept = start(launch, ends, program, None if cwd is None else path_text(cwd))
    made._code = None
    for at, end in enumerate(kept):
        if end >= 0:
            size = -1 if bufsize == 1 else bufsize
            file = open(end, "rb", size) if at > 0 else open(end, "wb", size)
            made._binary[at] = file
            if same_type(kind, str):
                text = TextIO(
                    file, "r" if at > 0 else "w", encoding or "UTF-8", errors or "strict", None
                )
                if at == 0:
                    text.reconfigure(write_through=True, line_buffering=bufsize == 1)
                made._text[at] = text
    return made


class Popen[T]:
    args: Any
    pid: int
    _code: int | None
    _binary: list[BinaryIO | None]
    _text: list[TextIO | None]
    _received: list[bytearray]
    _unsent: bytes
    _sent: int
    _has_communicated: bool

    @overload
    def __new__[A, Ks](args: A, *, text: Literal[True], **options: Ks) -> Popen[str]:
        return started(str, args, **options)

    @overload
    def __new__[A, Ks](args: A, *, universal_newlines: Literal[True], **options: Ks) -> Popen[str]:
        return started(str, args, **options)

    @overload
    def __new__[A, Ks](args: A, *, encoding: str, **options: Ks) -> Popen[str]:
        return started(str, args, encoding=encoding, **options)

    @overload
    def __new__[A, Ks](args: A, *, text: Literal[False] = False, **options: Ks) -> Popen[bytes]:
        return started(bytes, args, **options)

    def _file(self, at: int) -> Auto:
        if same_type(T, str):
            return self._text[at]
        else:
            return self._binary[at]

    @property
    def stdin(self) -> Auto:
        return self._file(0)

    @property
    def stdout(self) -> Auto:
        return self._file(1)

    @property
    def stderr(self) -> Auto:
        return self._file(2)

    @property
    def returncode(self) -> int | None:
        return self._code

    def poll(self) -> int | None:
        if self._code is None:
            self._code = _outcome(self.pid, WNOHANG)
        return self._code

    def wait(self, timeout: int | float | None = None) -> int:
        return self._wait(deadline_after(timeout), timeout or 0)

    def _wait(self, deadline: float | None, timeout: int | float) -> int:
        pause = 0.0005
        while (code := self.poll()) is None:
            if deadline is None:
                self._code = _outcome(self.pid, 0)
            elif (left := deadline - monotonic()) <= 0.0:
                raise TimeoutExpired(self.args, timeout)
            else:
                pause = min(2.0 * pause, left, 0.05)
                sleep(pause)
        return code

    def send_signal(self, sig: int) -> None:
        if self.poll() is None:
            kill(self.pid, sig)

    def terminate(self) -> None:
        self.send_signal(15)

    def kill(self) -> None:
        self.send_signal(9)

    def _close(self, at: int) -> None:
        file = self._file(at)
        try:
            if file is not None:
                file.close()
        except BrokenPipeError:
            pass

    def _open_pipes(self) -> dict[int, int]:
        files = enumerate(self._binary)
        return {file.fileno(): at for at, file in files if file is not None and not file.closed}

    def _begin[D](self, data: D) -> None:
        file = self._file(0)
        if file is not None and not file.closed:
            if data is not None and same_type(T, str):
                self._unsent = data.encode(file.encoding, file.errors)
            elif data is not None:
                self._unsent = bytes(as_bytes(data))
            try:
                file.flush()
            except BrokenPipeError:
                self._unsent = b""
            if not self._unsent:
                self._close(0)

    def _exchange(self, descriptor: int, at: int) -> None:
        if at > 0:
            piece = read(descriptor, 1 << 16)
            self._received[at] += piece
            is_over = not piece
        else:
            try:
                self._sent += write(descriptor, self._unsent[self._sent : self._sent + _PIPE_BUF])
                is_over = self._sent == len(self._unsent)
            except BrokenPipeError:
                is_over = True
        if is_over:
            self._close(at)

    def _output(self, at: int) -> T | None:
        file, data = self._file(at), bytes(self._received[at])
        if file is None:
            return None
        elif same_type(T, str):
            return data.decode(file.encoding, file.errors).replace("\r\n", "\n").replace("\r", "\n")
        else:
            return data

    def _so_far(self, at: int) -> bytes | None:
        return bytes(self._received[at]) or None

    def communicate[D](
        self, input: D = None, timeout: int | float | None = None
    ) -> tuple[T | None, T | None]:
        if self._has_communicated and input:
            raise_value_error("Cannot send input after starting communication")
        if timeout is None and not self._has_communicated and self._binary.count(None) == 2:
            # With one pipe, what its file has read ahead counts too.
            for at in (1, 2):
                if (file := self._file(at)) is not None:
                    output = file.read()
                    file.close()
                    self.wait()
                    return (output, None) if at == 1 else (None, output)
        if not self._has_communicated:
            self._begin(input)
        self._has_communicated, deadline = True, deadline_after(timeout)
        while pipes := self._open_pipes():
            ready = wait_for(
                [(fd, POLLIN if at > 0 else POLLOUT) for fd, at in pipes.items()], deadline
            )
            if deadline is not None and (not ready or monotonic() > deadline):
                raise TimeoutExpired(self.args, timeout or 0, self._so_far(1), self._so_far(2))
            for descriptor, _ in ready:
                self._exchange(descriptor, pipes[descriptor])
        self._wait(deadline, timeout or 0)
        return self._output(1), self._output(2)

    def __enter__(self) -> Self:
        return self

    def __exit__[K, E, B](self, kind: K, error: E, trace: B) -> None:
        for at in (1, 2, 0):
            self._close(at)
        if not isinstance(error, KeyboardInterrupt):
            self.wait()

    def __del__(self) -> None:
        if self.poll() is None:
            _ABANDONED.append(self.pid)

    def __repr__(self) -> str:
        text = f"<Popen: returncode: {self._code} args: {self.args!r}>"
        return text if len(text) <= 80 else text[:76] + "...>"
