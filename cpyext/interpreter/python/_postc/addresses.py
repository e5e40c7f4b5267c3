"""The addresses and names of `_socket`. A packed address holds a `struct sockaddr`."""

from __future__ import annotations

from sys import byteorder
from typing import Any

import _postc_linux as linux
import _postc_sockets as native

from _postc.calls import block, bytes_view, c_int, failure, index, words

AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6, AF_NETLINK, AF_PACKET, AF_CAN = 0, 1, 2, 10, 16, 17, 29
_SIZES = {AF_INET: 4, AF_INET6: 16}
# The name of each family whose address is a tuple, its lengths, and how it is written.
_FORMS = {
    AF_INET: ("AF_INET", 2, 2, "a pair (host, port)"),
    AF_INET6: ("AF_INET6", 2, 4, "a tuple (host, port[, flowinfo[, scopeid]])"),
    AF_NETLINK: ("AF_NETLINK", 2, 2, "a pair (pid, groups)"),
    AF_PACKET: ("AF_PACKET", 2, 5, "a tuple of two to five elements"),
    AF_CAN: ("AF_CAN", 1, 1, "a tuple (interface, )"),
}
_ENXIO, _ENODEV, _EAFNOSUPPORT, _EAI_SYSTEM = 6, 19, 97, -11
_SOCK_DGRAM, _AI_CANONNAME, _AI_NUMERICHOST, _NI_NAMEREQD = 2, 2, 4, 8


class herror(OSError):
    __module__ = "socket"


class gaierror(OSError):
    __module__ = "socket"


