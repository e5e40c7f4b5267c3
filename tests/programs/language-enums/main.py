"""Enumerations: aliases, lookup, mixing with their values, and flags."""

from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


class Color(Enum):
    RED = 1
    CRIMSON = 1
    GREEN = 5
    BLUE = auto()
    NONE = 0

    def following(self) -> "Color":
        members = list(Color)
        return members[(members.index(self) + 1) % len(members)]

    @property
    def label(self) -> str:
        return self.name.title()

    @classmethod
    def parse(cls, text: str) -> "Color":
        return cls[text.upper()]


class Level(IntEnum):
    OFF = 0
    HIGH = 30
    LOW = -10


class Mode(StrEnum):
    READ = auto()
    WRITE = "w"


class Step(Enum):
    UP = (0, 1)
    DOWN = (0, -1)

    def __str__(self) -> str:
        return self.name.lower()


def plain() -> None:
    print(list(Color), len(Color), Color.CRIMSON, Color.CRIMSON is Color.RED, Color(6), bool(Color.NONE))
    print([c.following().label for c in Color], Color.parse("crimson"), Color.RED == 1, f"{Color.RED:>12}")
    print(Step((0, -1)), [Step.UP], f"{Step.UP}", Step.UP.value[1], list(reversed(Step)))
    for value in [2]:
        try:
            print(Color(value))
        except ValueError as error:
            print(error)
    try:
        Color.parse("pink")
    except KeyError as error:
        print(repr(error))


def members() -> None:
    print(list(Color.__members__), Color.RED in Color, 5 in Color, 7 in Color)


def integers() -> None:
    print(sorted(Level), Level.HIGH + 1, Level.HIGH, repr(Level.LOW), bool(Level.OFF), f"{Level.HIGH:04x}")
    print(Level.HIGH == 30, {30: "x"}[Level.HIGH], "ab"[Level.OFF], max(Level.LOW, Level.OFF).name)
    print(isinstance(Level.OFF, int), -Level.LOW, Level.HIGH / 4, sum(Level), "%d %s" % (Level.LOW, Level.LOW))


def strings() -> None:
    print(Mode.READ, [Mode.WRITE], Mode.READ == "read", Mode("w").upper(), Mode.READ + "!", len(Mode.READ))
    print(",".join(Mode), "w" in {Mode.WRITE: 1}, isinstance(Mode.READ, str))


def boxed() -> None:
    things: list[object] = [Color.RED, Level.HIGH, 30, Mode.WRITE, "w", Color.RED]
    print(things, [things.count(t) for t in things], len(set(things)), things[0] is things[5])
    print([isinstance(t, int) for t in things], [isinstance(t, Enum) for t in things])


def matching() -> None:
    values: list[Color | Level | int | None] = [Color.RED, Color.NONE, Level.OFF, 0, 30, None]
    for value in values:
        match value:
            case Color.RED:
                print("red")
            case Level.HIGH:
                print("high")
            case 0:
                print("zero", repr(value))
            case Color():
                print(value.name)
            case _:
                print("other")


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    BOTH = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 4


def flags() -> None:
    mode = Access.READ | Access.RUN
    print(mode, repr(mode), Access.READ in mode, ~mode, list(mode), mode & Access.WRITE, Access(3))
    print(list(Access), bool(Access(0)), repr(Bits.A | Bits.B), repr(Bits.A | 8), Bits.B + 1)


if __name__ == "__main__":
    plain()
    members()
    integers()
    strings()
    boxed()
    matching()
    flags()
