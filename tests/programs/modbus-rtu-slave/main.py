"""A Modbus RTU slave, exercised by a scripted master."""

import struct
from collections.abc import Callable
from enum import IntEnum
from typing import Final

POLY: Final = 0xA001
BROADCAST: Final = 0


class Function(IntEnum):
    READ_COILS = 0x01
    READ_HOLDING = 0x03
    WRITE_COIL = 0x05
    WRITE_MANY = 0x10


class Fault(IntEnum):
    ILLEGAL_FUNCTION = 1
    ILLEGAL_ADDRESS = 2
    ILLEGAL_VALUE = 3


class ModbusError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name.replace("_", " ").lower())
        self.fault = fault


def _table_entry(value: int) -> int:
    for _ in range(8):
        value = (value >> 1) ^ POLY if value & 1 else value >> 1
    return value


CRC_TABLE: Final = tuple(_table_entry(i) for i in range(256))


def crc16(data: bytes) -> int:
    crc = 0xFFFF
    for byte in data:
        crc = (crc >> 8) ^ CRC_TABLE[(crc ^ byte) & 0xFF]
    return crc


def frame(unit: int, pdu: bytes) -> bytes:
    body = bytes([unit]) + pdu
    return body + crc16(body).to_bytes(2, "little")


class Slave:
    def __init__(self, unit: int, registers: int = 16, coils: int = 20) -> None:
        self.unit = unit
        self.registers = [0] * registers
        self.coils = [False] * coils
        self.dropped = 0
        self._handlers: dict[Function, Callable[[bytes], bytes]] = {
            Function.READ_COILS: self._read_coils,
            Function.READ_HOLDING: self._read_holding,
            Function.WRITE_COIL: self._write_coil,
            Function.WRITE_MANY: self._write_many,
        }

    @staticmethod
    def _span(data: bytes, limit: int) -> tuple[int, int]:
        start, count = struct.unpack_from(">HH", data)
        if count == 0:
            raise ModbusError(Fault.ILLEGAL_VALUE)
        if start + count > limit:
            raise ModbusError(Fault.ILLEGAL_ADDRESS)
        return start, count

    def _read_coils(self, data: bytes) -> bytes:
        start, count = self._span(data, len(self.coils))
        packed = bytearray(-(-count // 8))
        for i, on in enumerate(self.coils[start : start + count]):
            packed[i // 8] |= on << (i % 8)
        return bytes([len(packed), *packed])

    def _read_holding(self, data: bytes) -> bytes:
        start, count = self._span(data, len(self.registers))
        words = b"".join(struct.pack(">H", r) for r in self.registers[start : start + count])
        return bytes((len(words),)) + words

    def _write_coil(self, data: bytes) -> bytes:
        address, value = struct.unpack(">HH", data)
        if value not in (0x0000, 0xFF00):
            raise ModbusError(Fault.ILLEGAL_VALUE)
        try:
            self.coils[address] = bool(value)
        except IndexError as exc:
            raise ModbusError(Fault.ILLEGAL_ADDRESS) from exc
        return data

    def _write_many(self, data: bytes) -> bytes:
        start, count = self._span(data, len(self.registers))
        self.registers[start : start + count] = struct.unpack(f">{count}H", data[5:])
        return data[:4]

    def receive(self, raw: bytes) -> bytes | None:
        if len(raw) < 4 or crc16(raw) != 0:
            self.dropped += 1
            return None
        unit, code = raw[0], raw[1]
        if unit not in {self.unit, BROADCAST}:
            return None
        try:
            try:
                handler = self._handlers[Function(code)]
            except ValueError:
                raise ModbusError(Fault.ILLEGAL_FUNCTION) from None
            reply = bytes([code]) + handler(raw[2:-2])
        except ModbusError as err:
            print(f"   ! {err} {err.fault!r}, cause {err.__cause__!r}")
            reply = bytes([code | 0x80, err.fault])
        return None if unit == BROADCAST else frame(unit, reply)


def main() -> None:
    slave = Slave(unit=17)
    setpoint = struct.pack(">fh", 21.5, -40)
    requests = [
        frame(17, struct.pack(">BHHB", Function.WRITE_MANY, 2, 3, 6) + setpoint),
        frame(17, struct.pack(">BHH", Function.READ_HOLDING, 1, 5)),
        *(frame(17, struct.pack(">BHH", 5, coil, 0xFF00)) for coil in (0, 9, 25)),
        frame(BROADCAST, bytes.fromhex("05 0003 ff00")),
        frame(17, bytes.fromhex("01 0000 000c")),
        frame(17, bytes.fromhex("05 0001 1234")),
        frame(17, b"\x2b\x0e\x01"),
        frame(17, b"\x03\x00\x0f\x00\x02"),
        frame(9, b"\x03\x00\x00\x00\x01"),
        frame(17, b"\x03\x00\x00\x00\x01")[:-1] + b"\x00",
    ]
    for number, request in enumerate(requests, 1):
        print(f"{number:2} > {request.hex(' ')}")
        reply = slave.receive(request)
        print("   <", reply.hex(" ").upper() if reply else "(silence)")
    print("registers", [hex(r) for r in slave.registers if r])
    print("coils", "".join(".#"[c] for c in slave.coils), "on:", sum(slave.coils))
    print("setpoint", struct.unpack(">f", struct.pack(">2H", slave.registers[2], 0))[0])
    print("dropped", slave.dropped, f"check {crc16(b'123456789'):#06x}")


if __name__ == "__main__":
    main()
