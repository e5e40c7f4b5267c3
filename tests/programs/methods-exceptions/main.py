"""The attributes, text and chaining of the built-in exceptions, over seeded arguments."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def pick[T](self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]


WORDS = ["", "a", "It's", "é€😀", "two\nlines", "dir/file.py"]
NUMBERS = [0, 1, 2, 3, 13, -1, 2**40]


class Refused(ValueError):
    def __init__(self, word: str, code: int) -> None:
        super().__init__(f"refused {word}")
        self.code = code


class Quiet(KeyError):
    def __init__(self, word: str, code: int) -> None:
        self.code = code


def make(dice: Dice) -> BaseException:
    word, other, number = dice.pick(WORDS), dice.pick(WORDS), dice.pick(NUMBERS)
    start, end = dice.below(4), dice.below(5)
    errors: list[BaseException] = [
        BaseException(),
        Exception(word),
        ValueError(word, number),
        TypeError([word], None, number / 2),
        KeyError(),
        KeyError(word),
        KeyError((word, number)),
        KeyError(word, number),
        IndexError(number),
        ZeroDivisionError(word),
        RuntimeError(ValueError(word)),
        NotImplementedError(),
        StopIteration(),
        StopIteration(number),
        SystemExit(),
        SystemExit(number),
        SystemExit(word),
        KeyboardInterrupt(),
        OSError(),
        OSError(word),
        OSError(number, word),
        FileNotFoundError(number, word, other),
        OSError(number, word, other, None, word),
        TimeoutError(word),
        ImportError(word, name=other),
        ModuleNotFoundError(word, number, path=other),
        AttributeError(word, name=other),
        NameError(word),
        SyntaxError(word),
        SyntaxError(word, (other, number, start, word)),
        SyntaxError(word, (other, number, start, word, number, end)),
        UnicodeEncodeError("ascii", "aé€😀", start, end, other),
        UnicodeDecodeError("utf-8", b"a\xff\x80\0", start, end, other),
        UnicodeTranslateError("aé€😀", start, end, other),
        UserWarning(word),
        Refused(word, number),
        Quiet(word, number),
    ]
    return dice.pick(errors)


def describe(error: BaseException) -> None:
    print(type(error).__name__, repr(error), repr(str(error)), error.args, len(error.args))
    try:
        raise error
    except StopIteration as stop:
        print(stop.value)
    except SystemExit as leaving:
        print(leaving.code)
    except FileNotFoundError as missing:
        print("missing", missing.filename)
    except OSError as failure:
        print(failure.errno, failure.strerror, failure.filename, failure.filename2)
    except ImportError as absent:
        print(absent.msg, absent.name, absent.path)
    except (AttributeError, NameError) as unknown:
        print(unknown.name)
    except SyntaxError as syntax:
        print(syntax.msg, syntax.filename, syntax.lineno, syntax.offset, syntax.text)
        print(syntax.end_lineno, syntax.end_offset)
    except (UnicodeEncodeError, UnicodeDecodeError) as codec:
        print(codec.encoding, codec.object, codec.start, codec.end, codec.reason)
    except (Refused, Quiet) as ours:
        print(ours.code)
    except (LookupError, ArithmeticError, Warning):
        print("family", sys.exception() is error)
    except Exception:
        print("exception")
    except BaseException:
        print("base")


def fail(dice: Dice, depth: int) -> None:
    if depth == 0:
        raise make(dice)
    try:
        fail(dice, depth - 1)
    except BaseException as error:
        match dice.below(6):
            case 0:
                raise
            case 1:
                raise make(dice)
            case 2:
                raise make(dice) from error
            case 3:
                raise make(dice) from None
            case 4:
                raise make(dice) from make(dice)
            case _:
                error.add_note(dice.pick(WORDS))
                print(error.__notes__)
                raise error.with_traceback(None)
    finally:
        if dice.below(8) == 0:
            raise make(dice)


def main() -> None:
    dice = Dice(17)
    for _ in range(800):
        describe(make(dice))
    for _ in range(300):
        try:
            fail(dice, dice.below(5))
        except BaseException as error:
            link: BaseException | None = error
            while link is not None:
                print(repr(link), repr(link.__cause__), link.__suppress_context__, end=" <- ")
                link = link.__context__
        print(sys.exception())


if __name__ == "__main__":
    main()
