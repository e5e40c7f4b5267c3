/* dict: entries in insertion order, and an open-addressed table of their positions. */
#include "internal.h"

#define DICT(object) ((PyDictObject *)(object))

typedef struct {
    Py_hash_t hash;
    PyObject *key, *value; /* both null once deleted */
} entry;

/* Each slot holds a position or one of these. At most two thirds of the slots are ever not empty.
 */
enum { EMPTY = -1, DELETED = -2, FAILED = -3, SLOTS_MIN = 8 };

struct _dictkeysobject {
    size_t mask;
    Py_ssize_t count; /* entries, deleted ones included */
    Py_ssize_t room;  /* insertions left */
    entry *entries;   /* they follow the slots */
    Py_ssize_t slots[];
};

typedef struct {
    size_t slot, perturbation;
} probe;

static probe first_probe(PyDictKeysObject *table, Py_hash_t hash) {
    return (probe){(size_t)hash & table->mask, (size_t)hash};
}

static void advance(PyDictKeysObject *table, probe *at) {
    at->perturbation >>= 5;
    at->slot = (at->slot * 5 + at->perturbation + 1) & table->mask;
}

/* The slot on the hash's path that holds `content`. */
static Py_ssize_t *slot_holding(PyDictKeysObject *table, Py_hash_t hash, Py_ssize_t content) {
    probe at = first_probe(table, hash);
    while (table->slots[at.slot] != content) {
        advance(table, &at);
    }
    return &table->slots[at.slot];
}

static void append_entry(PyDictKeysObject *table, entry added) {
    *slot_holding(table, added.hash, EMPTY) = table->count;
    table->entries[table->count++] = added;
    table->room--;
}

static int rebuild(PyDictObject *dict) {
    size_t slots = SLOTS_MIN;
    while (slots < (size_t)dict->ma_used * 3) {
        slots *= 2;
    }
    size_t room = slots * 2 / 3;
    PyDictKeysObject *old = dict->ma_keys,
                     *table = slots > POST_BLOCK_MAX / (2 * sizeof(entry))
                                  ? NULL
                                  : PyMem_Malloc(sizeof *table + slots * sizeof(Py_ssize_t) +
                                                 room * sizeof(entry));
    if (table == NULL) {
        return cpy_status(PyErr_NoMemory());
    }
    *table = (PyDictKeysObject){slots - 1, 0, (Py_ssize_t)room, (entry *)(table->slots + slots)};
    memset(table->slots, 0xFF, slots * sizeof(Py_ssize_t));
    for (Py_ssize_t position = 0; old != NULL && position < old->count; position++) {
        if (old->entries[position].key != NULL) {
            append_entry(table, old->entries[position]);
        }
    }
    dict->ma_keys = table;
    PyMem_Free(old);
    return 0;
}

/* A position, EMPTY or FAILED. If comparing keys changes the dict, it starts again. */
static Py_ssize_t search(PyDictObject *dict, PyObject *key, Py_hash_t hash) {
    PyDictKeysObject *table = dict->ma_keys;
    if (table == NULL) {
        return EMPTY;
    }
    for (probe at = first_probe(table, hash);; advance(table, &at)) {
        Py_ssize_t position = table->slots[at.slot];
        if (position == EMPTY || (position >= 0 && table->entries[position].key == key)) {
            return position;
        }
        if (position == DELETED || table->entries[position].hash != hash) {
            continue;
        }
        uint64_t version = dict->ma_version_tag;
        PyObject *candidate = Py_NewRef(table->entries[position].key);
        int equal = PyUnicode_CheckExact(key) && PyUnicode_CheckExact(candidate)
                        ? cpy_str_equal(candidate, key)
                        : PyObject_RichCompareBool(candidate, key, Py_EQ);
        Py_DECREF(candidate);
        if (equal >= 0 && dict->ma_version_tag != version) {
            return search(dict, key, hash);
        }
        if (equal != 0) {
            return equal < 0 ? FAILED : position;
        }
    }
}

static bool is_dict(PyObject *object) {
    return (object != NULL && PyDict_Check(object)) || cpy_bad_call();
}

static Py_ssize_t locate(PyObject *dict, PyObject *key, Py_hash_t *hash) {
    if (!is_dict(dict)) {
        return FAILED;
    }
    *hash = PyUnicode_CheckExact(key) && _PyASCIIObject_CAST(key)->hash != -1
                ? _PyASCIIObject_CAST(key)->hash
                : PyObject_Hash(key);
    return *hash == -1 ? FAILED : search(DICT(dict), key, *hash);
}

