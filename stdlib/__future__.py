"""Annotations are never evaluated at run time, so this import changes nothing."""

annotations = __intrinsic__("no_effect")
