"""The parts of `subprocess`."""
