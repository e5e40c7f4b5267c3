"""The parts of `random`."""
