"""The parts of `pathlib`."""
