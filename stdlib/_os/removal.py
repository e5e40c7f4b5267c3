"""Removing a tree, so that a link which takes a folder's place meanwhile is not followed."""

from errno import EISDIR
from os.path import join

from _builtins.os_errors import raise_os_error
from _os.names import system_name
from _runtime import linux
from _runtime.os import os_error

_WORKING_FOLDER = -100


def remove_tree(path: str, goes_on: bool, forces: bool) -> None:
    """`forces` first gives the owner every right to each folder."""
    _remove_folder(_WORKING_FOLDER, path, path, goes_on, forces)


def _remove_folder(parent: int, name: str, path: str, goes_on: bool, forces: bool) -> None:
    folder = linux.open_folder(parent, system_name(name), forces)
    if folder < 0:
        raise_os_error(-folder, path)
    try:
        names = linux.list_folder(folder)
        if names is None:
            raise_os_error(os_error(), path)
        for inner in names.split("/")[:-1]:
            try:
                result = linux.unlinkat(folder, system_name(inner), False)
                if result == -EISDIR:
                    _remove_folder(folder, inner, join(path, inner), goes_on, forces)
                elif result < 0:
                    raise_os_error(-result, join(path, inner))
            except OSError:
                if not goes_on:
                    raise
    finally:
        linux.close(folder)
    if (result := linux.unlinkat(parent, system_name(name), True)) < 0:
        raise_os_error(-result, path)
