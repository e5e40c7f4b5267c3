"""The parts of `struct`."""
