from dataclasses import dataclass, field
from itertools import count
from typing import ClassVar

_serials = count(1)


def _next_serial() -> int:
    return next(_serials)


@dataclass
class Event:
    kind: ClassVar[str] = "event"
    zone: str
    serial: int = field(default_factory=_next_serial, init=False, compare=False)

    @property
    def topic(self) -> str:
        return f"{self.zone}/{self.kind}"


@dataclass
class Reading(Event):
    kind: ClassVar[str] = "reading"
    quantity: str
    value: float

    @property
    def topic(self) -> str:
        return super().topic + "/" + self.quantity


@dataclass
class Command(Event):
    kind: ClassVar[str] = "command"
    device: str
    on: bool = True


@dataclass
class Alarm(Event):
    kind: ClassVar[str] = "alarm"
    reason: Exception
