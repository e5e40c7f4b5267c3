"""`local`. The compiler sends each use of one of its attributes to `storage_of`."""

from __future__ import annotations

from typing import Callable

from _builtins.shutdown import Step
from _intrinsics import blank, named, unchecked_cast, visit
from _runtime.threads import thread_object, thread_serial


class _Stores(Step):
    """For each thread's serial number, an object of the class that holds its attributes."""

    by_thread: dict[int, local]

    def __init__(self) -> None:
        self.by_thread = {}

    def run(self) -> None:
        self.by_thread.pop(thread_serial(), None)


@named("_local")
class local:
    """The compiler gives it a table for its attributes."""

    _stores: _Stores | None  # None in a store
    _initialize: Callable[[local], None] | None

    def __init__(self) -> None:
        if self._stores is None:
            _begin(self)

    def _add_store(self, stores: _Stores) -> local:
        thread, store = thread_object(), visit(self, local, _blank_like)
        stores.by_thread[thread_serial()] = store
        if thread is not None and thread._at_end is not None:
            thread._at_end.append(stores)
        return store


def _blank_like[L](value: L) -> local:
    return blank(L)


def _begin(made: local) -> None:
    made._stores = stores = _Stores()
    made._add_store(stores)


def prepare_local[L, Ts, Ks](made: L, /, *args: Ts, **names: Ks) -> None:
    """Before a subclass's own `__init__`, which runs again in each other thread."""

    def initialize(same: local) -> None:
        unchecked_cast(same, L).__init__(*args, **names)

    _begin(made)
    unchecked_cast(made, local)._initialize = initialize


def storage_of[L](value: L) -> L:
    return unchecked_cast(_storage(value), L)


def _storage(value: local) -> local:
    stores = value._stores
    if stores is None:
        return value
    store = stores.by_thread.get(thread_serial())
    if store is None:
        store, initialize = value._add_store(stores), value._initialize
        try:
            if initialize is not None:
                initialize(value)
        except BaseException:
            stores.run()
            raise
    return store
