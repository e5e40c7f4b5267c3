"""Builds a file of kernels with postc, and compares it with its source and with postpyc's build."""

import ctypes
import importlib.util
import itertools
import json
import os
import re
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np

FLOATS = [-7.5, -2.0, -0.75, -1e-3, 0.0, 1e-8, 0.02, 0.3, 0.5, 0.97, 1.0, 1.9, 2.5, 8.0, 13.25, 40.0]
SAMPLES = {"Float64": FLOATS, "Int64": [0, 1, 2, 5], "Bool": [False, True]}
C_TYPES = {"Float64": ctypes.c_double, "Int64": ctypes.c_int64, "Bool": ctypes.c_bool}


def postc(*arguments):
    subprocess.run([os.environ["POSTC"], "build", "--standard", *arguments], check=True, stdout=subprocess.DEVNULL)


def load(name, path):
    specification = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


def interface(stem):
    """The manifest without its kernel symbols, and the header's declarations."""
    manifest = json.loads(Path(f"{stem}.json").read_text())
    for export in manifest["exports"]:
        del export["kernel_symbol"]
    code = re.sub(r"/\*.*?\*/", "", Path(f"{stem}.h").read_text(), flags=re.S)
    lines = [line.strip() for line in code.splitlines()]
    return manifest, [line for line in lines if line.endswith(";") and "postc_" not in line]


def agree_on_interface(entry):
    flags = [str(entry), "--emit-header", "--emit-manifest", "-o"]
    postc(*flags, "ours.so")
    postpyc = [Path(sys.executable).with_name("postpyc"), "build", *flags, "theirs.so"]
    subprocess.run(postpyc, check=True, stdout=subprocess.DEVNULL)
    assert interface("ours") == interface("theirs"), (interface("ours"), interface("theirs"))


def agree(name, found, expected, operands):
    # Our routines for exp, log and the like may differ from CPython's in the last bit.
    is_close = np.isclose(found, expected, rtol=1e-11, atol=1e-14, equal_nan=True)
    assert np.shape(found) == np.shape(expected) and is_close.all(), (name, operands, found, expected)


def agree_on_values(entry, name, source):
    """Calls every export through C and as a ufunc. Returns how many results were compared."""
    postc(str(entry), "--shared", "--emit-manifest", "-o", f"lib{name}.so")
    postc(str(entry), "--ext-module", "--module-name", name, "-o", f"{name}.abi3.so")
    library, native = ctypes.CDLL(f"./lib{name}.so"), load(name, f"{name}.abi3.so")
    warnings.simplefilter("ignore", RuntimeWarning)
    compared = 0
    for export in json.loads(Path(f"lib{name}.json").read_text())["exports"]:
        ufunc, interpreted = getattr(native, export["name"]), getattr(source, export["name"])
        assert isinstance(ufunc, np.ufunc)
        dtypes = [param["dtype"] for param in export["params"][: ufunc.nin]]
        if ufunc.signature is not None:
            cores = re.findall(r"\((.*?)\)", ufunc.signature)[: ufunc.nin]
            random = np.random.default_rng(1)
            shapes = [[3] + [ord(axis) % 5 + 1 for axis in core.split(",")] for core in cores]
            operands = [random.normal(size=shape) for shape in shapes]
            agree(export["name"], ufunc(*operands), interpreted(*operands), operands)
            compared += 1
            continue
        function = getattr(library, export["c_symbol"])
        function.argtypes = [C_TYPES[dtype] for dtype in dtypes]
        function.restype = C_TYPES.get(export["return_dtype"])
        for operands in itertools.product(*[SAMPLES[dtype] for dtype in dtypes]):
            if export["name"] == "frexp" and operands[0] < 0:
                continue  # The example's loop never ends.
            try:
                expected = interpreted(*operands)
            except (ArithmeticError, ValueError, TypeError):
                continue  # Native numerics give inf or nan.
            if isinstance(expected, complex):
                continue  # And nan for the root of a negative number.
            agree(export["name"], ufunc(*operands), expected, operands)
            if function.restype is not None:
                agree(export["name"], function(*operands), expected, operands)
            compared += 1
    return compared
