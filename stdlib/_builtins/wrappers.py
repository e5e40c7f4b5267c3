"""What `functools.wraps` gives. The compiler takes it for a function."""

from _intrinsics import Auto, named


@named("function")
class Wrapper[F, W]:
    """A function under the name of the one that it wraps."""

    _is_wrapper = True
    _function: F
    __wrapped__: W

    def __init__(self, function: F, wrapped: W) -> None:
        self._function = function
        self.__wrapped__ = wrapped

    def __call__[Ts, Ks](self, /, *args: Ts, **names: Ks) -> Auto:
        return self._function(*args, **names)

    @property
    def __name__(self) -> Auto:
        return self.__wrapped__.__name__

    @property
    def __qualname__(self) -> Auto:
        return self.__wrapped__.__qualname__

    @property
    def __module__(self) -> Auto:
        return self.__wrapped__.__module__

    @property
    def __doc__(self) -> Auto:
        return self.__wrapped__.__doc__
