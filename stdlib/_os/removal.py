"""Removing a tree. On Linux, a link which takes a folder's place meanwhile is not followed."""

import os
from errno import EISDIR
from os.path import isdir, islink, join, lexists

from _builtins.os_errors import raise_os_error
from _intrinsics import for_linux
from _os.names import system_name
from _runtime import linux
from _runtime.io import file_close
from _runtime.os import os_error
from _system import WINDOWS

_WORKING_FOLDER = -100


def remove_tree(path: str, goes_on: bool, forces: bool) -> None:
    """`forces` first gives the owner every right to each folder."""
    if for_linux():
        _remove_folder(_WORKING_FOLDER, path, path, goes_on, forces)
    else:
        _remove_by_names(path, goes_on, forces)


def _remove_by_names(path: str, goes_on: bool, forces: bool) -> None:
    _allow(path, forces)
    for name in os.listdir(path):
        inner = join(path, name)
        try:
            if isdir(inner) and not islink(inner) and not _remove_junction(inner):
                _remove_by_names(inner, goes_on, forces)
            elif lexists(inner):
                _allow(inner, forces and WINDOWS and not islink(inner))
                os.unlink(inner)
        except OSError:
            if not goes_on:
                raise
    os.rmdir(path)


def _remove_junction(path: str) -> bool:
    """Windows removes a junction as it does an empty folder, and leaves what it leads to."""
    try:
        if WINDOWS:
            os.rmdir(path)
        return WINDOWS
    except OSError:
        return False


def _allow(path: str, forces: bool) -> None:
    try:
        if forces:
            os.chmod(path, 0o700)
    except OSError:
        pass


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
        file_close(folder)
    if (result := linux.unlinkat(parent, system_name(name), True)) < 0:
        raise_os_error(-result, path)
