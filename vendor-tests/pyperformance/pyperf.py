"""As much of pyperf as pyperformance's benchmarks use. Each is run, and what it gives is printed."""

import sys
from time import perf_counter


class Options:
    """The defaults that a benchmark declares, unless `--NAME=VALUE` is given."""

    def __init__(self):
        self.given = dict(word.removeprefix("--").split("=") for word in sys.argv[1:])
        self.filename = self.given.get("filename")

    def add_argument(self, flag, default=None, type=None, help=None, metavar=None, choices=None):
        name = flag.removeprefix("--")
        if isinstance(default, int):
            number = int(self.given.get(name, str(default)))
            if name == "width":
                self.width = number
            elif name == "height":
                self.height = number
            elif name == "iterations":
                self.iterations = number
            elif name == "level":
                self.level = number
            else:
                self.rng_seed = number
        elif isinstance(default, float):
            self.thickness = default
        elif isinstance(default, str):
            self.reference = default


class Runner:
    def __init__(self, add_cmdline_args=None):
        self.metadata = {}
        self.argparser = Options()
        self.loops = int(self.argparser.given.get("loops", "1"))

    def parse_args(self):
        return self.argparser

    def bench_func(self, name, function, *args):
        start = perf_counter()
        for _ in range(self.loops - 1):
            function(*args)
        print(name, function(*args))
        self.report(name, start)

    def bench_time_func(self, name, function, *args):
        start = perf_counter()
        function(self.loops, *args)
        print(name)
        self.report(name, start)

    def report(self, name, start):
        if "loops" in self.argparser.given:
            print(name, perf_counter() - start, file=sys.stderr)
