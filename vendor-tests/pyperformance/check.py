"""pyperformance's benchmarks, which have no annotations, agree with CPython as they stand."""

import os
import shutil
import subprocess
from pathlib import Path

# What a benchmark's own run leaves unshown. The rest print their result, or raise if it is wrong.
PROBES = {
    "chaos": """
points = [bench.GVector(1.5, 3.25, 0), bench.GVector(1.25, 5.5, 0), bench.GVector(3, 5.75, 0), bench.GVector(1.5, 4.25, 0)]
bench.Chaosgame([bench.Spline(points, 3, [0, 0, 0, 1, 1, 1])], 0.25).create_image_chaos(40, 40, 900, "image.ppm", 7)
with open("image.ppm", "rb") as image:
    print(image.read().hex())
""",
    "nbody": "bench.offset_momentum(bench.BODIES['sun']); bench.advance(0.01, 1000); print(round(bench.report_energy(), 12))",
    "nqueens": "print(list(bench.n_queens(6)))",
    "raytrace": """
bench.bench_raytrace(1, 24, 24, "image.ppm")
with open("image.ppm", "rb") as image:
    print(image.read().hex())
""",
    "scimark": """
grid = bench.Array2D(8, 8, [[x * y % 5 for x in range(8)] for y in range(8)])
bench.SOR_execute(1.25, grid, 3, bench.Array2D)
numbers = bench.Random(7).RandomVector(16)
bench.FFT_transform(16, numbers)
print(list(grid.data), list(numbers), bench.MonteCarlo(1000))
bench.bench_LU(1, 20), bench.bench_SparseMatMult(1, 100, 500)
""",
    "spectral_norm": "print(bench.eval_AtA_times_u(bench.eval_AtA_times_u([1] * 20)))",
}
WHOLE = ["deltablue", "fannkuch", "float", "go", "hexiom", "meteor_contest", "richards"]


def agrees(entry):
    command = [os.environ["POSTC"], "diff", entry.name]
    ran = subprocess.run(command, cwd=entry.parent, capture_output=True, text=True)
    assert ran.returncode == 0 and "exit status 0" in ran.stdout, f"{entry}\n{ran.stdout}{ran.stderr}"


for name in [*PROBES, *WHOLE]:
    folder = Path("pyperformance/data-files/benchmarks") / f"bm_{name}"
    shutil.copy(Path(__file__).with_name("pyperf.py"), folder)
    if name in PROBES:
        (folder / "probe.py").write_text(f"import run_benchmark as bench\n{PROBES[name]}\n")
    agrees(folder / ("probe.py" if name in PROBES else "run_benchmark.py"))
print("checked")
