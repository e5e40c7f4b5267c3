"""`_socket`. A socket with a timeout does not block, and waits in `poll`."""

from __future__ import annotations

import sys as _sys
from typing import Any

import _postc_linux as _linux
import _postc_sockets as _native
from _postc import calls as _calls
from _postc import waiting as _waiting
from _postc.addresses import (  # noqa: F401
    gaierror,
    getaddrinfo,
    gethostbyaddr,
    gethostbyname,
    gethostbyname_ex,
    gethostname,
    getnameinfo,
    getprotobyname,
    getservbyname,
    getservbyport,
    herror,
    htonl,
    htons,
    if_indextoname,
    if_nametoindex,
    inet_aton,
    inet_ntoa,
    inet_ntop,
    inet_pton,
)
from _postc.addresses import packed as _packed
from _postc.addresses import unpacked as _unpacked
from _postc.calls import c_int as _c_int
from _postc.calls import checked as _checked

_calls.declare(
    _calls.names_of(__name__),
    "",
    "AF_UNSPEC=0 AF_INET=2 AF_UNIX=1 AF_INET6=10 AF_NETLINK=16 NETLINK_ROUTE=0 NETLINK_USERSOCK=2 "
    "NETLINK_FIREWALL=3 NETLINK_NFLOG=5 NETLINK_XFRM=6 NETLINK_IP6_FW=13 NETLINK_DNRTMSG=14 "
    "NETLINK_CRYPTO=21 SO_VM_SOCKETS_BUFFER_SIZE=0 SO_VM_SOCKETS_BUFFER_MIN_SIZE=1 "
    "SO_VM_SOCKETS_BUFFER_MAX_SIZE=2 AF_CAN=29 PF_CAN=29 AF_PACKET=17 PF_PACKET=17 PACKET_HOST=0 "
    "PACKET_BROADCAST=1 PACKET_MULTICAST=2 PACKET_OTHERHOST=3 PACKET_OUTGOING=4 PACKET_LOOPBACK=5 "
    "PACKET_FASTROUTE=6 ETH_P_ALL=3 SOCK_STREAM=1 SOCK_DGRAM=2 SOCK_RAW=3 SOCK_SEQPACKET=5 "
    "SOCK_RDM=4 SOCK_CLOEXEC=0x80000 SOCK_NONBLOCK=2048 SO_DEBUG=1 SO_ACCEPTCONN=30 "
    "SO_REUSEADDR=2 SO_INCOMING_CPU=49 SO_KEEPALIVE=9 SO_DONTROUTE=5 SO_BROADCAST=6 SO_LINGER=13 "
    "SO_OOBINLINE=10 SO_REUSEPORT=15 SO_SNDBUF=7 SO_RCVBUF=8 SO_SNDLOWAT=19 SO_RCVLOWAT=18 "
    "SO_SNDTIMEO=21 SO_RCVTIMEO=20 SO_ERROR=4 SO_TYPE=3 SO_PASSCRED=16 SO_PEERCRED=17 "
    "SO_PASSSEC=34 SO_PEERSEC=31 SO_BINDTODEVICE=25 SO_PRIORITY=12 SO_MARK=36 SO_DOMAIN=39 "
    "SO_PROTOCOL=38 SOMAXCONN=0x1000 SCM_RIGHTS=1 SCM_CREDENTIALS=2 MSG_OOB=1 MSG_PEEK=2 "
    "MSG_DONTROUTE=4 MSG_DONTWAIT=64 MSG_EOR=128 MSG_TRUNC=32 MSG_CTRUNC=8 MSG_WAITALL=256 "
    "MSG_NOSIGNAL=0x4000 MSG_CMSG_CLOEXEC=0x40000000 MSG_ERRQUEUE=0x2000 MSG_CONFIRM=2048 "
    "MSG_MORE=0x8000 MSG_FASTOPEN=0x20000000 SOL_SOCKET=1 SOL_IP=0 SOL_TCP=6 SOL_UDP=17 "
    "SOL_CAN_BASE=100 SOL_CAN_RAW=101 CAN_RAW=1 CAN_EFF_FLAG=0x80000000 CAN_RTR_FLAG=0x40000000 "
    "CAN_ERR_FLAG=0x20000000 CAN_SFF_MASK=2047 CAN_EFF_MASK=0x1fffffff CAN_ERR_MASK=0x1fffffff "
    "CAN_RAW_FILTER=1 CAN_RAW_LOOPBACK=3 CAN_RAW_RECV_OWN_MSGS=4 CAN_RAW_FD_FRAMES=5 "
    "CAN_RAW_JOIN_FILTERS=6 SO_J1939_FILTER=1 SO_J1939_PROMISC=2 SO_J1939_SEND_PRIO=3 "
    "SO_J1939_ERRQUEUE=4 IPPROTO_IP=0 IPPROTO_HOPOPTS=0 IPPROTO_ICMP=1 IPPROTO_IGMP=2 "
    "IPPROTO_IPV6=41 IPPROTO_IPIP=4 IPPROTO_TCP=6 IPPROTO_EGP=8 IPPROTO_PUP=12 IPPROTO_UDP=17 "
    "IPPROTO_UDPLITE=136 IPPROTO_IDP=22 IPPROTO_TP=29 IPPROTO_ROUTING=43 IPPROTO_FRAGMENT=44 "
    "IPPROTO_RSVP=46 IPPROTO_GRE=47 IPPROTO_ESP=50 IPPROTO_AH=51 IPPROTO_ICMPV6=58 "
    "IPPROTO_NONE=59 IPPROTO_DSTOPTS=60 IPPROTO_PIM=103 IPPROTO_SCTP=132 IPPROTO_MPTCP=262 "
    "IPPROTO_RAW=255 IPPORT_RESERVED=1024 IPPORT_USERRESERVED=0x1388 INADDR_ANY=0 "
    "INADDR_BROADCAST=0xffffffff INADDR_LOOPBACK=0x7f000001 INADDR_UNSPEC_GROUP=0xe0000000 "
    "INADDR_ALLHOSTS_GROUP=0xe0000001 INADDR_MAX_LOCAL_GROUP=0xe00000ff INADDR_NONE=0xffffffff "
    "IP_OPTIONS=4 IP_HDRINCL=3 IP_TOS=1 IP_TTL=2 IP_RECVOPTS=6 IP_RECVRETOPTS=7 IP_RECVTOS=13 "
    "IP_RETOPTS=7 IP_MULTICAST_IF=32 IP_MULTICAST_TTL=33 IP_MULTICAST_LOOP=34 "
    "IP_ADD_MEMBERSHIP=35 IP_DROP_MEMBERSHIP=36 IP_DEFAULT_MULTICAST_TTL=1 "
    "IP_DEFAULT_MULTICAST_LOOP=1 IP_MAX_MEMBERSHIPS=20 IP_TRANSPARENT=19 IP_PKTINFO=8 "
    "IP_BIND_ADDRESS_NO_PORT=24 IP_UNBLOCK_SOURCE=37 IP_BLOCK_SOURCE=38 "
    "IP_ADD_SOURCE_MEMBERSHIP=39 IP_DROP_SOURCE_MEMBERSHIP=40 IPV6_JOIN_GROUP=20 "
    "IPV6_LEAVE_GROUP=21 IPV6_MULTICAST_HOPS=18 IPV6_MULTICAST_IF=17 IPV6_MULTICAST_LOOP=19 "
    "IPV6_UNICAST_HOPS=16 IPV6_V6ONLY=26 IPV6_CHECKSUM=7 IPV6_DONTFRAG=62 IPV6_DSTOPTS=59 "
    "IPV6_HOPLIMIT=52 IPV6_HOPOPTS=54 IPV6_NEXTHOP=9 IPV6_PATHMTU=61 IPV6_PKTINFO=50 "
    "IPV6_RECVDSTOPTS=58 IPV6_RECVHOPLIMIT=51 IPV6_RECVHOPOPTS=53 IPV6_RECVPKTINFO=49 "
    "IPV6_RECVRTHDR=56 IPV6_RECVTCLASS=66 IPV6_RTHDR=57 IPV6_RTHDRDSTOPTS=55 IPV6_RTHDR_TYPE_0=0 "
    "IPV6_RECVPATHMTU=60 IPV6_TCLASS=67 TCP_NODELAY=1 TCP_MAXSEG=2 TCP_CORK=3 TCP_KEEPIDLE=4 "
    "TCP_KEEPINTVL=5 TCP_KEEPCNT=6 TCP_SYNCNT=7 TCP_LINGER2=8 TCP_DEFER_ACCEPT=9 "
    "TCP_WINDOW_CLAMP=10 TCP_INFO=11 TCP_QUICKACK=12 TCP_CONGESTION=13 TCP_MD5SIG=14 "
    "TCP_THIN_LINEAR_TIMEOUTS=16 TCP_THIN_DUPACK=17 TCP_USER_TIMEOUT=18 TCP_REPAIR=19 "
    "TCP_REPAIR_QUEUE=20 TCP_QUEUE_SEQ=21 TCP_REPAIR_OPTIONS=22 TCP_FASTOPEN=23 TCP_TIMESTAMP=24 "
    "TCP_NOTSENT_LOWAT=25 TCP_CC_INFO=26 TCP_SAVE_SYN=27 TCP_SAVED_SYN=28 TCP_REPAIR_WINDOW=29 "
    "TCP_FASTOPEN_CONNECT=30 TCP_ULP=31 TCP_MD5SIG_EXT=32 TCP_FASTOPEN_KEY=33 "
    "TCP_FASTOPEN_NO_COOKIE=34 TCP_ZEROCOPY_RECEIVE=35 TCP_INQ=36 TCP_TX_DELAY=37 "
    "EAI_ADDRFAMILY=-9 EAI_AGAIN=-3 EAI_BADFLAGS=-1 EAI_FAIL=-4 EAI_FAMILY=-6 EAI_MEMORY=-10 "
    "EAI_NODATA=-5 EAI_NONAME=-2 EAI_OVERFLOW=-12 EAI_SERVICE=-8 EAI_SOCKTYPE=-7 EAI_SYSTEM=-11 "
    "AI_PASSIVE=1 AI_CANONNAME=2 AI_NUMERICHOST=4 AI_NUMERICSERV=1024 AI_ALL=16 AI_ADDRCONFIG=32 "
    "AI_V4MAPPED=8 NI_MAXHOST=1025 NI_MAXSERV=32 NI_NOFQDN=4 NI_NUMERICHOST=1 NI_NAMEREQD=8 "
    "NI_NUMERICSERV=2 NI_DGRAM=16 SHUT_RD=0 SHUT_WR=1 SHUT_RDWR=2",
)
error, timeout, has_ipv6 = OSError, TimeoutError, True
ntohl, ntohs, if_nameindex = htonl, htons, _native.interfaces

