"""`postc check` on each file of CPython's own library, which is not POST Python."""

import shutil
import sysconfig
from pathlib import Path

from common import execute


def run(sweep):
    library = Path(sysconfig.get_path("stdlib"))
    files = [path for path in sorted(library.rglob("*.py")) if "site-packages" not in path.parts]
    for path in [path for path in files if sweep.wants(str(path))][: sweep.count]:
        # Alone, it imports postc's modules; in place, each check would be of the whole library.
        shutil.copyfile(path, sweep.scratch / "module.py")
        ran = execute([sweep.postc, "check", "module.py"], sweep.scratch)
        sweep.tally["files"] += 1
        sweep.tally["with diagnostics"] += ran.status == 1
        if problem := ran.crash():
            sweep.fault(path, problem)
