"""`termios`, with the kernel's numbers."""

from __future__ import annotations

from typing import Any

import _postc_linux as _linux
from _postc import calls as _calls
from _postc.calls import c_int as _c_int
from _postc.calls import descriptor_of as _descriptor_of

NCCS, ICANON, VTIME, VMIN, TIOCGWINSZ, TIOCSWINSZ = 32, 2, 5, 6, 0x5413, 0x5414
_calls.declare(
    _calls.names_of(__name__),
    "",
    "B0=0 B50=1 B75=2 B110=3 B134=4 B150=5 B200=6 B300=7 B600=8 B1200=9 B1800=10 B2400=11 "
    "B4800=12 B9600=13 B19200=14 B38400=15 B57600=0x1001 B115200=0x1002 B230400=0x1003 "
    "B460800=0x1004 B500000=0x1005 B576000=0x1006 B921600=0x1007 B1000000=0x1008 B1152000=0x1009 "
    "B1500000=0x100a B2000000=0x100b B2500000=0x100c B3000000=0x100d B3500000=0x100e "
    "B4000000=0x100f CBAUDEX=0x1000 TCSANOW=0 TCSADRAIN=1 TCSAFLUSH=2 TCIFLUSH=0 TCOFLUSH=1 "
    "TCIOFLUSH=2 TCOOFF=0 TCOON=1 TCIOFF=2 TCION=3 IGNBRK=1 BRKINT=2 IGNPAR=4 PARMRK=8 INPCK=16 "
    "ISTRIP=32 INLCR=64 IGNCR=128 ICRNL=256 IUCLC=512 IXON=1024 IXANY=2048 IXOFF=0x1000 "
    "IMAXBEL=0x2000 OPOST=1 OLCUC=2 ONLCR=4 OCRNL=8 ONOCR=16 ONLRET=32 OFILL=64 OFDEL=128 "
    "NLDLY=256 CRDLY=1536 TABDLY=0x1800 BSDLY=0x2000 VTDLY=0x4000 FFDLY=0x8000 NL0=0 NL1=256 "
    "CR0=0 CR1=512 CR2=1024 CR3=1536 TAB0=0 TAB1=2048 TAB2=0x1000 TAB3=0x1800 XTABS=0x1800 BS0=0 "
    "BS1=0x2000 VT0=0 VT1=0x4000 FF0=0 FF1=0x8000 CSIZE=48 CSTOPB=64 CREAD=128 PARENB=256 "
    "PARODD=512 HUPCL=1024 CLOCAL=2048 CIBAUD=0x100f0000 CRTSCTS=0x80000000 CS5=0 CS6=16 CS7=32 "
    "CS8=48 ISIG=1 XCASE=4 ECHO=8 ECHOE=16 ECHOK=32 ECHONL=64 ECHOCTL=512 ECHOPRT=1024 "
    "ECHOKE=2048 FLUSHO=0x1000 NOFLSH=128 TOSTOP=256 PENDIN=0x4000 IEXTEN=0x8000 VINTR=0 VQUIT=1 "
    "VERASE=2 VKILL=3 VEOF=4 VSWTC=7 VSWTCH=7 VSTART=8 VSTOP=9 VSUSP=10 VEOL=11 VREPRINT=12 "
    "VDISCARD=13 VWERASE=14 VLNEXT=15 VEOL2=16 CBAUD=0x100f CDSUSP=25 CEOF=4 CEOL=0 CEOT=4 "
    "CERASE=127 CFLUSH=15 CINTR=3 CKILL=21 CLNEXT=22 CQUIT=28 CRPRNT=18 CSTART=17 CSTOP=19 "
    "CSUSP=26 CWERASE=23 EXTA=14 EXTB=15 FIOASYNC=0x5452 FIOCLEX=0x5451 FIONBIO=0x5421 "
    "FIONCLEX=0x5450 FIONREAD=0x541b IOCSIZE_MASK=0x3fff0000 IOCSIZE_SHIFT=16 NCC=8 N_MOUSE=2 "
    "N_PPP=3 N_SLIP=1 N_STRIP=4 N_TTY=0 TCFLSH=0x540b TCGETA=0x5405 TCGETS=0x5401 TCSBRK=0x5409 "
    "TCSBRKP=0x5425 TCSETA=0x5406 TCSETAF=0x5408 TCSETAW=0x5407 TCSETS=0x5402 TCSETSF=0x5404 "
    "TCSETSW=0x5403 TCXONC=0x540a TIOCCONS=0x541d TIOCEXCL=0x540c TIOCGETD=0x5424 "
    "TIOCGICOUNT=0x545d TIOCGLCKTRMIOS=0x5456 TIOCGPGRP=0x540f TIOCGSERIAL=0x541e "
    "TIOCGSOFTCAR=0x5419 TIOCINQ=0x541b TIOCLINUX=0x541c TIOCMBIC=0x5417 TIOCMBIS=0x5416 "
    "TIOCMGET=0x5415 TIOCMIWAIT=0x545c TIOCMSET=0x5418 TIOCM_CAR=64 TIOCM_CD=64 TIOCM_CTS=32 "
    "TIOCM_DSR=256 TIOCM_DTR=2 TIOCM_LE=1 TIOCM_RI=128 TIOCM_RNG=128 TIOCM_RTS=4 TIOCM_SR=16 "
    "TIOCM_ST=8 TIOCNOTTY=0x5422 TIOCNXCL=0x540d TIOCOUTQ=0x5411 TIOCPKT=0x5420 TIOCPKT_DATA=0 "
    "TIOCPKT_DOSTOP=32 TIOCPKT_FLUSHREAD=1 TIOCPKT_FLUSHWRITE=2 TIOCPKT_NOSTOP=16 TIOCPKT_START=8 "
    "TIOCPKT_STOP=4 TIOCSCTTY=0x540e TIOCSERCONFIG=0x5453 TIOCSERGETLSR=0x5459 "
    "TIOCSERGETMULTI=0x545a TIOCSERGSTRUCT=0x5458 TIOCSERGWILD=0x5454 TIOCSERSETMULTI=0x545b "
    "TIOCSERSWILD=0x5455 TIOCSER_TEMT=1 TIOCSETD=0x5423 TIOCSLCKTRMIOS=0x5457 TIOCSPGRP=0x5410 "
    "TIOCSSERIAL=0x541f TIOCSSOFTCAR=0x541a TIOCSTI=0x5412",
)
# The flags and speeds, which come before the control characters.
_NUMBERS = 6


