"""Addresses, as programs write them and as C's `struct sockaddr` holds them."""

from __future__ import annotations

from enum import IntEnum
from errno import EAFNOSUPPORT
from sys import byteorder
from typing import Any

from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes
from _builtins.checks import raise_overflow_error, raise_type_error, raise_value_error
from _builtins.opening import path_bytes, path_text
from _builtins.os_errors import plain_os_error, raise_os_error
from _intrinsics import Word, type_name
from _os.calls import c_int
from _runtime import linux

LARGEST_ADDRESS = 128
_EAI_SYSTEM = -11


class AddressFamily(IntEnum):
    AF_UNSPEC = 0
    AF_UNIX = 1
    AF_INET = 2
    AF_INET6 = 10
    AF_NETLINK = 16
    AF_PACKET = 17
    AF_CAN = 29


class SocketKind(IntEnum):
    SOCK_STREAM = 1
    SOCK_DGRAM = 2
    SOCK_RAW = 3
    SOCK_RDM = 4
    SOCK_SEQPACKET = 5
    SOCK_NONBLOCK = 2048
    SOCK_CLOEXEC = 524288


class gaierror(OSError):
    pass


def _packed_size(family: int) -> int:
    return 4 if family == AddressFamily.AF_INET else 16 if family == AddressFamily.AF_INET6 else 0


def inet_pton(af: int, ip: str, /) -> bytes:
    if _packed_size(af) == 0:
        raise_os_error(EAFNOSUPPORT)
    packed = linux.inet_pton(af, path_bytes(ip))
    if packed is None:
        raise plain_os_error("illegal IP address string passed to inet_pton")
    return packed


def inet_ntop[D](af: int, packed_ip: D, /) -> str:
    packed = bytes(as_bytes(packed_ip))
    if _packed_size(af) == 0:
        raise_value_error(f"unknown address family {+af}")
    if len(packed) != _packed_size(af):
        raise_value_error("invalid length of packed IP address string")
    return linux.inet_ntop(af, packed)


def look_up(
    host: str | None, service: str | None, hints: list[int]
) -> tuple[list[tuple[int, int, bytes]], str]:
    """The kind, protocol and address of each answer, and the canonical name."""
    if host is not None and not host.isascii():
        raise NotImplementedError("postc cannot look up a host whose name is not ASCII")
    fields = Buffer[Word].allocate(4)
    for at, hint in enumerate(hints):
        fields.set(at, c_int(hint))
    found = linux.getaddrinfo(
        None if host is None else path_bytes(host),
        None if service is None else path_bytes(service),
        fields,
    )
    if found is None:
        if fields.get(0) == _EAI_SYSTEM:
            raise_os_error(fields.get(1))
        raise gaierror(fields.get(0), linux.gai_strerror(fields.get(0)))
    answers, at = list[tuple[int, int, bytes]](), 0
    while size := found[at + 3]:
        answers.append(
            (found[at], int.from_bytes(found[at + 1 : at + 3]), found[at + 4 : at + 4 + size])
        )
        at += 4 + size
    return answers, path_text(found[at + 4 :])


def family_of(address: bytes) -> int:
    return int.from_bytes(address[:2], byteorder)


def host_address(family: int, host: str) -> bytes:
    if not host or host == "<broadcast>" and family == AddressFamily.AF_INET:
        return (b"\xff" if host else b"\0") * _packed_size(family)
    packed = linux.inet_pton(family, path_bytes(host))
    if packed is not None:
        return packed
    found = look_up(host, None, [family, 0, 0, 0])[0][0][2]
    return found[4:8] if family == AddressFamily.AF_INET else found[8:24]


def _internet(family: int, host: str, port: int, flow: int, scope: int, caller: str) -> bytes:
    if _packed_size(family) == 0:
        raise plain_os_error(caller + "(): bad family")
    if not 0 <= port <= 0xFFFF:
        raise_overflow_error(caller + "(): port must be 0-65535.")
    head = family.to_bytes(2, byteorder) + port.to_bytes(2)
    if family == AddressFamily.AF_INET:
        return head + host_address(family, host) + bytes(8)
    return head + flow.to_bytes(4) + host_address(family, host) + scope.to_bytes(4, byteorder)


def _local(path: bytes) -> bytes:
    is_abstract = not path or path[0] == 0
    if len(path) > (108 if is_abstract else 107):
        raise plain_os_error("AF_UNIX path too long")
    return (1).to_bytes(2, byteorder) + path + (b"" if is_abstract else b"\0")


def packed(address: Any, family: int, caller: str) -> bytes:
    if family == AddressFamily.AF_UNIX:
        if isinstance(address, str):
            return _local(address.encode("utf-8", "surrogateescape"))
        return _local(bytes(as_bytes(address)))
    place = f"{caller}(): {AddressFamily(family).name} address must be"
    if not isinstance(address, tuple):
        raise_type_error(f"{place} tuple, not {type_name(address)}")
    if not 2 <= len(address) <= (4 if family == AddressFamily.AF_INET6 else 2):
        raise_type_error(place.partition(" ")[2] + " a pair (host, port)")
    host: str = address[0]
    port: int = address[1]
    flow: int = address[2] if len(address) > 2 else 0
    scope: int = address[3] if len(address) > 3 else 0
    return _internet(family, host, port, flow, scope, caller)


def unpacked(address: bytes) -> Any:
    family, port = family_of(address), int.from_bytes(address[2:4])
    if not address:
        return None
    if family == AddressFamily.AF_INET:
        return linux.inet_ntop(family, address[4:8]), port
    if family == AddressFamily.AF_INET6:
        flow, scope = int.from_bytes(address[4:8]), int.from_bytes(address[24:28], byteorder)
        return linux.inet_ntop(family, address[8:24]), port, flow, scope
    if family != AddressFamily.AF_UNIX:
        raise NotImplementedError("postc has addresses for IPv4, IPv6 and Unix sockets only")
    if address[2:3] == b"\0":
        return address[2:]
    return path_text(address[2:].partition(b"\0")[0])
