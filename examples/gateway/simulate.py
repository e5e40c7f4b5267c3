"""Stand in for the thermometers and for a client: `python simulate.py COUNT COMMAND...`.

The gateway gets a pseudo-terminal for its port, COUNT frames and a request after each thousand.
"""

import json
import os
import subprocess
import sys
import tempfile
import termios
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

BATCH = 1000


def frame(sensor: int, raw: int) -> bytes:
    data, crc = bytes([0xA5, sensor]) + raw.to_bytes(2, "little"), 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ (0x07 if crc & 0x80 else 0)) & 0xFF
    return data + bytes([crc])


def readings_after(count: int, port: int) -> Any:
    while True:
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("GET", "/readings")
        readings = json.load(connection.getresponse())
        connection.close()
        if sum(sensor["count"] for sensor in readings["sensors"].values()) >= count:
            return readings
        time.sleep(0.001)


def resident_kilobytes(pid: int) -> int:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 1024


def simulate(count: int, command: list[str], pid_file: Path) -> None:
    bus, device = os.openpty()
    settings = termios.tcgetattr(device)
    options = [os.ttyname(device), "--port", "0", "--pid-file", str(pid_file)]
    with subprocess.Popen(command + options, stderr=subprocess.PIPE, text=True) as gateway:
        assert gateway.stderr is not None
        try:
            port = int(gateway.stderr.readline().split()[-1])
            batch = b"noise" + b"".join(frame(at % 2, 960 + at % 100) for at in range(BATCH))
            sizes = []
            for sent in range(BATCH, count + 1, BATCH):
                os.write(bus, batch)
                readings = readings_after(sent, port)
                sizes.append(resident_kilobytes(gateway.pid))
        finally:
            gateway.terminate()
        print(json.dumps(readings))
        print(gateway.stderr.read(), end="")
    is_clean = not pid_file.exists() and termios.tcgetattr(device) == settings
    print("exit status", gateway.returncode, "and all is put back" if is_clean else "and a mess")
    print(f"resident: {sizes[len(sizes) // 10]} KB after a tenth, {sizes[-1]} KB at the end")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        simulate(int(sys.argv[1]), sys.argv[2:], Path(folder, "gateway.pid"))
