import postpyc.mem
from postyp import Complex64


def narrow(value: Complex64) -> None:
    pass


def expressions(options: dict[str, str], numbers: list[int]) -> None:
    print("a", **options)
    print(...)
    print(list((last := number) for number in numbers))
    raise ExceptionGroup("many", [ValueError()])


def nested_generic() -> None:
    def identity[T](value: T) -> T:
        return value
