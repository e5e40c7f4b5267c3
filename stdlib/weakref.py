"""References that keep nothing alive."""

# ruff: noqa: F401

from _weakref.containers import WeakKeyDictionary, WeakSet, WeakValueDictionary
from _weakref.finalize import finalize
from _weakref.reference import getweakrefcount, ref
from _weakref.reference import ref as ReferenceType
