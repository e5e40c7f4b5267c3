"""Runs CPython's own tests inside a program that postc has built. See docs/interpreter.md."""
