import operator as op
from collections import ChainMap
from functools import reduce


def read(tokens):
    token = tokens.pop(0)
    if token == "(":
        form = []
        while tokens[0] != ")":
            form.append(read(tokens))
        del tokens[0]
        return form
    try:
        return int(token)
    except ValueError:
        return token


class Closure:
    def __init__(self, params, body, env):
        self.params, self.body, self.env = params, body, env

    def __call__(self, *args):
        return evaluate(self.body, self.env.new_child(dict(zip(self.params, args))))

    def __str__(self):
        return "<fn/%d>" % len(self.params)


def evaluate(form, env):
    match form:
        case int():
            return form
        case str():
            if form not in env:
                raise NameError(form)
            return env[form]
        case ["quote", datum]:
            return datum
        case ["if", test, yes, no]:
            return evaluate(yes if evaluate(test, env) else no, env)
        case ["def", name, value]:
            env[name] = evaluate(value, env)
            return env[name]
        case ["fn", [*params], body]:
            return Closure(params, body, env)
        case [head, *rest]:
            return evaluate(head, env)(*(evaluate(arg, env) for arg in rest))


def variadic(func):
    return lambda *args: reduce(func, args)


scope = ChainMap({
    "+": variadic(op.add),
    "-": variadic(op.sub),
    "*": variadic(op.mul),
    "<": op.lt,
    "map": lambda f, xs: [f(x) for x in xs],
})

SESSION = """(def fib (fn (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))
(map fib (quote (1 5 10 12)))
(def scale (fn (k) (fn (x) (* k x))))
((scale 6) (+ 1 2 4))
(launch 3)"""

for line in SESSION.splitlines():
    try:
        print("=>", evaluate(read(line.replace("(", " ( ").replace(")", " ) ").split()), scope))
    except NameError as e:
        print("unbound symbol:", e)
