from collections.abc import Callable, Iterator


class Invalid(ValueError):
    def __init__(self, field: str) -> None:
        super().__init__(f"bad {field}")
        self.field = field


class Problems(ExceptionGroup):
    pass


def show(label: str, action: Callable[[], object]) -> None:
    try:
        print(label, action())
    except BaseException as error:
        print(label, repr(error), repr(error.__cause__), repr(error.__context__))


def nested() -> ExceptionGroup[Exception]:
    inner = ExceptionGroup("inner", [KeyError("k"), Invalid("age")])
    return ExceptionGroup("outer", [ValueError(1), inner, OSError("disk")])


def leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from leaves(member)
    else:
        yield error


def size(group: BaseExceptionGroup) -> int:
    return len(group.exceptions)


def is_short(error: Exception) -> bool:
    return len(str(error)) < 4


def methods() -> None:
    group = nested()
    group.add_note("noted")
    print(group, repr(group), group.message, size(group), list(leaves(group)))
    print(group.split(ValueError), group.subgroup((KeyError, OSError)), group.subgroup(is_short))
    print(group.subgroup(Exception) is group, group.subgroup(TypeError), group.derive([OSError()]))
    part = group.subgroup(KeyError)
    print(part and part.__notes__)
    plain = BaseExceptionGroup("plain", [ValueError()])
    mixed = BaseExceptionGroup("mixed", [KeyboardInterrupt(), ValueError()])
    print(repr(plain), repr(mixed), isinstance(mixed, Exception), mixed.split(Exception))
    print(issubclass(ExceptionGroup, BaseExceptionGroup), Problems("own", (OSError(),)))
    errors: list[Exception] = []
    show("empty", lambda: ExceptionGroup("none", errors))


def handles_all() -> str:
    fields = []
    try:
        raise nested()
    except* Invalid as group:
        fields += [error.field for error in leaves(group) if isinstance(error, Invalid)]
    except* (ValueError, KeyError) as group:
        print(repr(group))
    except* TypeError:
        print("not reached")
    except* Exception as group:
        print(group.exceptions)
    else:
        print("not reached")
    finally:
        print("finally")
    return ",".join(fields)


def leaves_some() -> None:
    try:
        raise nested()
    except* ValueError:
        pass


def raises_again() -> None:
    try:
        raise nested()
    except* KeyError:
        raise
    except* ValueError:
        pass


def raises_anew(is_explicit: bool) -> None:
    try:
        raise nested()
    except* OSError as group:
        if is_explicit:
            raise group
        raise TypeError("new") from group


def replaces() -> None:
    try:
        raise Problems("one", [ValueError()])
    except* ValueError:
        raise TypeError("alone")


def naked(error: BaseException) -> None:
    try:
        raise error
    except* (ValueError, SystemExit) as group:
        print(repr(group))
    except* KeyError:
        raise


def suspended() -> Iterator[int]:
    try:
        raise nested()
    except* ValueError as group:
        yield size(group)
    except* Exception as group:
        yield size(group)


methods()
show("all", handles_all)
show("some", leaves_some)
show("again", raises_again)
show("anew", lambda: raises_anew(False))
show("explicit", lambda: raises_anew(True))
show("replaced", replaces)
for sample in (ValueError(1), SystemExit(2), KeyError(3), OSError(4)):
    show("naked", lambda: naked(sample))
print(list(suspended()))
try:
    raise nested()
except BaseExceptionGroup as whole:
    print(whole.message)
leaves_some()
