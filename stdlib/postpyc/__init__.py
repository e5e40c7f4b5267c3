"""The names that programs written for postpyc import."""
