"""Exceptions from an extension, caught by built-in class and by its own, and left uncaught."""

import failing


def classify(which: int) -> str:
    try:
        failing.fail(which)
    except failing.RangeError:
        return "range"
    except failing.Error as e:
        return "own, caused by " + repr(e.__cause__)
    except FileNotFoundError as e:
        return f"missing {e.errno} {e.strerror} {e.filename}"
    except UnicodeDecodeError as e:
        return f"undecodable {e.encoding} {e.start} {e.end} {e.reason}"
    except (LookupError, ArithmeticError):
        return "lookup or arithmetic"
    except Exception:
        return "other"
    return "none"


def main() -> None:
    for which in range(18):
        try:
            failing.fail(which)
        except Exception as e:
            print(which, type(e).__name__, str(e), repr(e), e.args, classify(which))
    try:
        failing.fail(4)
    except IndexError as e:
        print("by its second base:", e)
    try:
        int("native")
    except failing.BadValue as e:
        print("native, by a class from Python:", e)
    print(failing.Error, failing.Error.__doc__, failing.RangeError.limit)
    print(failing.RangeError.__mro__, repr(failing.Error("made", 2)))
    failing.fail(4)


if __name__ == "__main__":
    main()
