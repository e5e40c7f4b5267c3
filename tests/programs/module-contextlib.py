from collections.abc import AsyncIterator, Callable, Generator, Iterator
from contextlib import aclosing, asynccontextmanager, closing, contextmanager, nullcontext, suppress


def show(label: str, action: Callable[[], object]) -> None:
    try:
        print(label, action())
    except BaseException as error:
        print(label, repr(error), repr(error.__cause__), repr(error.__context__))


@contextmanager
def tag(name: str, *, close: str = "/") -> Iterator[str]:
    print(f"<{name}>")
    try:
        yield name.upper()
    finally:
        print(f"<{close}{name}>")


@contextmanager
def translated[T](value: T) -> Generator[T, None, None]:
    try:
        yield value
    except KeyError:
        print("swallowed")
    except IndexError as error:
        raise ValueError("translated") from error


@contextmanager
def repeats(times: int):
    for _ in range(times):
        try:
            yield
        except OSError:
            pass


class Account:
    def __init__(self) -> None:
        self.balance = 0

    @contextmanager
    def transaction(self) -> Iterator["Account"]:
        saved = self.balance
        try:
            yield self
        except Exception:
            self.balance = saved
            raise


def attempt(error: BaseException | None) -> int:
    with tag("a", close="\\") as outer, translated(2) as inner:
        if error is None:
            return len(outer) + inner
        raise error
    return -1


def misuse(times: int, fails: bool) -> None:
    with repeats(times):
        if fails:
            raise OSError


@tag("decorated")
def decorated(n: int) -> int:
    return n + 1


def numbers() -> Generator[int, None, None]:
    with tag("numbers"):
        yield from range(3)


for sample in (None, KeyError(), IndexError(), OSError(), StopIteration(1)):
    show("attempt", lambda: attempt(sample))
for times, fails in [(0, False), (1, False), (2, False), (1, True), (2, True)]:
    show("misuse", lambda: misuse(times, fails))
print(decorated(1), decorated(2), tag.__name__)
account = Account()
with suppress(KeyError, ZeroDivisionError), account.transaction() as open_account:
    open_account.balance = 5
    print(1 // (account.balance - 5))
with closing(numbers()) as source, nullcontext(3) as three, nullcontext() as nothing:
    print(account.balance, next(source), three, nothing)


def partly() -> None:
    with suppress(KeyError):
        raise ExceptionGroup("both", [KeyError(), OSError()])


show("group", partly)


@asynccontextmanager
async def session(name: str) -> AsyncIterator[int]:
    try:
        yield len(name)
    except KeyError:
        print("rolled back")
    finally:
        print("closed", name)


async def ticks() -> AsyncIterator[int]:
    async with session("ticks") as first:
        yield first


@session("wrapped")
async def main() -> None:
    async with session("main") as size:
        raise KeyError(size)
    async with aclosing(ticks()) as stream:
        print(await anext(stream))
    async with session("failing"):
        raise OSError("lost")


show("main", lambda: main().send(None))
