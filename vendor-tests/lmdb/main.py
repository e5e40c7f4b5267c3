# postc: slow
# postc: keeps
# Its C variables keep its exceptions and other objects.
"""A database. Transactions, cursors, buffers and weak references; sources that its build patches."""

import os
from typing import Any

import lmdb


def main() -> None:
    path = os.environ.get("TMPDIR", "/tmp") + f"/postc-lmdb-{os.getpid()}"
    store: Any = lmdb.open(path, subdir=False, max_dbs=2, map_size=1 << 20, lock=False)
    with store.begin(write=True) as change:
        for number in range(5):
            change.put(f"key{number}".encode(), bytes([number]) * number)
        print(change.put(b"key1", b"again", overwrite=False), change.delete(b"key0"))
    try:
        with store.begin(write=True) as change:
            change.put(b"lost", b"x")
            raise KeyError("undo")
    except KeyError:
        pass
    with store.begin(buffers=True) as view:
        print(bytes(view.get(b"key3")), view.get(b"lost"), view.get(b"absent", b"default"))
    with store.begin() as view:
        cursor: Any = view.cursor()
        print(cursor.set_range(b"key2"), cursor.item(), list(cursor.iterprev(values=False)))
        try:
            view.put(b"a", b"b")
        except lmdb.ReadonlyError as error:
            print(type(error).__name__, isinstance(error, lmdb.Error))
        try:
            view.get("text")
        except TypeError as error:
            print(error)
    print(store.stat()["entries"], store.max_key_size() > 0, lmdb.__version__)
    try:
        lmdb.open(path, subdir=False, lock=False)
    except lmdb.Error as error:
        print("already open" in str(error))
    store.close()
    try:
        store.begin()
    except lmdb.Error as error:
        print(error)
    os.remove(path)
