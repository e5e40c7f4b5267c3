/* dict: entries in insertion order, and an open-addressed table of their positions. */
#include "dict.h"
#include "shared.h"

#define DICT(object) ((PyDictObject *)(object))

typedef cpy_dict_entry entry;

/* At most two thirds of the slots are ever not empty. */
enum { EMPTY = CPY_EMPTY_SLOT, DELETED = -2, FAILED = -3, SLOTS_MIN = 8 };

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
static int32_t *slot_holding(PyDictKeysObject *table, Py_hash_t hash, Py_ssize_t content) {
    probe at = first_probe(table, hash);
    while (table->slots[at.slot] != content) {
        advance(table, &at);
    }
    return &table->slots[at.slot];
}

static void append_entry(PyDictKeysObject *table, entry added) {
    *slot_holding(table, added.hash, EMPTY) = (int32_t)table->count;
    table->entries[table->count++] = added;
    table->room--;
}

static int rebuild(PyDictObject *dict, size_t wanted_slots) {
    size_t slots = SLOTS_MIN;
    while (slots < wanted_slots) {
        slots *= 2;
    }
    size_t room = slots * 2 / 3;
    PyDictKeysObject *old = dict->ma_keys,
                     *table = slots > Py_MIN(POST_BLOCK_MAX / (2 * sizeof(entry)), INT32_MAX)
                                  ? NULL
                                  : PyMem_Malloc(sizeof *table + slots * sizeof(int32_t) +
                                                 room * sizeof(entry));
    if (table == NULL) {
        return cpy_status(PyErr_NoMemory());
    }
    *table = (PyDictKeysObject){slots - 1, 0, (Py_ssize_t)room, (entry *)(table->slots + slots)};
    memset(table->slots, 0xFF, slots * sizeof(int32_t));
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
        int64_t found =
            dict->_share == NULL ? CPY_ABSENT : cpy_ask(dict->_share, CPY_FIND, 0, 0, key, NULL);
        return found == CPY_ABSENT ? EMPTY : found == CPY_REFUSED ? FAILED : (Py_ssize_t)found;
    }
    for (probe at = first_probe(table, hash);; advance(table, &at)) {
        Py_ssize_t position = table->slots[at.slot];
        if (position == EMPTY || (position >= 0 && table->entries[position].key == key)) {
            return position;
        }
        if (position == DELETED || table->entries[position].hash != hash) {
            continue;
        }
        PyObject *candidate = table->entries[position].key;
        if (PyUnicode_CheckExact(key) && PyUnicode_CheckExact(candidate)) {
            if (cpy_str_equal(candidate, key)) {
                return position;
            }
            continue;
        }
        uint64_t version = dict->ma_version_tag;
        Py_INCREF(candidate);
        int equal = PyObject_RichCompareBool(candidate, key, Py_EQ);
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

/* Both borrowed, and either may be null if it is not wanted. Returns the entry's position. */
static Py_ssize_t show_entry(cpy_share *share, cpy_request request, Py_ssize_t position,
                             PyObject **key, PyObject **value) {
    int parts = (key == NULL ? 0 : CPY_SHOW_KEY) | (value == NULL ? 0 : CPY_SHOW_VALUE);
    position = (Py_ssize_t)cpy_ask(share, request, position, parts, NULL, NULL);
    if (position >= 0 && key != NULL) {
        *key = share->lent[2 * position];
    }
    if (position >= 0 && value != NULL) {
        *value = share->lent[2 * position + 1];
    }
    return position;
}

/* Borrowed, and null for no position. */
static PyObject *value_at(PyObject *dict, Py_ssize_t position) {
    PyObject *value = NULL;
    if (position >= 0 && DICT(dict)->_share != NULL) {
        show_entry(DICT(dict)->_share, CPY_SHOW, position, NULL, &value);
    } else if (position >= 0) {
        value = entry_at(dict, position)->value;
    }
    return value;
}

/* What it has lent stays alive. */
void cpy_dict_attach(PyObject *dict, cpy_share *share) {
    PyObject *key, *value;
    for (Py_ssize_t position = 0, place = 0; PyDict_Next(dict, &position, &key, &value);) {
        *cpy_lent_place(share, place++) = Py_NewRef(key);
        *cpy_lent_place(share, place++) = Py_NewRef(value);
    }
    PyDict_Clear(dict);
    DICT(dict)->_share = share;
    DICT(dict)->ma_used = _Py_SHARED_SIZE;
}

void cpy_dict_drop_share(PyObject *dict) {
    if (DICT(dict)->_share != NULL) {
        DICT(dict)->ma_used = 0;
        cpy_drop_share(&DICT(dict)->_share);
    }
}

int cpy_dict_detach(PyObject *dict) {
    PyObject *items = PyDict_Items(dict);
    if (items == NULL) {
        return -1;
    }
    cpy_dict_drop_share(dict);
    int status = PyDict_MergeFromSeq2(dict, items, 1);
    Py_DECREF(items);
    return status;
}

/* A type's dict has one more bit than those of the watchers. */
enum { WATCHERS_MAX = 8, OF_A_TYPE = 1 << WATCHERS_MAX };

static PyDict_WatchCallback watchers[WATCHERS_MAX];
/* Set with the first watcher, so that other programs link no reporting. */
static void (*report_failure)(const char *, PyObject *);
uintptr_t cpy_type_epoch = 1;

static void tell_watchers(PyObject *dict, PyDict_WatchEvent event, PyObject *key, PyObject *value) {
    cpy_type_epoch += (DICT(dict)->ma_watchers & OF_A_TYPE) != 0;
    for (int index = 0; index < WATCHERS_MAX; index++) {
        if ((DICT(dict)->ma_watchers >> index & 1) && watchers[index] != NULL &&
            watchers[index](event, dict, key, value) < 0) {
            report_failure("in a watcher callback of a dict", NULL);
        }
    }
}

static void notify(PyObject *dict, PyDict_WatchEvent event, PyObject *key, PyObject *value) {
    if (POST_UNLIKELY(DICT(dict)->ma_watchers != 0)) {
        tell_watchers(dict, event, key, value);
    }
}

void cpy_mark_type_dict(PyObject *dict) { DICT(dict)->ma_watchers |= OF_A_TYPE; }

void cpy_dict_notify_freed(PyObject *dict) {
    notify(dict, PyDict_EVENT_DEALLOCATED, NULL, NULL);
    DICT(dict)->ma_watchers = 0;
}

int PyDict_AddWatcher(PyDict_WatchCallback callback) {
    report_failure = _PyErr_WriteUnraisableMsg;
    for (int index = 0; index < WATCHERS_MAX; index++) {
        if (watchers[index] == NULL) {
            watchers[index] = callback;
            return index;
        }
    }
    return cpy_fail(PyExc_RuntimeError, "no more dict watcher IDs available");
}

static int check_watcher(int watcher) {
    return watcher < 0 || watcher >= WATCHERS_MAX
               ? cpy_fail(PyExc_ValueError, "Invalid dict watcher ID %d", watcher)
           : watchers[watcher] == NULL
               ? cpy_fail(PyExc_ValueError, "No dict watcher set for ID %d", watcher)
               : 0;
}

int PyDict_ClearWatcher(int watcher) {
    if (check_watcher(watcher) < 0) {
        return -1;
    }
    watchers[watcher] = NULL;
    return 0;
}

static int set_watched(int watcher, PyObject *dict, bool watched) {
    if (!PyDict_Check(dict)) {
        return cpy_fail(PyExc_ValueError, "Cannot watch non-dictionary");
    }
    if (check_watcher(watcher) < 0) {
        return -1;
    }
    DICT(dict)->ma_watchers = (DICT(dict)->ma_watchers & ~(1u << watcher)) | (unsigned)watched
                                                                                 << watcher;
    return 0;
}

int PyDict_Watch(int watcher, PyObject *dict) { return set_watched(watcher, dict, true); }
int PyDict_Unwatch(int watcher, PyObject *dict) { return set_watched(watcher, dict, false); }

/* Returns the value that the key has afterwards, borrowed. */
static PyObject *store_at(PyObject *self, Py_ssize_t position, Py_hash_t hash, PyObject *key,
                          PyObject *value, bool replace) {
    PyDictObject *dict = DICT(self);
    if (position >= 0 && !replace) {
        return value_at(self, position);
    }
    if (POST_UNLIKELY(dict->_share != NULL) && position != FAILED) {
        position = (Py_ssize_t)cpy_ask(dict->_share, CPY_STORE, 0, 0, key, value);
        if (position >= 0) {
            Py_XSETREF(*cpy_lent_place(dict->_share, 2 * position + 1), Py_NewRef(value));
            return value;
        }
        return position == CPY_REFUSED && cpy_can_retry(dict->_share)
                   ? store_at(self, search(dict, key, hash), hash, key, value, replace)
                   : NULL;
    }
    if (position >= 0) {
        notify(self, PyDict_EVENT_MODIFIED, key, value);
        Py_SETREF(entry_at(self, position)->value, Py_NewRef(value));
        return value;
    }
    if (position == FAILED || ((dict->ma_keys == NULL || dict->ma_keys->room == 0) &&
                               rebuild(dict, (size_t)dict->ma_used * 3) < 0)) {
        return NULL;
    }
    notify(self, PyDict_EVENT_ADDED, key, value);
    append_entry(dict->ma_keys, (entry){hash, Py_NewRef(key), Py_NewRef(value)});
    dict->ma_used++;
    dict->ma_version_tag++;
    return value;
}

static PyObject *store(PyObject *self, PyObject *key, PyObject *value, bool replace) {
    Py_hash_t hash = 0;
    Py_ssize_t position = locate(self, key, &hash);
    return store_at(self, position, hash, key, value, replace);
}

int _PyDict_SetItem_KnownHash(PyObject *dict, PyObject *key, PyObject *value, Py_hash_t hash) {
    return is_dict(dict) && store_at(dict, search(DICT(dict), key, hash), hash, key, value, true)
               ? 0
               : -1;
}

PyObject *_PyDict_GetItem_KnownHash(PyObject *dict, PyObject *key, Py_hash_t hash) {
    Py_ssize_t position = is_dict(dict) ? search(DICT(dict), key, hash) : FAILED;
    return value_at(dict, position);
}

/* The caller takes over the key and the value. */
static entry take(PyObject *self, Py_ssize_t position) {
    cpy_share *share = DICT(self)->_share;
    if (share != NULL) {
        entry lent = {0, Py_None, Py_None};
        if (show_entry(share, CPY_SHOW, position, &lent.key, &lent.value) >= 0) {
            share->lent[2 * position] = share->lent[2 * position + 1] = NULL;
            cpy_ask(share, CPY_REMOVE, position, 0, NULL, NULL);
        }
        return lent;
    }
    PyDictKeysObject *table = DICT(self)->ma_keys;
    entry taken = table->entries[position];
    notify(self, PyDict_EVENT_DELETED, taken.key, NULL);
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
PyObject *_PyDict_NewPresized(Py_ssize_t size) {
    enum { PRESIZED_MAX = 1 << 17 };
    PyObject *dict = PyDict_New();
    if (dict != NULL && size > 0 &&
        rebuild(DICT(dict), (size_t)Py_MIN(size, PRESIZED_MAX) * 3 / 2 + 1) < 0) {
        Py_CLEAR(dict);
    }
    return dict;
}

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
    return value_at(dict, position);
}

PyObject *PyDict_GetItem(PyObject *dict, PyObject *key) {
    PyObject *pending = PyErr_GetRaisedException(), *value = PyDict_GetItemWithError(dict, key);
    PyErr_SetRaisedException(pending);
    return value;
}

PyObject *PyDict_GetItemString(PyObject *dict, const char *key) {
    PyObject *pending = PyErr_GetRaisedException(),
             *value = _PyDict_GetItemStringWithError(dict, key);
    PyErr_SetRaisedException(pending);
    return value;
}

PyObject *_PyDict_GetItemStringWithError(PyObject *dict, const char *key) {
    PyObject *text = PyUnicode_FromString(key),
             *value = text == NULL ? NULL : PyDict_GetItemWithError(dict, text);
    Py_XDECREF(text);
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
        Py_ssize_t last = PY_SSIZE_T_MAX;
        cpy_dict_previous(dict, &last, NULL, NULL);
        entry taken = take(dict, last);
        PyTuple_SET_ITEM(pair, 0, taken.key);
        PyTuple_SET_ITEM(pair, 1, taken.value);
    }
    return pair;
}

