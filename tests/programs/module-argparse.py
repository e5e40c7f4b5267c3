"""argparse: seeded parsers, their help at several widths, and seeded command lines."""

import argparse
import os
import random
import sys
import tempfile
from pathlib import Path

seed = 11
dice = random.Random(seed + sum(map(int, sys.argv[1:])))
WORDS = ["1", "2", "x", "-3", "--", "-v", "-vv", "-vq", "-q", "-n", "-n2", "--num", "--num=1", "--nu", "--name", "--n"]
WORDS += ["-t", "--tag=a", "--fast", "--slow", "--no-colour", "--what", "-", "a b", "-vx", "--verbose=1"]
TEXTS = [None, "short", "the default is %(default)s, in %(prog)s", "a rather long text that has to be\nwrapped " * 3, argparse.SUPPRESS]
FORMATTERS = [argparse.HelpFormatter, argparse.RawTextHelpFormatter, argparse.ArgumentDefaultsHelpFormatter]


class Refused(Exception):
    pass


class Parser(argparse.ArgumentParser):
    def error(self, message):
        raise Refused(message)


class Shout(argparse.Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, f"{option_string} {values.upper()}")


def even(text):
    if int(text) % 2:
        raise argparse.ArgumentTypeError("not even")
    return int(text)


def count():
    return dice.choice([None, None, "?", "*", "+", 2])


def drawn():
    parser = Parser(dice.choice(["tool", "a-tool-with-a-long-name"]), description=dice.choice(TEXTS[:2] + TEXTS[3:]), epilog="See %(prog)s.", formatter_class=dice.choice(FORMATTERS))
    parser.add_argument("-v", "--verbose", action="count", help=dice.choice(TEXTS))
    parser.add_argument("-q", action="store_false", help=dice.choice(TEXTS))
    parser.add_argument("-n", "--num", type=int, nargs=count(), default="7", required=dice.random() < 0.1, help=dice.choice(TEXTS))
    group = parser.add_argument_group("more", dice.choice(TEXTS[:2]))
    group.add_argument("--name", nargs="?", const="c", choices=["c", "x"], help=dice.choice(TEXTS))
    group.add_argument("-t", "--tag", action=dice.choice(["append", "extend"]), nargs=dice.choice([None, "*", "+", 2]), metavar="T")
    either = parser.add_mutually_exclusive_group(required=dice.random() < 0.1)
    either.add_argument("--fast", action="store_true")
    either.add_argument("--slow", action="store_const", const=9)
    parser.add_argument("--colour", action=argparse.BooleanOptionalAction, default=True)
    for name in ["first", "second"][: dice.randrange(3)]:
        parser.add_argument(name, nargs=dice.choice([count(), "*", argparse.REMAINDER]), help=dice.choice(TEXTS))
    return parser


def attempt(parser, words):
    try:
        print(words, parser.parse_args(words))
    except Refused as error:
        print(words, error)
    except SystemExit as error:
        print(words, error.code)


for _ in range(120):
    os.environ["COLUMNS"] = dice.choice(["36", "60", "80", "200"])
    parser = drawn()
    parser.print_help()
    for _ in range(20):
        attempt(parser, dice.choices(WORDS, k=dice.randrange(5)))

os.environ["COLUMNS"] = "80"
common = argparse.ArgumentParser(add_help=False)
common.add_argument("--db", type=Path, default="a/b")
top = argparse.ArgumentParser("top", parents=[common])
top.add_argument("--version", action="version", version="%(prog)s 1.0")
top.add_argument("--shout", action=Shout)
commands = top.add_subparsers(title="commands", dest="command", required=True)
add = commands.add_parser("add", aliases=["a"], help="add some")
add.add_argument("sizes", nargs="+", type=even)
add.add_argument("--pair", nargs=2, metavar=("X", "Y"), type=float)
add.set_defaults(run=lambda args: sum(args.sizes))
commands.add_parser("list", help="list all")
for line in ["-h", "add -h", "--version", "", "nope", "a 3", "list --shout x", "--shout x list"]:
    attempt(top, line.split())
args, rest = top.parse_known_args("--db c add 2 4 --pair 1 2 --odd".split())
args.extra = 1
print(args.run(args), args.db.name, args.pair, rest, sorted(vars(args)), "db" in args, hasattr(args, "none"))


class Roomy(argparse.ArgumentDefaultsHelpFormatter, argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog):
        super().__init__(prog, width=70)
        self._max_help_position = 40

    def _split_lines(self, text, width):
        return text[2:].splitlines() if text.startswith("R|") else super()._split_lines(text, width) + [""]

    def _format_action_invocation(self, action):
        if not action.option_strings or action.nargs == 0:
            return super()._format_action_invocation(action)
        return ", ".join(action.option_strings) + " " + self._format_args(action, action.dest.upper())

    def start_section(self, heading):
        super().start_section(heading.capitalize())

    def add_usage(self, usage, actions, groups, prefix=None):
        super().add_usage(usage, actions, groups, "Usage: " if prefix is None else prefix)


class FromEnvironment(argparse.Action):
    def __init__(self, variable, required=True, default=None, **kwargs):
        default = os.environ.get(variable, default)
        super().__init__(default=default, required=required and default is None, **kwargs)

    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, (values, self.type, self.choices, self.metavar))


class Options(argparse.Namespace):
    port: int
    width: str
    level: int = 3


def add_commands(commands: argparse._SubParsersAction) -> None:
    commands.add_parser("stop", help="R|one\ntwo").add_argument("code", type=int, choices=range(2**40), metavar="CODE")


tool = Parser("tool", description="As\n  it is", formatter_class=Roomy, fromfile_prefix_chars="@")
tool._optionals.title = "flags"
tool.add_argument("-w", "--width", action=FromEnvironment, variable="COLUMNS", default="9", choices=("1", "2"), help="of %(choices)s")
tool.add_argument("-p", "--port", type=int, default=80, help="a %(type)s")
tool.add_argument("--level", type=int)
tool.add_argument("--source", type=argparse.FileType(encoding="utf-8"), default="-")
tool.add_argument("--raw", type=argparse.FileType("rb"))
add_commands(tool.add_subparsers(dest="command"))
tool.print_help()
options = tool.parse_args(["-p", "8"], Options())
print(options.port + 1, options.width, options.level, options.source is sys.stdin, [it.dest for it in tool._actions], tool._actions[2])
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("more").write_text("--source\nmore\n--raw=more\n-w\n2\n")
    args = tool.parse_args(["@more", "stop", "5"])
    with args.source, args.raw:
        print(args.source.readline(), args.raw.read(3), args.width, args.code)
    for line in ["@none", "--raw none", "stop x"]:
        attempt(tool, line.split())
    os.chdir("..")
typed = argparse.ArgumentParser("typed", formatter_class=lambda prog: argparse.MetavarTypeHelpFormatter(prog, 4, 30))
typed.add_argument("--size", type=float, nargs=2)
typed.print_help()
for _ in range(30):
    parser = drawn()
    for _ in range(10):
        try:
            print(parser.parse_known_intermixed_args(dice.choices(WORDS, k=dice.randrange(6))))
        except (Refused, TypeError) as error:
            print(error)
