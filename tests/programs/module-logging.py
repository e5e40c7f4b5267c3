# postc: not-on wasm32-wasi, as it uses tempfile; x86_64-windows-gnu, likewise
"""logging: the tree, filters, a program's own handlers and formatters, and rotating files."""

import logging
import logging.handlers
import os
import re
import sys
import tempfile
from pathlib import Path


class Keeper(logging.Handler):
    def __init__(self):
        super().__init__(logging.INFO)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class Terse(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"{record.levelname[0]} {record.getMessage()} {getattr(record, 'user', '-')}"


class Stamp(logging.Filter):
    def filter(self, record):
        record.unit = "u1"
        return record.levelno != logging.ERROR


class Costly:
    def __str__(self):
        print("formatted")
        return "costly"


logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)-8s %(name)s: %(message)s")
deep = logging.getLogger("app.net.tcp")
deep.info("%d%% of %s, %r", 50, "a", [1.5])
deep.debug("%s", Costly())
deep.warning("100% text %s")
logging.error("%(a)s", {"a": "named"})
app = logging.getLogger("app")
app.setLevel(logging.DEBUG)
deep.debug(Costly())
print(deep.parent, app.getChild("net"), deep.parent, logging.getLogger(), deep.isEnabledFor(5), logging.getLevelName(30))

keeper = Keeper()
keeper.setFormatter(Terse())
app.addHandler(keeper)
app.propagate = False
deep.info("in", extra={"user": "ann"})
deep.debug("too low")
keeper.addFilter(Stamp())
keeper.addFilter(lambda record: "secret" not in record.getMessage())
keeper.setFormatter(logging.Formatter("{unit}|{levelno:>3}|{message}", style="{"))
for level in (logging.ERROR, logging.CRITICAL, 25):
    app.log(level, "at %s", level)
app.critical("a secret")
logging.disable(logging.WARNING)
app.warning("off")
logging.disable(logging.NOTSET)
print(keeper.lines)

keeper = Keeper()
keeper.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
app.handlers.clear()
app.addHandler(keeper)
try:
    raise KeyError("k")
except KeyError:
    app.exception("failed")
lines = keeper.lines[0].splitlines()
print(re.sub(r"\d", "0", lines[0]), lines[1], lines[-1])
for bad in [lambda: app.setLevel("LOUD"), lambda: app.info("x", extra={"name": 1}), lambda: logging.Formatter("plain")]:
    try:
        bad()
    except (ValueError, KeyError) as error:
        print(error)

with tempfile.TemporaryDirectory() as folder:
    rotating = logging.handlers.RotatingFileHandler(Path(folder, "log"), maxBytes=30, backupCount=2, encoding="utf-8")
    logging.basicConfig(handlers=[rotating], force=True, format="%(message)s")
    for number in range(12):
        logging.warning("línea %d", number)
    logging.shutdown()
    print([(name, Path(folder, name).read_text("utf-8")) for name in sorted(os.listdir(folder))])
