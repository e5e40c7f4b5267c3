"""Sockets for IPv4, IPv6 and Unix, and the names of hosts, on Linux."""

# ruff: noqa: F401, F811

from __future__ import annotations

from sys import byteorder
from typing import Any

from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes
from _builtins.os_errors import OSError as error
from _builtins.os_errors import TimeoutError as timeout
from _builtins.os_errors import checked, plain_os_error
from _intrinsics import Word, blank
from _os.calls import c_int
from _runtime import linux
from _sockets.addresses import (
    AddressFamily,
    SocketKind,
    family_of,
    gaierror,
    host_address,
    inet_ntop,
    inet_pton,
    look_up,
    unpacked,
)
from _sockets.sockets import (
    DEFAULTS,
    MSG_DONTWAIT,
    SO_DOMAIN,
    SO_ERROR,
    SO_PROTOCOL,
    SO_TYPE,
    SOL_SOCKET,
    checked_timeout,
    socket,
)

has_ipv6 = True

AF_UNSPEC = AddressFamily.AF_UNSPEC
AF_UNIX = AddressFamily.AF_UNIX
AF_INET = AddressFamily.AF_INET
AF_INET6 = AddressFamily.AF_INET6
AF_NETLINK = AddressFamily.AF_NETLINK
AF_PACKET = AddressFamily.AF_PACKET
AF_CAN = AddressFamily.AF_CAN
SOCK_STREAM = SocketKind.SOCK_STREAM
SOCK_DGRAM = SocketKind.SOCK_DGRAM
SOCK_RAW = SocketKind.SOCK_RAW
SOCK_RDM = SocketKind.SOCK_RDM
SOCK_SEQPACKET = SocketKind.SOCK_SEQPACKET
SOCK_NONBLOCK = SocketKind.SOCK_NONBLOCK
SOCK_CLOEXEC = SocketKind.SOCK_CLOEXEC

SOMAXCONN = 4096
SHUT_RD = 0
SHUT_WR = 1
SHUT_RDWR = 2
SO_REUSEADDR = 2
SO_BROADCAST = 6
SO_SNDBUF = 7
SO_RCVBUF = 8
SO_KEEPALIVE = 9
SO_LINGER = 13
SO_REUSEPORT = 15
SO_PEERCRED = 17
SO_BINDTODEVICE = 25
SO_ACCEPTCONN = 30
IPPROTO_IP = 0
IPPROTO_ICMP = 1
IPPROTO_TCP = 6
IPPROTO_UDP = 17
IPPROTO_IPV6 = 41
SOL_IP = 0
SOL_TCP = 6
TCP_NODELAY = 1
TCP_KEEPIDLE = 4
TCP_KEEPINTVL = 5
TCP_KEEPCNT = 6
TCP_USER_TIMEOUT = 18
IP_TOS = 1
IP_TTL = 2
IP_MULTICAST_IF = 32
IP_MULTICAST_TTL = 33
IP_MULTICAST_LOOP = 34
IP_ADD_MEMBERSHIP = 35
IP_DROP_MEMBERSHIP = 36
IPV6_V6ONLY = 26
INADDR_ANY = 0
MSG_OOB = 1
MSG_PEEK = 2
MSG_WAITALL = 256
MSG_NOSIGNAL = 16384
MSG_MORE = 32768
AI_PASSIVE = 1
AI_CANONNAME = 2
AI_NUMERICHOST = 4
AI_ADDRCONFIG = 32
AI_NUMERICSERV = 1024
EAI_NONAME = -2
EAI_AGAIN = -3
EAI_FAIL = -4


def getdefaulttimeout() -> float | None:
    return DEFAULTS.timeout


def setdefaulttimeout(timeout: float | None, /) -> None:
    DEFAULTS.timeout = checked_timeout(timeout)


def socketpair(family: int = 1, type: int = 1, proto: int = 0) -> tuple[socket, socket]:
    pair = Buffer[Word].allocate(2)
    checked(linux.socketpair(c_int(family), c_int(type), c_int(proto), pair))
    first = blank(socket)._adopt(pair.get(0), family, type, proto)
    return first, blank(socket)._adopt(pair.get(1), family, type, proto)


def gethostname() -> str:
    return linux.uname(1)


def gethostbyname(host: str, /) -> str:
    return inet_ntop(AF_INET, host_address(AF_INET, host))


def getaddrinfo(
    host: str | None,
    port: str | int | None,
    family: int = 0,
    type: int = 0,
    proto: int = 0,
    flags: int = 0,
) -> list[tuple[AddressFamily, SocketKind, int, str, Any]]:
    answers, name = look_up(host, None if port is None else str(port), [family, type, proto, flags])
    name = name if flags & AI_CANONNAME else ""
    return [
        (
            AddressFamily(family_of(address)),
            SocketKind(kind),
            protocol,
            name if at == 0 else "",
            unpacked(address),
        )
        for at, (kind, protocol, address) in enumerate(answers)
    ]


def create_connection(
    address: tuple[str, int],
    timeout: float | None = -1.0,
    source_address: tuple[str, int] | None = None,
) -> socket:
    failure = plain_os_error("getaddrinfo returns an empty list")
    for family, kind, protocol, _, place in getaddrinfo(address[0], address[1], 0, SOCK_STREAM):
        try:
            made = socket(family, kind, protocol)
            if timeout != -1.0:
                made.settimeout(timeout)
            if source_address is not None:
                made.bind(source_address)
            made.connect(place)
            return made
        except OSError as problem:
            failure = problem
    raise failure


def create_server[A](
    address: A,
    *,
    family: int = 2,
    backlog: int | None = None,
    reuse_port: bool = False,
    dualstack_ipv6: bool = False,
) -> socket:
    made = socket(family, SOCK_STREAM)
    made.setsockopt(SOL_SOCKET, SO_REUSEADDR, 1)
    if reuse_port:
        made.setsockopt(SOL_SOCKET, SO_REUSEPORT, 1)
    if family == AF_INET6:
        made.setsockopt(IPPROTO_IPV6, IPV6_V6ONLY, not dualstack_ipv6)
    try:
        made.bind(address)
    except OSError as problem:
        text = f"{problem.strerror} (while attempting to bind on address {address!r})"
        raise OSError(problem.errno, text) from None
    made.listen(128 if backlog is None else backlog)
    return made


def inet_aton(ip_addr: str, /) -> bytes:
    try:
        return look_up(ip_addr, None, [AF_INET, 0, 0, AI_NUMERICHOST])[0][0][2][4:8]
    except gaierror:
        raise plain_os_error("illegal IP address string passed to inet_aton") from None


def inet_ntoa[D](packed_ip: D, /) -> str:
    if len(as_bytes(packed_ip)) != 4:
        raise plain_os_error("packed IP wrong length")
    return inet_ntop(AF_INET, packed_ip)


def htons(x: int, /) -> int:
    return int.from_bytes(x.to_bytes(2), byteorder)


def htonl(x: int, /) -> int:
    return int.from_bytes(x.to_bytes(4), byteorder)


ntohs = htons
ntohl = htonl
