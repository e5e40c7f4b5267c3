"""These imports change nothing: annotations are never evaluated, and the rest is Python 3."""

annotations = __intrinsic__("no_effect")
absolute_import = __intrinsic__("no_effect")
division = __intrinsic__("no_effect")
generator_stop = __intrinsic__("no_effect")
generators = __intrinsic__("no_effect")
nested_scopes = __intrinsic__("no_effect")
print_function = __intrinsic__("no_effect")
unicode_literals = __intrinsic__("no_effect")
with_statement = __intrinsic__("no_effect")