static entry *entry_at(PyObject *dict, Py_ssize_t position) {
    return &DICT(dict)->ma_keys->entries[position];
}

/* Returns the value that the key has afterwards, borrowed. */
static PyObject *store(PyObject *self, PyObject *key, PyObject *value, bool replace) {
    PyDictObject *dict = DICT(self);
    Py_hash_t hash = 0;
    Py_ssize_t position = locate(self, key, &hash);
    if (position >= 0 && !replace) {
        return entry_at(self, position)->value;
    }
    if (position >= 0) {
        Py_SETREF(entry_at(self, position)->value, Py_NewRef(value));
        return value;
    }
    if (position == FAILED ||
        ((dict->ma_keys == NULL || dict->ma_keys->room == 0) && rebuild(dict) < 0)) {
        return NULL;
    }
    append_entry(dict->ma_keys, (entry){hash, Py_NewRef(key), Py_NewRef(value)});
    dict->ma_used++;
    dict->ma_version_tag++;
    return value;
}

/* The caller takes over the key and the value. */
static entry take(PyObject *self, Py_ssize_t position) {
    PyDictKeysObject *table = DICT(self)->ma_keys;
    entry taken = table->entries[position];
    *slot_holding(table, taken.hash, position) = DELETED;
    table->entries[position] = (entry){0, NULL, NULL};
    while (table->count > 0 && table->entries[table->count - 1].key == NULL) {
        table->count--;
    }
    DICT(self)->ma_used--;
    DICT(self)->ma_version_tag++;
    return taken;
}

PyObject *PyDict_New(void) { return PyType_GenericAlloc(&PyDict_Type, 0); }
Py_ssize_t PyDict_Size(PyObject *dict) { return is_dict(dict) ? PyDict_GET_SIZE(dict) : -1; }
int PyDict_SetItem(PyObject *dict, PyObject *key, PyObject *value) {
    return store(dict, key, value, true) == NULL ? -1 : 0;
}
PyObject *PyDict_SetDefault(PyObject *dict, PyObject *key, PyObject *fallback) {
    return store(dict, key, fallback, false);
}

int PyDict_Contains(PyObject *dict, PyObject *key) {
    Py_ssize_t position = locate(dict, key, &(Py_hash_t){0});
    return position == FAILED ? -1 : position >= 0;
}

PyObject *PyDict_GetItemWithError(PyObject *dict, PyObject *key) {
    Py_ssize_t position = locate(dict, key, &(Py_hash_t){0});
    return position < 0 ? NULL : entry_at(dict, position)->value;
}

PyObject *PyDict_GetItem(PyObject *dict, PyObject *key) {
    PyObject *pending = PyErr_GetRaisedException(), *value = PyDict_GetItemWithError(dict, key);
    PyErr_SetRaisedException(pending);
    return value;
}

PyObject *PyDict_GetItemString(PyObject *dict, const char *key) {
    PyObject *pending = PyErr_GetRaisedException(), *text = PyUnicode_FromString(key);
    PyObject *value = text == NULL ? NULL : PyDict_GetItemWithError(dict, text);
    Py_XDECREF(text);
    PyErr_SetRaisedException(pending);
    return value;
}

PyObject *_PyDict_Pop(PyObject *dict, PyObject *key, PyObject *fallback) {
    Py_ssize_t position = locate(dict, key, &(Py_hash_t){0});
    if (position >= 0) {
        entry taken = take(dict, position);
        Py_DECREF(taken.key);
        return taken.value;
    }
    if (position == EMPTY && fallback == NULL) {
        _PyErr_SetKeyError(key);
    }
    return position == EMPTY ? Py_XNewRef(fallback) : NULL;
}

int PyDict_DelItem(PyObject *dict, PyObject *key) {
    return cpy_status(_PyDict_Pop(dict, key, NULL));
}

int cpy_dict_assign(PyObject *self, PyObject *key, PyObject *value) {
    return value == NULL ? PyDict_DelItem(self, key) : PyDict_SetItem(self, key, value);
}

int PyDict_SetItemString(PyObject *dict, const char *key, PyObject *value) {
    PyObject *text = PyUnicode_FromString(key);
    int status = text == NULL ? -1 : cpy_dict_assign(dict, text, value);
    Py_XDECREF(text);
    return status;
}

int PyDict_DelItemString(PyObject *dict, const char *key) {
    return PyDict_SetItemString(dict, key, NULL);
}

PyObject *cpy_dict_pop_last(PyObject *dict) {
    PyObject *pair = PyTuple_New(2);
    if (pair != NULL) {
        entry taken = take(dict, DICT(dict)->ma_keys->count - 1);
        PyTuple_SET_ITEM(pair, 0, taken.key);
        PyTuple_SET_ITEM(pair, 1, taken.value);
    }
    return pair;
}

