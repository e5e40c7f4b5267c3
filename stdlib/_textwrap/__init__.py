"""The parts of `textwrap`."""
