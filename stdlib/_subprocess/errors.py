"""What goes wrong with a child."""

from __future__ import annotations

from typing import Any

from _signals.numbers import Signals


class SubprocessError(Exception):
    pass


class _WithOutput(SubprocessError):
    cmd: Any
    output: Any
    stderr: Any

    @property
    def stdout(self) -> Any:
        return self.output


class CalledProcessError(_WithOutput):
    returncode: int

    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        self.returncode, self.cmd, self.output, self.stderr = returncode, cmd, output, stderr

    def __str__(self) -> str:
        if self.returncode >= 0:
            return f"Command '{self.cmd}' returned non-zero exit status {self.returncode}."
        known = [repr(it) for it in Signals if it.value == -self.returncode]
        cause = known[0] if known else f"unknown signal {-self.returncode}"
        return f"Command '{self.cmd}' died with {cause}."


class TimeoutExpired(_WithOutput):
    timeout: int | float

    def __init__(
        self, cmd: Any, timeout: int | float, output: Any = None, stderr: Any = None
    ) -> None:
        self.cmd, self.timeout, self.output, self.stderr = cmd, timeout, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"
