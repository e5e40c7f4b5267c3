import struct
from enum import IntEnum

SYNC = 0xA5


class Kind(IntEnum):
    PING = 1
    CLIMATE = 2
    LABEL = 3


def crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = ((crc << 1) ^ 0x07 if crc & 0x80 else crc << 1) & 0xFF
    return crc


def encode(kind: Kind, payload: bytes = b"") -> bytes:
    body = struct.pack("BB", kind, len(payload)) + payload
    return bytes([SYNC]) + body + bytes([crc8(body)])


class Decoder:
    def __init__(self):
        self.buffer = bytearray()
        self.dropped = 0

    def feed(self, chunk) -> list:
        self.buffer.extend(chunk)
        frames = []
        while len(self.buffer) >= 4:
            if self.buffer[0] != SYNC:
                del self.buffer[0]
                self.dropped += 1
                continue
            end = 3 + self.buffer[2]
            if len(self.buffer) <= end:
                break
            if crc8(self.buffer[1:end]) == self.buffer[end]:
                frames.append((Kind(self.buffer[1]), bytes(self.buffer[3:end])))
            else:
                self.dropped += end + 1
            del self.buffer[:end + 1]
        return frames


stream = encode(Kind.PING) + b"\x00\x13"
stream += encode(Kind.CLIMATE, struct.pack(">hB", -125, 64))
stream += encode(Kind.LABEL, "cellar".encode())
print(stream.hex(" "))

decoder = Decoder()
for offset in range(0, len(stream), 5):
    for kind, payload in decoder.feed(stream[offset:offset + 5]):
        if kind is Kind.CLIMATE:
            tenths, humidity = struct.unpack(">hB", payload)
            print(f"{tenths / 10} C, {humidity}% humidity")
        else:
            print(kind.name, payload.decode() or "-")
print("dropped bytes:", decoder.dropped)