_EAGAIN, _ECONNRESET, _EISCONN, _EINPROGRESS = 11, 104, 106, 115
_INET, _UNIX, _STREAM, _NONBLOCK, _CLOEXEC = 2, 1, 1, 0x800, 0x80000
_SOL_SOCKET, _SO_TYPE, _SO_ERROR, _SO_PROTOCOL = 1, 3, 4, 38
_F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC = 3, 4, 1030
_LARGEST_ADDRESS = 128
# A `struct cmsghdr` is a word and two ints.
_WORD = 8 if _sys.maxsize > 2**32 else 4
_HEADER = _WORD + 8
_default_span: int | None = None


def _span(seconds: Any) -> int | None:
    span = _waiting.span_of(seconds)
    if span is not None and span < 0:
        raise ValueError("Timeout value out of range")
    return span


def getdefaulttimeout() -> float | None:
    return None if _default_span is None else _default_span / _waiting.SECOND


def setdefaulttimeout(timeout: Any, /) -> None:
    global _default_span
    _default_span = _span(timeout)


def close(fd: int, /) -> None:
    if (result := _linux.close(_c_int(fd))) != -_ECONNRESET:
        _checked(result)


def dup(fd: int, /) -> int:
    return _checked(_linux.fcntl(_c_int(fd), _F_DUPFD_CLOEXEC, 0, None))


