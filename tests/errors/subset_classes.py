from typing import Generic, TypeVar

T = TypeVar("T")


class Reader:
    pass


class Writer(metaclass=type):
    pass


class File(Reader, Writer):
    pass


class Box(Reader, Generic[T]):
    pass
# postc: flags --standard
