"""The corners of Python's rules for scopes. Never run."""

# ruff: noqa

import os.path, sys as system

[leaked := item for item in system.argv]


def passes_through(first, second, third, fourth):
    class Inner(first):
        second = 1
        seen = [third for _ in second]
        global fourth

        def method(self, default=second):
            return second, fourth, lambda: first

    def hides():
        global third
        return lambda: third


def writes():
    global made
    made = deleted = count = 0
    bare: int
    (unbound): int

    def inner():
        nonlocal count, later
        count += 1
        del made

        def innermost():
            nonlocal count, deleted
            del deleted

    import later.part

    type Alias = int


def comprehensions(rows, limit, inline):
    total = [[last := cell + inline for cell in row] for row in rows]
    lazy = (best := row for row in rows if (lambda: limit))
    return {key: lambda: key for key, *rest in rows for rows.field in rest}


def headers(kind):
    @(decorator := kind)
    def inner(value=(default := kind), *args, key=lambda: kind, **names):
        return decorator

    if kind:
        pass
    elif any(part for part in kind):
        pass
    return lambda sent=(yield): sent, lambda: (yield)


def targets(subject):
    with subject as (opened, [*others]), subject as subject.field:
        try:
            pass
        except* ValueError as error:
            pass
    match subject:
        case [head, *tail] | {"key": head, **tail} as whole:
            return lambda: (head, whole, error, opened)


class Private:
    def method(self, __given):
        global __shared
        import os as __module

        __shared = __count = 0

        def __inner():
            nonlocal __count
            return __given, __error, __rest, __module, __Class

        class __Class:
            pass

        try:
            pass
        except ValueError as __error:
            match __given:
                case [__first, *__rest]:
                    pass
                case {**__others}:
                    pass
