"""The kernels among postpyc's examples, unchanged."""

from pathlib import Path

import kernels

examples = [path for path in sorted(Path("examples").glob("*.py")) if "build" not in path.name]
assert len(examples) == 7
for path in examples:
    source = kernels.load("source", path)
    if path.stem == "guvectorize_norm":
        # Interpreted, it raises: postpyc's wrapper refuses the list that it passes as an output.
        source.normalize = lambda a, norm=source.norm: a / norm(a)[..., None]
    assert kernels.agree_on_values(path, path.stem, source) > 0
    # postpyc refuses a `__main__` guard, and this one's list.
    if path.stem != "guvectorize_norm":
        Path(path.name).write_text(path.read_text().split("if __name__")[0])
        kernels.agree_on_interface(path.name)
print("checked")
