"""The parts of the interpreter that are written in Python."""