class error(Exception):
    pass


def _require(result: int) -> None:
    if result < 0:
        raise error(*_calls.failure(-result).args)


def tcgetattr(fd: Any, /) -> list[Any]:
    block, fields = _calls.words(*[0] * (_NUMBERS + NCCS))
    _require(_linux.tcgetattr(_descriptor_of(fd), block))
    characters: list[Any] = [bytes([code]) for code in fields[_NUMBERS:]]
    if not fields[3] & ICANON:
        characters[VMIN], characters[VTIME] = fields[_NUMBERS + VMIN], fields[_NUMBERS + VTIME]
    return [*fields[:_NUMBERS], characters]


def _code_of(character: Any) -> int:
    if isinstance(character, bytes) and len(character) == 1:
        return character[0]
    if not isinstance(character, int):
        raise TypeError("tcsetattr: elements of attributes must be characters or integers")
    return _c_int(character) & 0xFF


def tcsetattr(fd: Any, when: int, attributes: Any, /) -> None:
    descriptor = _descriptor_of(fd)
    if not isinstance(attributes, list) or len(attributes) != _NUMBERS + 1:
        raise TypeError("tcsetattr, arg 3: must be 7 element list")
    *numbers, characters = attributes
    if not isinstance(characters, list) or len(characters) != NCCS:
        raise TypeError(f"tcsetattr: attributes[6] must be {NCCS} element list")
    if any([abs(_calls.index(number)) >= 2**63 for number in numbers]):
        raise OverflowError("Python int too large to convert to C long")
    block, _ = _calls.words(*numbers, *map(_code_of, characters))
    _require(_linux.tcsetattr(descriptor, _c_int(when), block))


def tcdrain(fd: Any, /) -> None:
    _require(_linux.tcdrain(_descriptor_of(fd)))


def tcflush(fd: Any, queue: int, /) -> None:
    _require(_linux.tcflush(_descriptor_of(fd), _c_int(queue)))


def tcflow(fd: Any, action: int, /) -> None:
    _require(_linux.tcflow(_descriptor_of(fd), _c_int(action)))


def tcsendbreak(fd: Any, duration: int, /) -> None:
    _require(_linux.tcsendbreak(_descriptor_of(fd), _c_int(duration)))


def _window(fd: Any) -> Any:
    _require(_linux.ioctl(_descriptor_of(fd), TIOCGWINSZ, 0, block := _calls.block(8)))
    return block


def tcgetwinsize(fd: Any, /) -> tuple[int, ...]:
    return tuple(memoryview(_window(fd)).cast("H")[:2])


def tcsetwinsize(fd: Any, winsize: Any, /) -> None:
    if not hasattr(winsize, "__getitem__") or len(winsize) != 2:
        raise TypeError("tcsetwinsize, arg 2: must be a two-item sequence")
    if not all([0 <= _calls.index(size) <= 0xFFFF for size in winsize]):
        raise OverflowError("winsize value(s) out of range.")
    sizes = memoryview(block := _window(fd)).cast("H")
    sizes[0], sizes[1] = winsize
    _require(_linux.ioctl(_descriptor_of(fd), TIOCSWINSZ, 0, block))
