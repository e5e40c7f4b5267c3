"""Programs that lean on Python's run-time protocols: dispatch by class, attributes by name, classes that change."""

# ruff: noqa: F401
import chain_maps
import class_decorators
import exit_stacks
import mini_orm
import namespaces
import puzzle_search
import single_dispatch
import tiny_lisp
import user_containers

print("imported")
