import lmdb

STORE = lmdb.open("store", subdir=False, lock=False, sync=False)


def step(index: int) -> None:
    with STORE.begin(write=True) as change:
        change.put(b"key", str(index).encode())
        change.cursor().first(), change.get(b"key")
