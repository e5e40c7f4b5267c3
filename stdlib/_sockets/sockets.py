"""The socket.

One with a timeout stays blocking, and the system knows the timeout too, so that it also holds for
the socket's files.
"""

from __future__ import annotations

from errno import EAGAIN, EINPROGRESS, EINTR
from math import ceil
from sys import byteorder
from typing import Any, Literal, Self, overload

from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes, new_bytes
from _builtins.checks import raise_value_error
from _builtins.files import BinaryIO, _copy_into, _room_in
from _builtins.interrupts import raise_if_waiting, retried
from _builtins.opening import _open_text
from _builtins.os_errors import checked
from _builtins.text_files import TextIO
from _intrinsics import Word, blank
from _os.calls import POLLIN, POLLOUT, c_int, deadline_after, wait_for
from _os.descriptors import dup, set_blocking
from _runtime import linux
from _runtime.io import file_close
from _sockets.addresses import LARGEST_ADDRESS, AddressFamily, SocketKind, packed, unpacked

SOL_SOCKET = 1
SO_TYPE = 3
SO_ERROR = 4
SO_PROTOCOL = 38
SO_DOMAIN = 39
MSG_DONTWAIT = 64


class Defaults:
    timeout: float | None


DEFAULTS = Defaults()


def checked_timeout(value: float | None) -> float | None:
    deadline_after(value)
    if value is not None and value < 0:
        raise_value_error("Timeout value out of range")
    return None if value is None else float(value)


