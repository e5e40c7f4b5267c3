"""Read thermometers from a serial port, and serve their readings as JSON on loopback."""

import argparse
import ctypes
import ctypes.util
import json
import logging
import os
import select
import signal
import socket
import sys
import termios
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from types import FrameType

FRAME_SIZE = 5
# In seconds: how soon a thread notices that it should stop, and how long a client may stall.
TICK = 0.2
PATIENCE = 2.0

log = logging.getLogger("gateway")


class Reading(ctypes.Structure):
    _fields_ = [("sensor", ctypes.c_uint8), ("millidegrees", ctypes.c_int32)]


driver = ctypes.CDLL(ctypes.util.find_library("sensor"))
driver.sensor_decode.argtypes = [ctypes.c_char_p, ctypes.POINTER(Reading)]
driver.sensor_decode.restype = ctypes.c_int


@dataclass
class Sensor:
    count: int
    last: float
    lowest: float
    highest: float


class Readings:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.sensors: dict[int, Sensor] = {}
        self.skipped = 0

    def add(self, number: int, degrees: float) -> None:
        with self.lock:
            if number not in self.sensors:
                log.info("found sensor %d", number)
                self.sensors[number] = Sensor(0, degrees, degrees, degrees)
            sensor = self.sensors[number]
            sensor.count, sensor.last = sensor.count + 1, degrees
            sensor.lowest = min(sensor.lowest, degrees)
            sensor.highest = max(sensor.highest, degrees)

    def as_json(self) -> str:
        with self.lock:
            sensors = {number: asdict(sensor) for number, sensor in self.sensors.items()}
            return json.dumps({"sensors": sensors, "skipped": self.skipped})


@contextmanager
def serial_port(path: str) -> Iterator[int]:
    """Raw, at 115200 baud, and put back as it was."""
    port = os.open(path, os.O_RDWR | os.O_NOCTTY)
    try:
        saved, raw = termios.tcgetattr(port), termios.tcgetattr(port)
        raw[0] = raw[1] = raw[3] = 0
        raw[2] = termios.CS8 | termios.CREAD | termios.CLOCAL
        raw[4] = raw[5] = termios.B115200
        termios.tcsetattr(port, termios.TCSANOW, raw)
        try:
            yield port
        finally:
            termios.tcsetattr(port, termios.TCSANOW, saved)
    finally:
        os.close(port)


@contextmanager
def pid_file(path: Path) -> Iterator[None]:
    path.write_text(f"{os.getpid()}\n")
    try:
        yield
    finally:
        path.unlink()


def read_frames(port: int, readings: Readings, stop: threading.Event) -> None:
    waiting, reading = b"", Reading()
    while not stop.is_set():
        if not select.select([port], [], [], TICK)[0]:
            continue
        data = os.read(port, 4096)
        if not data:
            raise EOFError("the port has gone")
        waiting, at = waiting + data, 0
        while len(waiting) - at >= FRAME_SIZE:
            if driver.sensor_decode(waiting[at : at + FRAME_SIZE], ctypes.byref(reading)) == 0:
                readings.add(reading.sensor, reading.millidegrees / 1000)
                at += FRAME_SIZE
            else:
                readings.skipped += 1
                at += 1
        waiting = waiting[at:]


def answer(client: socket.socket, readings: Readings) -> None:
    client.settimeout(PATIENCE)
    try:
        with client, client.makefile("rb") as request:
            is_known = request.readline(1024).split()[:2] == [b"GET", b"/readings"]
            while request.readline(1024).strip():
                pass
            status, body = ("200 OK", readings.as_json()) if is_known else ("404 Not Found", "{}")
            head = f"HTTP/1.0 {status}\r\nContent-Type: application/json\r\n\r\n"
            client.sendall((head + body).encode())
    except OSError as error:
        log.warning("a client failed: %s", error)


def serve(server: socket.socket, readings: Readings, stop: threading.Event) -> None:
    while not stop.is_set():
        if select.select([server], [], [], TICK)[0]:
            threading.Thread(target=answer, args=(server.accept()[0], readings)).start()


def main() -> int:
    parser = argparse.ArgumentParser(description="Serve the readings of a bus of thermometers.")
    parser.add_argument("device", help="the serial port")
    parser.add_argument("--port", type=int, default=8080, help="0 takes any that is free")
    parser.add_argument("--pid-file", default="gateway.pid")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(threadName)s: %(message)s")
    readings, stop = Readings(), threading.Event()

    def on_signal(number: int, frame: FrameType | None) -> None:
        log.info("stopping on %s", signal.Signals(number).name)
        stop.set()

    signal.signal(signal.SIGTERM, on_signal)
    signal.signal(signal.SIGINT, on_signal)
    with (
        pid_file(Path(options.pid_file)),
        serial_port(options.device) as port,
        socket.create_server(("127.0.0.1", options.port)) as server,
    ):
        serving = threading.Thread(target=serve, args=(server, readings, stop), name="server")
        serving.start()
        log.info("listening on port %d", server.getsockname()[1])
        try:
            read_frames(port, readings, stop)
        finally:
            stop.set()
            serving.join()
    log.info("stopped")
    return 0


if __name__ == "__main__":
    sys.exit(main())
