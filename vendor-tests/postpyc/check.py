"""The kernels among postpyc's examples, unchanged."""

from pathlib import Path

import kernels

examples = [path for path in sorted(Path("examples").glob("*.py")) if "build" not in path.name]
assert len(examples) == 7
for path in examples:
    assert kernels.agree_on_values(path, path.stem, kernels.load("source", path)) > 0
    # postpyc refuses a `__main__` guard, and this one's list.
    if path.stem != "guvectorize_norm":
        Path(path.name).write_text(path.read_text().split("if __name__")[0])
        kernels.agree_on_interface(path.name)
print("checked")