def CMSG_LEN(length: int, /) -> int:
    if not 0 <= _calls.index(length) < 2**31 - _HEADER:
        raise OverflowError("CMSG_LEN() argument out of range")
    return _HEADER + length


def CMSG_SPACE(length: int, /) -> int:
    if not 0 <= _calls.index(length) < 2**31 - _HEADER - _WORD:
        raise OverflowError("CMSG_SPACE() argument out of range")
    return _HEADER + length + -length % _WORD


def _int_bytes(value: int, size: int = 4) -> bytes:
    return _c_int(value).to_bytes(size, _sys.byteorder, signed=True)


def _int_in(data: Any) -> int:
    return int.from_bytes(data, _sys.byteorder, signed=True)


def _control_data(items: Any) -> bytes:
    parts = []
    for item in list(items):
        if not hasattr(item, "__len__") or len(item) != 3:
            raise TypeError("[sendmsg ancillary data items]() argument must be a 3-item sequence")
        data = bytes(_calls.bytes_view(item[2]))
        head = _int_bytes(CMSG_LEN(len(data)), _WORD) + _int_bytes(item[0]) + _int_bytes(item[1])
        parts.append((head + data).ljust(CMSG_SPACE(len(data)), b"\0"))
    return b"".join(parts)


def _control_items(data: bytes) -> list[tuple[int, int, bytes]]:
    items = []
    while len(data) >= _HEADER <= (size := _int_in(data[:_WORD])):
        level, kind = _int_in(data[_WORD : _WORD + 4]), _int_in(data[_WORD + 4 : _HEADER])
        items.append((level, kind, data[_HEADER:size]))
        data = data[size + -size % _WORD :]
    return items


