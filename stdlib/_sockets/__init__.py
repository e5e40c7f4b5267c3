"""The parts of `socket`."""
