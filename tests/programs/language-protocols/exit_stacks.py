import io
from contextlib import ExitStack, AsyncExitStack, contextmanager, suppress, asynccontextmanager


@contextmanager
def tag(name):
    print("open", name)
    try:
        yield name.upper()
    finally:
        print("close", name)


class Failing:
    def __init__(self, error):
        self.error = error

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        print("failing", kind and kind.__name__)
        raise self.error


with ExitStack() as stack:
    names = [stack.enter_context(tag(name)) for name in "ab"]
    text = stack.enter_context(io.StringIO("x"))
    stack.callback(print, "called", names, sep="-")
    later = stack.pop_all()
print(text.closed)
later.close()
print(text.closed)
try:
    with ExitStack() as stack:
        stack.push(lambda kind, error, trace: print("saw", repr(error)))
        stack.enter_context(Failing(KeyError(1)))
        stack.push(Failing(IndexError(2)))
        stack.enter_context(suppress(OSError))
        raise ValueError(3)
except KeyError as error:
    print(repr(error), repr(error.__context__), repr(error.__context__.__context__))
with ExitStack() as stack:
    stack.enter_context(suppress(KeyError))
    stack.enter_context(Failing(KeyError(4)))
    raise ValueError(5)


@asynccontextmanager
async def session(name):
    yield name
    print("end", name)


async def bye(name):
    print("bye", name)


async def run():
    async with AsyncExitStack() as stack:
        print(await stack.enter_async_context(session("s")), stack.enter_context(tag("t")))
        stack.push_async_callback(bye, "u")


with suppress(StopIteration):
    run().send(None)