void PyDict_Clear(PyObject *dict) {
    PyDictKeysObject *table = PyDict_Check(dict) ? DICT(dict)->ma_keys : NULL;
    if (table == NULL) {
        if (PyDict_Check(dict) && DICT(dict)->_share != NULL) {
            cpy_ask(DICT(dict)->_share, CPY_CLEAR, 0, 0, NULL, NULL);
            cpy_take_back(DICT(dict)->_share);
        }
        return;
    }
    notify(dict, PyDict_EVENT_CLEARED, NULL, NULL);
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
    if (table != NULL || !PyDict_Check(dict) || DICT(dict)->_share == NULL || *position < 0) {
        return 0;
    }
    Py_ssize_t found = show_entry(DICT(dict)->_share, CPY_SHOW, *position, key, value);
    *position = found < 0 ? *position : found + 1;
    return found >= 0;
}

int _PyDict_Next(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value,
                 Py_hash_t *hash) {
    PyObject *unwanted;
    key = key == NULL ? &unwanted : key;
    int found = PyDict_Next(dict, position, key, value);
    if (found && hash != NULL) {
        *hash =
            DICT(dict)->_share != NULL ? PyObject_Hash(*key) : entry_at(dict, *position - 1)->hash;
    }
    return found;
}

bool cpy_dict_previous(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value) {
    if (DICT(dict)->_share != NULL) {
        Py_ssize_t found =
            show_entry(DICT(dict)->_share, CPY_SHOW_LAST, Py_MIN(*position, INT32_MAX), key, value);
        *position = Py_MAX(found, 0);
        return found >= 0;
    }
    PyDictKeysObject *table = DICT(dict)->ma_keys;
    for (*position = table == NULL ? 0 : Py_MIN(*position, table->count); *position > 0;) {
        if (table->entries[--*position].key != NULL) {
            return PyDict_Next(dict, &(Py_ssize_t){*position}, key, value);
        }
    }
    return false;
}

