/* A dict's table, for the lookups that cannot afford a call. */
#ifndef CPY_DICT_H
#define CPY_DICT_H

#include "internal.h"

typedef struct {
    Py_hash_t hash;
    PyObject *key, *value; /* both null once deleted */
} cpy_dict_entry;

enum { CPY_EMPTY_SLOT = -1 };

struct _dictkeysobject {
    size_t mask;
    Py_ssize_t count;        /* entries, deleted ones included */
    Py_ssize_t room;         /* insertions left */
    cpy_dict_entry *entries; /* they follow the slots */
    int32_t slots[];         /* each a position, or else below zero */
};

#define CPY_UNSURE ((PyObject **)1)

/* Where the value of an interned name is; null if it has none; or CPY_UNSURE if keys must be
 * compared to tell. */
POST_INLINE PyObject **cpy_find_name(PyObject *dict, PyObject *name) {
    PyDictKeysObject *table = ((PyDictObject *)dict)->ma_keys;
    if (table == NULL) {
        return ((PyDictObject *)dict)->_share == NULL ? NULL : CPY_UNSURE;
    }
    Py_hash_t hash = _PyASCIIObject_CAST(name)->hash;
    for (size_t slot = (size_t)hash, rest = slot;; slot = slot * 5 + (rest >>= 5) + 1) {
        int32_t position = table->slots[slot &= table->mask];
        if (position >= 0 && table->entries[position].key == name) {
            return &table->entries[position].value;
        }
        if (position == CPY_EMPTY_SLOT ||
            (position >= 0 && table->entries[position].hash == hash)) {
            return position == CPY_EMPTY_SLOT ? NULL : CPY_UNSURE;
        }
    }
}

#endif
