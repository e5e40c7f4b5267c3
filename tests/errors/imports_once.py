import tkinter
from absent import *
from lost import Base, register


class Child(Base):
    def size(self) -> int:
        super().__init__(1)
        return self.width * anything


@register
class Plain:
    pass


def digest() -> str:
    import tkinter

    return tkinter.md5(Child(1, 2).data, Plain(3)).hexdigest()