static PyObject *listed(bool with_keys, bool with_values, PyObject *dict) {
    PyObject *list = is_dict(dict) ? PyList_New(PyDict_GET_SIZE(dict)) : NULL, *key, *value;
    for (Py_ssize_t position = 0, index = 0;
         list != NULL && PyDict_Next(dict, &position, &key, &value); index++) {
        PyObject *item = with_keys && with_values ? PyTuple_Pack(2, key, value)
                                                  : Py_NewRef(with_keys ? key : value);
        PyList_SET_ITEM(list, index, item);
        if (item == NULL) {
            Py_CLEAR(list);
        }
    }
    return list;
}

PyObject *PyDict_Keys(PyObject *dict) { return listed(true, false, dict); }
PyObject *PyDict_Values(PyObject *dict) { return listed(false, true, dict); }
PyObject *PyDict_Items(PyObject *dict) { return listed(true, true, dict); }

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
        key = PyList_GET_ITEM(keys, index);
        int present = override ? 0 : PyDict_Contains(dict, key);
        status = present != 0
                     ? Py_MIN(present, 0)
                     : store_owned(dict, Py_NewRef(key), PyObject_GetItem(mapping, key), true);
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
    PyObject *copy = is_dict(dict) ? _PyDict_NewPresized(PyDict_GET_SIZE(dict)) : NULL;
    if (copy != NULL && PyDict_Update(copy, dict) < 0) {
        Py_CLEAR(copy);
    }
    return copy;
}
