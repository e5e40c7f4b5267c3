"""Through a base's type, a reflected operator or `__reversed__` that only a subclass has is not seen."""

from collections.abc import Iterator


class Base:
    def __add__(self, other: "Base") -> str:
        return "base"

    def __len__(self) -> int:
        return 1

    def __getitem__(self, at: int) -> str:
        return "base"


class Derived(Base):
    def __radd__(self, other: Base) -> str:
        return "derived"

    def __reversed__(self) -> Iterator[str]:
        return iter(["derived"])


values: list[Base] = [Base(), Derived()]
print(values[0] + values[1], list(reversed(values[1])))
