import asyncio
import cmath
import csv
import datetime
import fcntl
import hashlib
import http.server
import io
import json
import mmap
import os
import pickle
import platform
import pwd
import select
import socket
import subprocess
import tarfile
import tempfile
import termios
import threading
import unicodedata
import urllib.request
import zipfile
import zlib


def streams():
    async def shout(reader, writer):
        writer.write((await reader.readline()).upper())
        writer.close()

    async def main():
        async with await asyncio.start_server(shout, "127.0.0.1", 0) as server:
            reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
            writer.write(b"hello\n")
            line = await reader.read()
            writer.close()
        child = await asyncio.create_subprocess_exec("echo", "child", stdout=subprocess.PIPE)
        return line, await child.communicate(), await asyncio.to_thread(sum, [1, 2])

    return asyncio.run(main())


def web():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"path": self.path, "é": [1.5, None]}).encode())

        def log_message(self, *args):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.handle_request)
        thread.start()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{server.server_port}/a", timeout=60) as answer:
            found = json.load(answer)
        thread.join()
    return found


def sockets():
    near, far = socket.socketpair()
    source, sink = os.pipe()
    with near, far:
        socket.send_fds(near, [b"take"], [sink])
        message, [copy], _, _ = socket.recv_fds(far, 10, 1)
        os.write(copy, b"!")
        far.settimeout(0.01)
        try:
            far.recv(1)
        except TimeoutError as error:
            return message, os.read(source, 1), error, socket.inet_aton("127.1")


def archives():
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(f"{folder}/a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("é.txt", "text" * 999)
        with tarfile.open(f"{folder}/a.tgz", "w:gz") as archive:
            archive.add(f"{folder}/a.zip", "b.zip")
        with tarfile.open(f"{folder}/a.tgz") as archive:
            archive.extractall(folder, filter="data")
        with zipfile.ZipFile(f"{folder}/b.zip") as archive:
            found = archive.namelist(), zlib.crc32(archive.read("é.txt"))
        with open(f"{folder}/b.zip", "rb") as file:
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
                return found, mapped[:2], mapped.find("é".encode())


def text():
    file = io.StringIO('é,"b""\nc",d\n1,2\n')
    return (
        next(csv.reader(file)),
        file.tell(),
        unicodedata.normalize("NFKC", "ﬁe\u0301\u1112\u1161\u11ab"),
        unicodedata.name("한"),
        unicodedata.lookup("snowman"),
        "bücher".encode("idna"),
    )


def values():
    when = datetime.datetime.strptime("2024-02-29 01:02 +0100", "%Y-%m-%d %H:%M %z")
    return (
        when.__reduce_ex__(4)[1],
        pickle.loads(pickle.dumps(when)) == when,
        cmath.sqrt(-4),
        hashlib.blake2b(b"a", key=b"k", digest_size=8).hexdigest(),
        hashlib.pbkdf2_hmac("sha256", b"word", b"salt", 5000, 40).hex(),
        platform.python_version_tuple()[:2],
    )


def system():
    master, slave = os.openpty()
    return (
        len(termios.tcgetattr(slave)),
        fcntl.fcntl(master, fcntl.F_GETFD),
        select.select([master], [], [], 0),
        pwd.getpwuid(0).pw_name,
        subprocess.check_output(["sh", "-c", "umask"], preexec_fn=lambda: os.umask(0o27)),
    )


CASES = [system, streams, web, sockets, archives, text, values]
