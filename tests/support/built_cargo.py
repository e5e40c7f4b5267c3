#!/usr/bin/env python3
"""Cargo for maturin, but that a build is answered with BUILT_BINARY. REAL_CARGO does all else."""

import json
import os
import subprocess
import sys

cargo, arguments = os.environ["REAL_CARGO"], sys.argv[1:]
if arguments[0] != "rustc":
    os.execv(cargo, [cargo, *arguments])

manifest = arguments[arguments.index("--manifest-path") + 1]
ask = [cargo, "metadata", "--no-deps", "--format-version=1", "--manifest-path", manifest]
[package] = json.loads(subprocess.check_output(ask))["packages"]
[target] = [target for target in package["targets"] if target["kind"] == ["bin"]]
artifact = {
    "reason": "compiler-artifact",
    "package_id": package["id"],
    "manifest_path": manifest,
    "target": target,
    "profile": {"opt_level": "1", "debug_assertions": True, "overflow_checks": True, "test": False},
    "features": [],
    "filenames": [os.environ["BUILT_BINARY"]],
    "executable": os.environ["BUILT_BINARY"],
    "fresh": True,
}
print(json.dumps(artifact))
