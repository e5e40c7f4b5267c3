"""Dataclasses. The compiler generates `__init__`; the other methods are mixins."""

from _builtins.support import FrozenInstanceError as FrozenInstanceError

dataclass = __intrinsic__("dataclass")
field = __intrinsic__("field")
replace = __intrinsic__("replace")
