# postc: not-on wasm32-wasi, as it is for Linux; x86_64-windows-gnu, likewise
"""socket and selectors, on loopback."""

import os
import selectors
import socket
import tempfile


def attempt(compute):
    try:
        print(repr(compute()))
    except (OSError, ValueError, OverflowError, TypeError, KeyError) as error:
        print(f"{type(error).__name__}: {error}")


def streams():
    with socket.create_server(("127.0.0.1", 0)) as server:
        host, port = server.getsockname()
        server.settimeout(0.02)
        attempt(lambda: server.accept()[1])
        client = socket.create_connection((host, port), timeout=0.02)
        peer, address = server.accept()
        print(host, address == client.getsockname(), peer.gettimeout(), client.gettimeout(), repr(peer.family), repr(peer.type))
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(client.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
        attempt(lambda: client.recv(1))
        peer.sendall("é\nrest".encode())
        client.settimeout(0.2)
        with client.makefile("r", encoding="utf-8") as lines:
            print(repr(lines.readline()))
            attempt(lambda: lines.readline())
        attempt(lambda: client.sendall(bytes(60_000_000)))
        room = bytearray(b"xxxx")
        print(peer.recv(2, socket.MSG_PEEK), peer.recv_into(room, 3), room)
        client.setblocking(False)
        attempt(lambda: client.recv(1))
        peer.close()
        client.settimeout(5)
        attempt(lambda: client.recv(1))
        attempt(lambda: client.send(b"x"))
        attempt(lambda: peer.recv(1))
        print(peer.fileno())
    with socket.socket() as late:
        attempt(lambda: late.connect((host, port)))
        attempt(lambda: late.bind((host, 70_000)))
        attempt(lambda: late.bind("text"))
        attempt(lambda: late.settimeout(-1))
        attempt(lambda: late.getpeername())


def datagrams():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as one, socket.socket(type=socket.SOCK_DGRAM) as two:
        one.bind(("127.0.0.1", 0))
        print(two.sendto(b"ping", one.getsockname()))
        data, sender = one.recvfrom(3)
        one.sendto(data.upper(), sender)
        print(two.recv(9), sender[0], sender[1] == two.getsockname()[1])


def local():
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
        server.bind(os.path.join(folder, "s"))
        server.listen()
        client.connect(server.getsockname())
        peer, address = server.accept()
        client.shutdown(socket.SHUT_WR)
        print(repr(address), peer.recv(1), os.path.basename(client.getpeername()))
        attempt(lambda: client.bind("x" * 200))
    left, right = socket.socketpair()
    del left
    print(right.recv(1), repr(socket.socket(fileno=right.detach()).family))


def selecting():
    pairs = [socket.socketpair() for _ in range(20)]
    with selectors.DefaultSelector() as selector:
        for number, (near, _) in enumerate(pairs):
            selector.register(near, selectors.EVENT_READ, lambda it, number=number: (number, it.recv(9)))
        print(selector.select(0), len(selector.get_map()))
        for number in (17, 3):
            pairs[number][1].send(b"hi")
        print(sorted(key.data(key.fileobj) for key, _ in selector.select()))
        selector.modify(pairs[0][0], selectors.EVENT_READ | selectors.EVENT_WRITE, "both")
        print([(key.data, events) for key, events in selector.select(1)])
        pairs[0][0].close()
        print(selector.unregister(pairs[0][0]).events, selector.select(0.01))
        attempt(lambda: selector.register(0, 4).fd)
        attempt(lambda: selector.unregister(999).fd)


streams()
datagrams()
local()
selecting()
print(socket.getaddrinfo("127.0.0.1", 80, type=socket.SOCK_STREAM), socket.gethostbyname("127.0.0.2"))
print(socket.inet_ntop(socket.AF_INET6, socket.inet_pton(socket.AF_INET6, "FE80:0::1:0")), socket.inet_ntoa(socket.inet_aton("10.1")), socket.ntohs(socket.htons(7)))
attempt(lambda: socket.inet_pton(socket.AF_INET, "1.2.3"))
try:
    socket.getaddrinfo("not a number", None, flags=socket.AI_NUMERICHOST)
except socket.gaierror as error:
    print(error.errno == socket.EAI_NONAME)
