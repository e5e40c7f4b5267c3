"""Assembler and emulator for a 16-bit teaching CPU with memory-mapped devices."""

from enum import IntEnum, IntFlag
from typing import Final, NoReturn, final

MASK: Final = 0xFFFF

SOURCE = """
        li   r1, 1071        ; gcd by remainders
        li   r2, 462
gcd:    mod  r1, r2
        xchg r1, r2
        cmp  r2, r0
        jnz  gcd
        call show
        li   r1, 1
        li   r2, 8
        li   r3, 1
fact:   mul  r1, r2          ; 8! does not fit a signed word
        sub  r2, r3
        jnz  fact
        call show
        li   r2, 3
        sar  r1, r2
        call show
        li   r1, 'λ'
        out  r1, 0xF1
        halt
show:   out  r1, 0xF0
        ret
"""


class Op(IntEnum):
    HALT, LI, SUB, MUL, MOD, SAR, CMP, XCHG = range(8)
    JNZ = 0x10
    CALL = 0x11
    RET = 0x12
    OUT = 0x20


class Flag(IntFlag):
    ZERO = 1 << 0
    NEGATIVE = 1 << 1
    CARRY = 1 << 2


class Trap(Exception):
    pass


class Device:
    def write(self, word: int) -> None:
        raise NotImplementedError(f"{type(self).__name__} is read-only")


@final
class NumberDisplay(Device):
    def write(self, word: int) -> None:
        print(f"  display {word:5d} {signed(word):+6d} {word:019_b} {word:#o}")


@final
class Teletype(Device):
    def write(self, word: int) -> None:
        print("  teletype %c U+%04X" % (word, word))


def signed(word: int) -> int:
    return (word ^ 0x8000) - 0x8000


def assemble(source: str) -> list[int]:
    labels: dict[str, int] = {}
    rows: list[list[str]] = []
    for line in source.split("\n"):
        label, colon, code = line.partition(";")[0].rpartition(":")
        if colon:
            labels[label.strip()] = len(rows)
        rows.extend(filter(None, [code.replace(",", " ").split()]))

    def operand(text: str) -> int:
        if text[0] == text[-1] == "'":
            return ord(text[1:-1])
        return labels[text] if text in labels else int(text.removeprefix("r"), 0) & MASK

    words = []
    for mnemonic, *operands in rows:
        a, b = ([0, 0] + [operand(text) for text in operands])[-2:]
        words.append(Op[mnemonic.upper()] << 24 | a << 16 | b)
    return words


class Cpu:
    def __init__(self, rom: list[int], devices: dict[int, Device]) -> None:
        self.rom, self.devices = rom, devices
        self.r = [0] * 4
        self.pc = self.cycles = 0
        self.flags = Flag(0)
        self.returns: list[int] = []

    def trap(self, why: str) -> NoReturn:
        raise Trap(why, self.pc - 1)

    def result(self, value: int) -> int:
        self.flags = Flag.CARRY if value & ~MASK else Flag(0)
        value &= MASK
        if not value:
            self.flags |= Flag.ZERO
        elif value >> 15:
            self.flags |= Flag.NEGATIVE
        return value

    def run(self, budget: int = 200) -> None:
        r = self.r
        while (word := self.rom[self.pc]) >> 24 != Op.HALT:
            op, a, b = Op(word >> 24), word >> 16 & 0xFF, word & MASK
            self.pc += 1
            self.cycles += 4 if op in (Op.MUL, Op.MOD) else 1
            if self.cycles > budget:
                self.trap("watchdog")
            match op:
                case Op.LI:
                    r[a] = b
                case Op.SUB | Op.CMP:
                    difference = self.result(r[a] - r[b])
                    r[a] = difference if op is Op.SUB else r[a]
                case Op.MUL:
                    r[a] = self.result(r[a] * r[b])
                case Op.MOD:
                    r[a] = self.result(signed(r[a]) % signed(r[b]))
                case Op.SAR:
                    r[a] = self.result(signed(r[a]) >> signed(r[b]))
                case Op.XCHG:
                    r[a], r[b] = r[b], r[a]
                case Op.JNZ if Flag.ZERO not in self.flags:
                    self.pc = b
                case Op.CALL:
                    self.returns.append(self.pc)
                    self.pc = b
                case Op.RET:
                    self.pc = self.returns.pop() if self.returns else self.trap("empty stack")
                case Op.OUT:
                    self.devices[b].write(r[a])


PROGRAMS = [
    SOURCE, "li r1, -7\nli r2, 3\nmod r1, r2\nsub r0, r1\nhalt", "spin: jnz spin", "ret",
    "mod r1, r0", "li r2, -1\nsar r1, r2", "out r0, 0xF2", "li r9, 1", "nop", "jnz nowhere",
]
for index, program in enumerate(PROGRAMS):
    try:
        cpu = Cpu(assemble(program), {0xF0: NumberDisplay(), 0xF1: Teletype(), 0xF2: Device()})
        print(index, " ".join(format(word, "08x") for word in cpu.rom[:5]))
        cpu.run()
    except Trap as trap:
        print("  trap", trap.args)
    except Exception as error:
        print(f"  program {index} faults: {error!r}")
    else:
        print(f"  halted after {cpu.cycles} cycles: {cpu.r} {[flag.name for flag in cpu.flags]}")
