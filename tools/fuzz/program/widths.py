"""The sized types of a batch. Each batch gets a file like this, with its own choice."""

from numpy import float32 as Single
from numpy import int8 as Narrow
from numpy import int32 as Element
from numpy import uint16 as Other
from postyp import Int32 as ElementType

__all__ = ["Element", "ElementType", "Narrow", "Other", "Single"]