void PyDict_Clear(PyObject *dict) {
    PyDictKeysObject *table = PyDict_Check(dict) ? DICT(dict)->ma_keys : NULL;
    if (table == NULL) {
        return;
    }
    DICT(dict)->ma_keys = NULL;
    DICT(dict)->ma_used = 0;
    DICT(dict)->ma_version_tag++;
    for (Py_ssize_t position = 0; position < table->count; position++) {
        Py_XDECREF(table->entries[position].key);
        Py_XDECREF(table->entries[position].value);
    }
    PyMem_Free(table);
}

int PyDict_Next(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value) {
    PyDictKeysObject *table = PyDict_Check(dict) ? DICT(dict)->ma_keys : NULL;
    while (table != NULL && (size_t)*position < (size_t)table->count) {
        entry *found = &table->entries[(*position)++];
        if (found->key != NULL) {
            if (key != NULL) {
                *key = found->key;
            }
            if (value != NULL) {
                *value = found->value;
            }
            return 1;
        }
    }
    return 0;
}

static PyObject *listed(PyTypeObject *view_type, PyObject *dict) {
    PyObject *result = is_dict(dict) ? cpy_dict_view(view_type, dict) : NULL;
    if (result != NULL) {
        Py_SETREF(result, PySequence_List(result));
    }
    return result;
}

PyObject *PyDict_Keys(PyObject *dict) { return listed(&PyDictKeys_Type, dict); }
PyObject *PyDict_Values(PyObject *dict) { return listed(&PyDictValues_Type, dict); }
PyObject *PyDict_Items(PyObject *dict) { return listed(&PyDictItems_Type, dict); }

/* Takes over both, either of which may be null. */
static int store_owned(PyObject *dict, PyObject *key, PyObject *value, bool replace) {
    int status = key == NULL || value == NULL || store(dict, key, value, replace) == NULL ? -1 : 0;
    Py_XDECREF(key);
    Py_XDECREF(value);
    return status;
}

int PyDict_Merge(PyObject *dict, PyObject *mapping, int override) {
    int status = is_dict(mapping == NULL ? NULL : dict) ? 0 : -1;
    PyObject *key, *value;
    if (status < 0 || (PyDict_Check(mapping) && Py_TYPE(mapping)->tp_iter == cpy_dict_iter)) {
        for (Py_ssize_t position = 0;
             status == 0 && PyDict_Next(mapping, &position, &key, &value);) {
            status = store_owned(dict, Py_NewRef(key), Py_NewRef(value), override);
        }
        return status;
    }
    PyObject *keys = PyMapping_Keys(mapping);
    for (Py_ssize_t index = 0; keys != NULL && status == 0 && index < Py_SIZE(keys); index++) {
        key = Py_NewRef(PyList_GET_ITEM(keys, index));
        status = store_owned(dict, key, PyObject_GetItem(mapping, key), override);
    }
    return cpy_status(keys) < 0 ? -1 : status;
}

int PyDict_Update(PyObject *dict, PyObject *mapping) { return PyDict_Merge(dict, mapping, 1); }

int PyDict_MergeFromSeq2(PyObject *dict, PyObject *pairs, int override) {
    PyObject *items = PySequence_List(pairs);
    int status = 0;
    for (Py_ssize_t index = 0; items != NULL && status == 0 && index < Py_SIZE(items); index++) {
        PyObject *pair = PySequence_Tuple(PyList_GET_ITEM(items, index));
        if (pair == NULL) {
            status =
                cpy_catch(PyExc_TypeError)
                    ? cpy_fail(
                          PyExc_TypeError,
                          "cannot convert dictionary update sequence element #%zd to a sequence",
                          index)
                    : -1;
        } else if (Py_SIZE(pair) != 2) {
            status =
                cpy_fail(PyExc_ValueError,
                         "dictionary update sequence element #%zd has length %zd; 2 is required",
                         index, Py_SIZE(pair));
        } else {
            status =
                store(dict, PyTuple_GET_ITEM(pair, 0), PyTuple_GET_ITEM(pair, 1), override) == NULL
                    ? -1
                    : 0;
        }
        Py_XDECREF(pair);
    }
    return cpy_status(items) < 0 ? -1 : status;
}

PyObject *PyDict_Copy(PyObject *dict) {
    PyObject *copy = is_dict(dict) ? PyDict_New() : NULL;
    if (copy != NULL && PyDict_Update(copy, dict) < 0) {
        Py_CLEAR(copy);
    }
    return copy;
}