class socket:
    proto: int
    _fd: int
    _is_open: bool
    _family: int
    _kind: int
    _timeout: float | None

    def __init__(
        self, family: int = -1, type: int = -1, proto: int = -1, fileno: int | None = None
    ) -> None:
        if fileno is None:
            family, type, proto = (
                2 if family == -1 else c_int(family),
                1 if type == -1 else c_int(type),
                max(c_int(proto), 0),
            )
            self._adopt(checked(linux.socket(family, type, proto)), family, type, proto)
        else:
            self._fd = c_int(fileno)
            self._adopt(
                fileno,
                self.getsockopt(SOL_SOCKET, SO_DOMAIN),
                self.getsockopt(SOL_SOCKET, SO_TYPE),
                self.getsockopt(SOL_SOCKET, SO_PROTOCOL),
            )

    def _adopt(self, fd: int, family: int, kind: int, proto: int) -> Self:
        self._fd, self._is_open, self._family, self._kind, self.proto = (
            fd,
            True,
            +family,
            kind & 15,
            proto,
        )
        if kind & SocketKind.SOCK_NONBLOCK:
            self._timeout = 0.0
        elif DEFAULTS.timeout is not None:
            self.settimeout(DEFAULTS.timeout)
        return self

    @property
    def family(self) -> AddressFamily:
        return AddressFamily(self._family)

    @property
    def type(self) -> SocketKind:
        return SocketKind(self._kind)

    @property
    def timeout(self) -> float | None:
        return self._timeout

    def fileno(self) -> int:
        return self._fd

    def detach(self) -> int:
        fd, self._fd, self._is_open = self._fd, -1, False
        return fd

    def close(self) -> None:
        if self._is_open:
            file_close(self.detach())

    def __del__(self) -> None:
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.close()

    def dup(self) -> socket:
        made = blank(socket)._adopt(dup(self._fd), self._family, self._kind, self.proto)
        made.settimeout(self._timeout)
        return made

    def gettimeout(self) -> float | None:
        return self._timeout

    def settimeout(self, value: float | None, /) -> None:
        self._timeout = seconds = checked_timeout(value)
        set_blocking(self._fd, seconds != 0.0)
        checked(linux.set_patience(self._fd, ceil(min(seconds or 0.0, 1e9) * 1e6)))

    def getblocking(self) -> bool:
        return self._timeout != 0.0

    def setblocking(self, flag: bool, /) -> None:
        self.settimeout(None if flag else 0.0)

    @overload
    def getsockopt(self, level: int, option: int, /) -> int:
        return int.from_bytes(self.getsockopt(level, option, 4), byteorder, signed=True)

    @overload
    def getsockopt(self, level: int, option: int, buflen: int, /) -> bytes:
        value = new_bytes(min(max(buflen, 0), 1024))
        return value[: checked(linux.getsockopt(self._fd, c_int(level), c_int(option), value))]

    def setsockopt[V](self, level: int, option: int, value: V, /) -> None:
        if isinstance(value, int):
            self.setsockopt(level, option, c_int(value).to_bytes(4, byteorder, signed=True))
        else:
            checked(linux.setsockopt(self._fd, c_int(level), c_int(option), bytes(as_bytes(value))))

    def _name(self, of_peer: bool) -> Any:
        address = new_bytes(LARGEST_ADDRESS)
        return unpacked(address[: checked(linux.socket_name(self._fd, of_peer, address))])

    def getsockname(self) -> Any:
        return self._name(False)

    def getpeername(self) -> Any:
        return self._name(True)

    def bind[A](self, address: A, /) -> None:
        checked(linux.bind(self._fd, packed(address, self._family, "bind")))

    def listen(self, backlog: int = 128, /) -> None:
        checked(linux.listen(self._fd, max(c_int(backlog), 0)))

    def shutdown(self, how: int, /) -> None:
        checked(linux.shutdown(self._fd, c_int(how)))

    def _deadline(self) -> float | None:
        return deadline_after(self._timeout) if self._timeout and self._is_open else None

    def _when_ready[F](self, event: int, deadline: float | None, call: F) -> int:
        """`call` takes flags to add to its own."""
        if deadline is None:
            return checked(retried(lambda: call(0)))
        while wait_for([(self._fd, event)], deadline):
            if (result := retried(lambda: call(MSG_DONTWAIT))) != -EAGAIN:
                return checked(result)
        raise TimeoutError("timed out")

    def _connect(self, address: bytes) -> int | None:
        """An errno or zero; None if the time ran out."""
        deadline = self._deadline()
        result = linux.connect(self._fd, address)
        if result == -EINTR or result == -EINPROGRESS and deadline is not None:
            is_over = wait_for([(self._fd, POLLOUT)], deadline)
            return self.getsockopt(SOL_SOCKET, SO_ERROR) if is_over else None
        return -result

    def connect[A](self, address: A, /) -> None:
        code = self._connect(packed(address, self._family, "connect"))
        if code is None:
            raise TimeoutError("timed out")
        checked(-code)

    def connect_ex[A](self, address: A, /) -> int:
        code = self._connect(packed(address, self._family, "connect_ex"))
        return EAGAIN if code is None else code

    def accept(self) -> tuple[socket, Any]:
        address, size = new_bytes(LARGEST_ADDRESS), Buffer[Word].allocate(1)
        fd = self._when_ready(
            POLLIN, self._deadline(), lambda _: linux.accept(self._fd, address, size)
        )
        linux.set_patience(fd, 0)
        made = blank(socket)._adopt(fd, self._family, self._kind, self.proto)
        return made, unpacked(address[: size.get(0)])

    def _send(
        self, data: bytes, start: int, flags: int, address: bytes | None, deadline: float | None
    ) -> int:
        return self._when_ready(
            POLLOUT,
            deadline,
            lambda more: linux.sendto(self._fd, data, start, c_int(flags) | more, address),
        )

    def send[D](self, data: D, flags: int = 0, /) -> int:
        return self._send(bytes(as_bytes(data)), 0, flags, None, self._deadline())

    def sendall[D](self, data: D, flags: int = 0, /) -> None:
        whole, deadline = bytes(as_bytes(data)), self._deadline()
        sent = self._send(whole, 0, flags, None, deadline)
        while sent < len(whole):
            raise_if_waiting()
            sent += self._send(whole, sent, flags, None, deadline)

    @overload
    def sendto[D, A](self, data: D, address: A, /) -> int:
        return self.sendto(data, 0, address)

    @overload
    def sendto[D, A](self, data: D, flags: int, address: A, /) -> int:
        target = packed(address, self._family, "sendto")
        return self._send(bytes(as_bytes(data)), 0, flags, target, self._deadline())

    def _receive(
        self, size: int, flags: int, address: bytes | None, fields: Buffer[Word] | None
    ) -> bytes:
        data = new_bytes(size)
        count = self._when_ready(
            POLLIN,
            self._deadline(),
            lambda more: linux.recvfrom(self._fd, data, c_int(flags) | more, address, fields),
        )
        return data[:count]

    def recv(self, bufsize: int, flags: int = 0, /) -> bytes:
        if bufsize < 0:
            raise_value_error("negative buffersize in recv")
        return self._receive(bufsize, flags, None, None) if bufsize > 0 else b""

    def recvfrom(self, bufsize: int, flags: int = 0, /) -> tuple[bytes, Any]:
        if bufsize < 0:
            raise_value_error("negative buffersize in recvfrom")
        address, size = new_bytes(LARGEST_ADDRESS), Buffer[Word].allocate(1)
        data = self._receive(bufsize, flags, address, size)
        return data, unpacked(address[: size.get(0)])

    def recv_into[B](self, buffer: B, nbytes: int = 0, flags: int = 0) -> int:
        if nbytes > _room_in(buffer):
            raise_value_error("buffer too small for requested bytes")
        return _copy_into(buffer, self.recv(nbytes or _room_in(buffer), flags))

    @overload
    def makefile(self, mode: Literal["rb", "wb"], buffering: int = -1) -> BinaryIO:
        return (
            open(dup(self._fd), "rb", buffering)
            if mode == "rb"
            else open(dup(self._fd), "wb", buffering)
        )

    @overload
    def makefile(
        self,
        mode: Literal["r", "w"] = "r",
        buffering: int = -1,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> TextIO:
        return _open_text(TextIO, dup(self._fd), mode, buffering, encoding, errors, newline, True)
