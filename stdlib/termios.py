"""The settings of serial ports and terminals, on Linux."""

from os import strerror
from typing import Any

from _builtins.buffer import Buffer
from _builtins.checks import raise_type_error
from _intrinsics import Word
from _os.calls import c_int, descriptor_of
from _runtime import linux

NCCS = 32
IGNBRK = 1
BRKINT = 2
IGNPAR = 4
PARMRK = 8
INPCK = 16
ISTRIP = 0x20
INLCR = 0x40
IGNCR = 0x80
ICRNL = 0x100
IUCLC = 0x200
IXON = 0x400
IXANY = 0x800
IXOFF = 0x1000
IMAXBEL = 0x2000
OPOST = 1
OLCUC = 2
ONLCR = 4
OCRNL = 8
ONOCR = 16
ONLRET = 0x20
OFILL = 0x40
OFDEL = 0x80
CBAUD = 0x100F
CBAUDEX = 0x1000
CSIZE = 0x30
CS5 = 0
CS6 = 16
CS7 = 0x20
CS8 = 0x30
CSTOPB = 0x40
CREAD = 0x80
PARENB = 0x100
PARODD = 0x200
HUPCL = 0x400
CLOCAL = 0x800
CRTSCTS = 0x80000000
ISIG = 1
ICANON = 2
ECHO = 8
ECHOE = 16
ECHOK = 0x20
ECHONL = 0x40
ECHOCTL = 0x200
ECHOPRT = 0x400
ECHOKE = 0x800
FLUSHO = 0x1000
NOFLSH = 0x80
TOSTOP = 0x100
PENDIN = 0x4000
IEXTEN = 0x8000
VINTR = 0
VQUIT = 1
VERASE = 2
VKILL = 3
VEOF = 4
VTIME = 5
VMIN = 6
VSTART = 8
VSTOP = 9
VSUSP = 10
VEOL = 11
VREPRINT = 12
VDISCARD = 13
VWERASE = 14
VLNEXT = 15
VEOL2 = 16
TCSANOW = 0
TCSADRAIN = 1
TCSAFLUSH = 2
TCIFLUSH = 0
TCOFLUSH = 1
TCIOFLUSH = 2
TCOOFF = 0
TCOON = 1
TCIOFF = 2
TCION = 3
FIONREAD = 0x541B
FIONBIO = 0x5421
TIOCINQ = 0x541B
TIOCOUTQ = 0x5411
TIOCEXCL = 0x540C
TIOCNXCL = 0x540D
TIOCSCTTY = 0x540E
TIOCNOTTY = 0x5422
TIOCGPGRP = 0x540F
TIOCSPGRP = 0x5410
TIOCGWINSZ = 0x5413
TIOCSWINSZ = 0x5414
TIOCMGET = 0x5415
TIOCMSET = 0x5418
TIOCMBIS = 0x5416
TIOCMBIC = 0x5417
TIOCM_DTR = 2
TIOCM_RTS = 4
TIOCM_CTS = 0x20
TIOCM_DSR = 0x100
TIOCM_CD = 0x40
TIOCM_RI = 0x80
B0 = 0
B50 = 1
B75 = 2
B110 = 3
B134 = 4
B150 = 5
B200 = 6
B300 = 7
B600 = 8
B1200 = 9
B1800 = 10
B2400 = 11
B4800 = 12
B9600 = 13
B19200 = 14
B38400 = 15
B57600 = 0x1001
B115200 = 0x1002
B230400 = 0x1003
B460800 = 0x1004
B500000 = 0x1005
B576000 = 0x1006
B921600 = 0x1007
B1000000 = 0x1008
B1152000 = 0x1009
B1500000 = 0x100A
B2000000 = 0x100B
B2500000 = 0x100C
B3000000 = 0x100D
B3500000 = 0x100E
B4000000 = 0x100F


class error(Exception):
    pass


def _require(result: int) -> None:
    if result < 0:
        raise error(-result, strerror(-result))


def tcgetattr[F](fd: F, /) -> list[Any]:
    fields = Buffer[Word].filled(6 + NCCS, 0)
    _require(linux.tcgetattr(descriptor_of(fd), fields))
    settings: list[Any] = [fields.get(at) for at in range(6)]
    characters: list[Any] = [fields.get(6 + at).to_bytes() for at in range(NCCS)]
    if fields.get(3) & ICANON == 0:
        characters[VMIN], characters[VTIME] = fields.get(6 + VMIN), fields.get(6 + VTIME)
    settings.append(characters)
    return settings


def tcsetattr[F](fd: F, when: int, attributes: list[Any], /) -> None:
    if len(attributes) != 7:
        raise_type_error("tcsetattr, arg 3: must be 7 element list")
    if len(attributes[6]) != NCCS:
        raise_type_error("tcsetattr: attributes[6] must be 32 element list")
    fields = Buffer[Word].allocate(6 + NCCS)
    for at in range(6):
        number: int = attributes[at]
        fields.set(at, number & 0xFFFFFFFF)
    for at in range(NCCS):
        character = attributes[6][at]
        if isinstance(character, int):
            fields.set(6 + at, character & 0xFF)
        elif isinstance(character, bytes) and len(character) == 1:
            fields.set(6 + at, character[0])
        else:
            raise_type_error("tcsetattr: elements of attributes must be characters or integers")
    _require(linux.tcsetattr(descriptor_of(fd), c_int(when), fields))


def tcdrain[F](fd: F, /) -> None:
    _require(linux.tcdrain(descriptor_of(fd)))


def tcflush[F](fd: F, queue: int, /) -> None:
    _require(linux.tcflush(descriptor_of(fd), c_int(queue)))


def tcflow[F](fd: F, action: int, /) -> None:
    _require(linux.tcflow(descriptor_of(fd), c_int(action)))


def tcsendbreak[F](fd: F, duration: int, /) -> None:
    _require(linux.tcsendbreak(descriptor_of(fd), c_int(duration)))