def _room(size: int, caller: str) -> Any:
    if _calls.index(size) < 0:
        raise ValueError(f"negative buffersize in {caller}")
    return memoryview(_calls.block(size))


def _part_of(buffer: Any, size: int, caller: str) -> Any:
    view = _calls.bytes_view(buffer)
    if _calls.index(size) < 0:
        raise ValueError(f"negative buffersize in {caller}")
    if size > len(view):
        raise ValueError("buffer too small for requested bytes")
    return view[:size] if size else view


class socket(_calls.Unpicklable):
    __slots__ = ("__descriptor", "__family", "__kind", "__protocol", "__span")

    def __new__(cls, *args: Any, **options: Any) -> Any:
        self = object.__new__(cls)
        self.__descriptor, self.__span = -1, None
        self.__family = self.__kind = self.__protocol = 0
        return self

    def __init__(
        self, family: int = -1, type: int = -1, proto: int = -1, fileno: int | None = None
    ) -> None:
        family, kind, protocol = _c_int(family), _c_int(type), _c_int(proto)
        if fileno is None:
            family, kind = _INET if family == -1 else family, _STREAM if kind == -1 else kind
            protocol = max(protocol, 0)
            descriptor = _checked(_native.socket(family, kind, protocol))
        elif (descriptor := _c_int(fileno)) < 0:
            raise ValueError("negative file descriptor")
        else:
            address = _calls.block(_LARGEST_ADDRESS)
            _checked(_native.socket_name(descriptor, False, address))
            family = _int_in(bytes(address)[:2]) if family == -1 else family
            kind = _option(descriptor, _SOL_SOCKET, _SO_TYPE) if kind == -1 else kind
            protocol = _option(descriptor, _SOL_SOCKET, _SO_PROTOCOL) if proto == -1 else protocol
        self.__descriptor, self.__family, self.__protocol = descriptor, family, protocol
        self.__kind: int = kind & ~(_NONBLOCK | _CLOEXEC)
        self.__span: int | None = 0 if kind & _NONBLOCK else None
        if self.__span is None and _default_span is not None:
            self.__set_span(_default_span)

    family = property(lambda self: self.__family)
    type = property(lambda self: self.__kind)
    proto = property(lambda self: self.__protocol)

    def __repr__(self) -> str:
        fields = f"family={self.__family}, type={self.__kind}, proto={self.__protocol}"
        return f"<socket object, fd={self.__descriptor}, {fields}>"

    def fileno(self) -> int:
        return self.__descriptor

    def detach(self) -> int:
        descriptor, self.__descriptor = self.__descriptor, -1
        return descriptor

    def close(self) -> None:
        if self.__descriptor >= 0:
            close(socket.detach(self))

    def __del__(self, _close: Any = _linux.close) -> None:
        if self.__descriptor >= 0:
            try:
                _calls.warn(f"unclosed {self!r}", ResourceWarning, self)
            finally:
                _close(self.__descriptor)
                self.__descriptor = -1

    def __set_span(self, span: int | None) -> None:
        self.__span = span
        flags = _checked(_linux.fcntl(self.__descriptor, _F_GETFL, 0, None)) & ~_NONBLOCK
        _linux.fcntl(self.__descriptor, _F_SETFL, flags | _NONBLOCK * (span is not None), None)

    def settimeout(self, timeout: Any, /) -> None:
        self.__set_span(_span(timeout))

    def gettimeout(self) -> float | None:
        return None if self.__span is None else self.__span / _waiting.SECOND

    timeout = property(gettimeout)

    def setblocking(self, flag: bool, /) -> None:
        self.__set_span(None if flag else 0)

    def getblocking(self) -> bool:
        return self.__span != 0

    def setsockopt(self, level: int, option: int, value: Any, size: Any = None, /) -> None:
        if value is None and size is not None:
            value = bytes(size)
        data = _int_bytes(value) if hasattr(value, "__index__") else _calls.bytes_view(value)
        _checked(_native.setsockopt(self.__descriptor, _c_int(level), _c_int(option), data))

    def getsockopt(self, level: int, option: int, size: int = 0, /) -> Any:
        if _c_int(size) == 0:
            return _option(self.__descriptor, _c_int(level), _c_int(option))
        if not 0 < size <= 1024:
            raise OSError("getsockopt buflen out of range")
        room = _calls.block(size)
        size = _checked(_native.getsockopt(self.__descriptor, _c_int(level), _c_int(option), room))
        return bytes(room)[:size]

    def __name(self, of_peer: bool) -> Any:
        address = _calls.block(_LARGEST_ADDRESS)
        size = _checked(_native.socket_name(self.__descriptor, of_peer, address))
        return _unpacked(bytes(address)[:size])

    def getsockname(self) -> Any:
        return self.__name(False)

    def getpeername(self) -> Any:
        return self.__name(True)

    def bind(self, address: Any, /) -> None:
        _checked(_native.bind(self.__descriptor, _packed(address, self.__family, "bind")))

    def listen(self, backlog: int = 128, /) -> None:
        _checked(_native.listen(self.__descriptor, max(_c_int(backlog), 0)))

    def shutdown(self, how: int, /) -> None:
        _checked(_native.shutdown(self.__descriptor, _c_int(how)))

    def __deadline(self) -> int | None:
        return _waiting.deadline_after(self.__span) if self.__span else None

    def __recover(self, code: int, events: int, deadline: int | None) -> None:
        """Returns when a call that failed with `code` may be tried again."""
        if code == _EAGAIN and deadline is not None:
            if not _waiting.wait_for({self.__descriptor: events}, deadline):
                raise TimeoutError("timed out")
        elif code != _calls.EINTR:
            raise _calls.failure(code)

    def __connect(self, address: Any, caller: str) -> int | None:
        """The errno, or None if it took too long."""
        code = -_native.connect(self.__descriptor, _packed(address, self.__family, caller))
        if self.__span == 0 or code not in (_calls.EINTR, _EINPROGRESS):
            return int(code)
        if not _waiting.wait_for({self.__descriptor: _waiting.POLLOUT}, self.__deadline()):
            return None
        code = _option(self.__descriptor, _SOL_SOCKET, _SO_ERROR)
        return 0 if code == _EISCONN else code

    def connect(self, address: Any, /) -> None:
        if (code := self.__connect(address, "connect")) != 0:
            raise TimeoutError("timed out") if code is None else _calls.failure(code)

    def connect_ex(self, address: Any, /) -> int:
        code = self.__connect(address, "connect_ex")
        return _EAGAIN if code is None else code

    def _accept(self) -> tuple[int, Any]:
        address, (given, size) = _calls.block(_LARGEST_ADDRESS), _calls.words(0)
        deadline = self.__deadline()
        while (descriptor := _native.accept(self.__descriptor, address, given)) < 0:
            self.__recover(-descriptor, _waiting.POLLIN, deadline)
        return descriptor, _unpacked(bytes(address)[: size[0]])

    def __transfer(
        self,
        sends: bool,
        buffers: tuple[Any, ...],
        flags: int,
        address: Any = b"",
        control: Any = b"",
        deadline: int | None = None,
    ) -> Any:
        if deadline is None and self.__span:
            deadline = self.__deadline()
        while True:
            result = _native.transfer(self.__descriptor, sends, buffers, flags, address, control)
            if result[0] >= 0:
                return result
            self.__recover(-result[0], _waiting.POLLOUT if sends else _waiting.POLLIN, deadline)

    def send(self, data: Any, flags: int = 0, /) -> Any:
        return self.__transfer(True, (data,), flags)[0]

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        left, deadline = _calls.bytes_view(data), self.__deadline()
        while left := left[self.__transfer(True, (left,), flags, deadline=deadline)[0] :]:
            pass

    def sendto(self, *args: Any) -> Any:
        if len(args) not in (2, 3):
            raise TypeError(f"sendto() takes 2 or 3 arguments ({len(args)} given)")
        data, flags = _calls.bytes_view(args[0]), _c_int(args[1]) if len(args) == 3 else 0
        return self.__transfer(True, (data,), flags, _packed(args[-1], self.__family, "sendto"))[0]

    def sendmsg(
        self, buffers: Any, ancdata: Any = (), flags: int = 0, address: Any = None, /
    ) -> Any:
        to = b"" if address is None else _packed(address, self.__family, "sendmsg")
        return self.__transfer(True, tuple(buffers), flags, to, _control_data(ancdata))[0]

    def recv(self, bufsize: int, flags: int = 0, /) -> bytes:
        room = _room(bufsize, "recv")
        return bytes(room[: self.__transfer(False, (room,), flags)[0]]) if room else b""

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> Any:
        room = _part_of(buffer, nbytes, "recv_into")
        return self.__transfer(False, (room,), flags)[0] if room else 0

    def recvfrom(self, bufsize: int, flags: int = 0, /) -> tuple[bytes, Any]:
        room = _room(bufsize, "recvfrom")
        count, _, _, address = socket.recvmsg_into(self, [room], 0, flags)
        return bytes(room[:count]), address

    def recvfrom_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> Any:
        return socket.recvmsg_into(self, [_part_of(buffer, nbytes, "recvfrom_into")], 0, flags)[::3]

    def recvmsg(self, bufsize: int, ancbufsize: int = 0, flags: int = 0, /) -> Any:
        room = _room(bufsize, "recvmsg")
        count, *rest = socket.recvmsg_into(self, [room], ancbufsize, flags)
        return bytes(room[:count]), *rest

    def recvmsg_into(self, buffers: Any, ancbufsize: int = 0, flags: int = 0, /) -> Any:
        if not 0 <= _calls.index(ancbufsize) < 2**31:
            raise ValueError("invalid ancillary data buffer length")
        address, control = _calls.block(_LARGEST_ADDRESS), _calls.block(ancbufsize)
        count, named, used, flags = self.__transfer(False, tuple(buffers), flags, address, control)
        items = _control_items(bytes(control)[:used])
        return count, items, flags, _unpacked(bytes(address)[:named])


SocketType = socket


def _option(descriptor: int, level: int, option: int) -> int:
    room = _calls.block(4)
    _checked(_native.getsockopt(descriptor, level, option, room))
    return _int_in(room)


def socketpair(family: int = _UNIX, type: int = _STREAM, proto: int = 0, /) -> tuple[socket, ...]:
    block, ends = _calls.words(0, 0)
    _checked(_native.socketpair(_c_int(family), _c_int(type), _c_int(proto), block))
    return tuple([socket(family, type, proto, end) for end in ends])