def _text(value: Any, caller: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{caller}() argument must be str, not {type(value).__name__}")
    if "\0" in value:
        raise ValueError("embedded null character")
    return value.encode()


def _host_name(host: Any) -> bytes:
    if isinstance(host, str):
        host = host.encode("ascii" if host.isascii() else "idna")
    if not isinstance(host, (bytes, bytearray)):
        raise TypeError(f"str, bytes or bytearray expected, not {type(host).__name__}")
    if b"\0" in host:
        raise TypeError("host name must not contain null character")
    return bytes(host)


def _unsigned(value: Any, size: int, order: Any = byteorder) -> bytes:
    return (index(value) % 256**size).to_bytes(size, order)


def _number(data: bytes) -> int:
    return int.from_bytes(data, byteorder)


def _look_up(host: Any, service: Any, *hints: int) -> tuple[list[tuple[int, int, bytes]], str]:
    """The kind, protocol and address of each answer, and the canonical name."""
    given, fields = words(*[c_int(hint) for hint in hints])
    if (found := native.getaddrinfo(host, service, given)) is None:
        if fields[0] == _EAI_SYSTEM:
            raise failure(fields[1])
        raise gaierror(fields[0], native.gai_strerror(fields[0]))
    answers, at = [], 0
    while size := found[at + 3]:
        protocol = int.from_bytes(found[at + 1 : at + 3])
        answers.append((found[at], protocol, found[at + 4 : at + 4 + size]))
        at += 4 + size
    return answers, found[at + 4 :].decode()


def _host_address(family: int, host: Any) -> bytes:
    name = _host_name(host)
    if name == b"<broadcast>" and family != AF_INET:
        raise OSError("address family mismatched")
    if name in (b"", b"<broadcast>"):
        return (b"\xff" if name else b"\0") * _SIZES[family]
    address: bytes | None = native.inet_pton(family, name)
    if address is None:
        found = _look_up(name, None, family, 0, 0, 0)[0][0][2]
        return found[4:8] if family == AF_INET else found[8:24]
    return address


def _port(port: Any, caller: str, what: str = "port") -> bytes:
    if not 0 <= index(port) <= 0xFFFF:
        raise OverflowError(f"{caller}(): {what} must be 0-65535.")
    return index(port).to_bytes(2)


def _internet(family: int, caller: str, host: Any, port: Any, flow: int = 0, scope: int = 0) -> Any:
    number = _port(port, caller)
    if family == AF_INET:
        return number + _host_address(family, host) + bytes(8)
    if not 0 <= index(flow) <= 0xFFFFF:
        raise OverflowError(f"{caller}(): flowinfo must be 0-1048575.")
    return number + index(flow).to_bytes(4) + _host_address(family, host) + _unsigned(scope, 4)


def _interface(name: Any, caller: str) -> bytes:
    if not (number := native.interface_index(_text(name, caller))):
        raise failure(_ENODEV)
    return _unsigned(number, 4)


def _link(caller: str, name: Any, proto: Any, kind: int = 0, ha: int = 0, addr: Any = b"") -> bytes:
    if len(hardware := bytes(bytes_view(addr))) > 8:
        raise ValueError("Hardware address must be 8 bytes or less")
    head = _port(proto, caller, "proto") + _interface(name, caller) + _unsigned(ha, 2)
    return head + bytes([kind, len(hardware)]) + hardware.ljust(8, b"\0")


def packed(address: Any, family: int, caller: str) -> bytes:
    head = _unsigned(family, 2)
    if family == AF_UNIX:
        is_text = isinstance(address, str)
        path = bytes(address.encode("utf-8", "surrogateescape") if is_text else bytes_view(address))
        path += b"\0" if path[:1].strip(b"\0") else b""
        if len(path) > 108:
            raise OSError("AF_UNIX path too long")
        return head + path
    if family not in _FORMS:
        raise OSError(f"{caller}(): bad family")
    name, least, most, form = _FORMS[family]
    if not isinstance(address, tuple):
        raise TypeError(f"{caller}(): {name} address must be tuple, not {type(address).__name__}")
    if not least <= len(address) <= most:
        raise TypeError(f"{name} address must be {form}")
    if family == AF_NETLINK:
        return head + bytes(2) + _unsigned(address[0], 4) + _unsigned(address[1], 4)
    if family == AF_CAN:
        return (head + bytes(2) + (_interface(address[0], caller) if address[0] else b"")).ljust(
            24, b"\0"
        )
    if family == AF_PACKET:
        return head + _link(caller, *address)
    return head + bytes(_internet(family, caller, *address))


def unpacked(address: bytes) -> Any:
    if not address:
        return None
    family, port = _number(address[:2]), int.from_bytes(address[2:4])
    if family == AF_INET:
        return native.inet_ntop(family, address[4:8]), port
    if family == AF_INET6:
        flow, scope = int.from_bytes(address[4:8]), _number(address[24:28])
        return native.inet_ntop(family, address[8:24]), port, flow, scope
    if family == AF_UNIX:
        path = address[2:].partition(b"\0")[0].decode("utf-8", "surrogateescape")
        return address[2:] if address[2:3] == b"\0" else path
    if family == AF_NETLINK:
        return _number(address[4:8]), _number(address[8:12])
    if family not in (AF_CAN, AF_PACKET):
        return family, address[2:16].ljust(14, b"\0")
    name = native.interface_name(_number(address[4:8])) or ""
    if family == AF_CAN:
        return (name,)
    return name, port, address[10], _number(address[8:10]), address[12 : 12 + address[11]]


def getaddrinfo(
    host: Any, port: Any, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0
) -> list[tuple[Any, ...]]:
    if host is not None and not isinstance(host, (str, bytes)):
        raise TypeError("getaddrinfo() argument 1 must be string or None")
    port = str(index(port)) if hasattr(port, "__index__") else port
    if port is not None and not isinstance(port, (str, bytes)):
        raise OSError("Int or String expected")
    service = port.encode() if isinstance(port, str) else port
    name = None if host is None else _host_name(host)
    answers, canonical = _look_up(name, service, family, type, proto, flags)
    names = [canonical if flags & _AI_CANONNAME else ""] + [""] * len(answers)
    return [
        (_number(address[:2]), kind, protocol, name, unpacked(address))
        for (kind, protocol, address), name in zip(answers, names)
    ]


def _names_of(address: bytes, flags: int) -> tuple[int, str, str]:
    host, service = block(1025), block(32)
    code = native.getnameinfo(address, host, service, c_int(flags))
    return code, *[bytes(it).partition(b"\0")[0].decode() for it in (host, service)]  # type: ignore[return-value]


def getnameinfo(sockaddr: Any, flags: int, /) -> tuple[str, str]:
    if not isinstance(sockaddr, tuple):
        raise TypeError("getnameinfo() argument 1 must be a tuple")
    if not 2 <= len(sockaddr) <= 4 or not isinstance(sockaddr[0], str):
        raise TypeError("getnameinfo(): illegal sockaddr argument")
    if len(sockaddr) > 2 and not 0 <= sockaddr[2] <= 0xFFFFF:
        raise OverflowError("getnameinfo(): flowinfo must be 0-1048575.")
    host = _text(sockaddr[0], "getnameinfo")
    family = _number(_look_up(host, None, 0, _SOCK_DGRAM, 0, _AI_NUMERICHOST)[0][0][2][:2])
    if family == AF_INET and len(sockaddr) != 2:
        raise OSError("IPv4 sockaddr must be 2 tuple")
    code, name, service = _names_of(packed(sockaddr, family, "getnameinfo"), flags)
    if code != 0:
        raise gaierror(code, native.gai_strerror(code))
    return name, service


def gethostname() -> str:
    return str(linux.uname(1))


def gethostbyname(host: Any, /) -> str:
    return str(native.inet_ntop(AF_INET, _host_address(AF_INET, host)))


def gethostbyname_ex(host: Any, /) -> tuple[str, list[str], list[str]]:
    answers, name = _look_up(_host_name(host), None, AF_INET, _SOCK_DGRAM, 0, _AI_CANONNAME)
    return name, [], [unpacked(address)[0] for _, _, address in answers]


def gethostbyaddr(host: Any, /) -> tuple[str, list[str], list[str]]:
    address = _look_up(_host_name(host), None, AF_UNSPEC, _SOCK_DGRAM, 0, 0)[0][0][2]
    code, name, _ = _names_of(address, _NI_NAMEREQD)
    if code != 0:
        raise herror(1, "Unknown host")
    return name, [], [unpacked(address)[0]]


def getservbyname(servicename: str, protocolname: str | None = None, /) -> int:
    protocol = None if protocolname is None else _text(protocolname, "getservbyname")
    if (port := native.service_port(_text(servicename, "getservbyname"), protocol)) < 0:
        raise OSError("service/proto not found")
    return int(port)


def getservbyport(port: int, protocolname: str | None = None, /) -> str:
    if not 0 <= c_int(port) <= 0xFFFF:
        raise OverflowError("getservbyport: port must be 0-65535.")
    protocol = None if protocolname is None else _text(protocolname, "getservbyport")
    if (name := native.service_name(port, protocol)) is None:
        raise OSError("port/proto not found")
    return str(name)


def getprotobyname(name: str, /) -> int:
    if (number := native.protocol_number(_text(name, "getprotobyname"))) < 0:
        raise OSError("protocol not found")
    return int(number)


def if_nametoindex(oname: Any, /) -> int:
    name = oname if isinstance(oname, bytes) else _text(oname, "if_nametoindex")
    if not (number := native.interface_index(name)):
        raise OSError("no interface with this name")
    return int(number)


def if_indextoname(if_index: int, /) -> str:
    if not 0 <= index(if_index) < 2**32:
        raise OverflowError("index is too large")
    if (name := native.interface_name(if_index)) is None:
        raise failure(_ENXIO)
    return str(name)


def inet_aton(ip_addr: str, /) -> bytes:
    if (address := native.inet_aton(_text(ip_addr, "inet_aton"))) is None:
        raise OSError("illegal IP address string passed to inet_aton")
    return bytes(address)


def inet_ntoa(packed_ip: Any, /) -> str:
    if len(bytes_view(packed_ip)) != 4:
        raise OSError("packed IP wrong length")
    return inet_ntop(AF_INET, packed_ip)


def inet_pton(af: int, ip: str, /) -> bytes:
    if af not in _SIZES:
        raise failure(_EAFNOSUPPORT)
    if (address := native.inet_pton(af, _text(ip, "inet_pton"))) is None:
        raise OSError("illegal IP address string passed to inet_pton")
    return bytes(address)


def inet_ntop(af: int, packed_ip: Any, /) -> str:
    if af not in _SIZES:
        raise ValueError(f"unknown address family {c_int(af)}")
    if len(bytes_view(packed_ip)) != _SIZES[af]:
        raise ValueError("invalid length of packed IP address string")
    return str(native.inet_ntop(af, packed_ip))


def htons(x: int, /) -> int:
    return _number(index(x).to_bytes(2))


def htonl(x: int, /) -> int:
    return _number(index(x).to_bytes(4))
