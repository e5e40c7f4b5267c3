/* dict. */
#ifndef Py_DICTOBJECT_H
#define Py_DICTOBJECT_H

extern PyTypeObject PyDict_Type, PyDictKeys_Type, PyDictValues_Type, PyDictItems_Type;
#define PyDict_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_DICT_SUBCLASS)
#define PyDict_CheckExact(object) Py_IS_TYPE((object), &PyDict_Type)
#define PyDictKeys_Check(object) Py_IS_TYPE((object), &PyDictKeys_Type)
#define PyDictValues_Check(object) Py_IS_TYPE((object), &PyDictValues_Type)
#define PyDictItems_Check(object) Py_IS_TYPE((object), &PyDictItems_Type)

PyObject *PyDict_New(void);
PyObject *PyDict_Copy(PyObject *dict);
void PyDict_Clear(PyObject *dict);
Py_ssize_t PyDict_Size(PyObject *dict);
int PyDict_Contains(PyObject *dict, PyObject *key);
PyObject *PyDict_GetItem(PyObject *dict, PyObject *key);
PyObject *PyDict_GetItemWithError(PyObject *dict, PyObject *key);
PyObject *PyDict_GetItemString(PyObject *dict, const char *key);
int PyDict_SetItem(PyObject *dict, PyObject *key, PyObject *value);
int PyDict_SetItemString(PyObject *dict, const char *key, PyObject *value);
int PyDict_DelItem(PyObject *dict, PyObject *key);
int PyDict_DelItemString(PyObject *dict, const char *key);
int PyDict_Next(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value);
PyObject *PyDict_Keys(PyObject *dict);
PyObject *PyDict_Values(PyObject *dict);
PyObject *PyDict_Items(PyObject *dict);
int PyDict_Update(PyObject *dict, PyObject *mapping);
int PyDict_Merge(PyObject *dict, PyObject *mapping, int override);
int PyDict_MergeFromSeq2(PyObject *dict, PyObject *pairs, int override);

extern PyTypeObject PyDictIterKey_Type, PyDictIterValue_Type, PyDictIterItem_Type,
    PyDictRevIterKey_Type, PyDictRevIterValue_Type, PyDictRevIterItem_Type;

#define PyDictViewSet_Check(object) (PyDictKeys_Check(object) || PyDictItems_Check(object))

#ifndef Py_LIMITED_API
typedef struct _dictkeysobject PyDictKeysObject;

typedef struct {
    PyObject ob_base;
    Py_ssize_t ma_used;
    uint64_t ma_version_tag;
    PyDictKeysObject *ma_keys;
    uintptr_t ma_watchers;     /* a bit for each */
    struct _cpy_share *_share; /* unless null, the items are a native dict's or set's */
} PyDictObject;

#define PyDict_GET_SIZE(dict) Py_SIZE(dict) /* `ma_used` is where a size would be */

PyObject *PyDict_SetDefault(PyObject *dict, PyObject *key, PyObject *fallback);
PyObject *_PyDict_Pop(PyObject *dict, PyObject *key, PyObject *fallback);

PyObject *_PyDict_NewPresized(Py_ssize_t size);
PyObject *_PyDict_GetItemStringWithError(PyObject *dict, const char *key);
PyObject *_PyDict_GetItem_KnownHash(PyObject *dict, PyObject *key, Py_hash_t hash);
int _PyDict_SetItem_KnownHash(PyObject *dict, PyObject *key, PyObject *value, Py_hash_t hash);
int _PyDict_Next(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value,
                 Py_hash_t *hash);
#define _PyDict_DelItem_KnownHash(dict, key, hash) ((void)(hash), PyDict_DelItem((dict), (key)))
#define _PyDict_Contains_KnownHash(dict, key, hash) ((void)(hash), PyDict_Contains((dict), (key)))
#define _PyDict_GetItemIdWithError(dict, key)                                                      \
    PyDict_GetItemWithError((dict), _PyUnicode_FromId(key))
#define _PyDict_SetItemId(dict, key, value) PyDict_SetItem((dict), _PyUnicode_FromId(key), (value))

/* A watcher hears of each change to a dict before it is made. */
typedef enum {
    PyDict_EVENT_ADDED,
    PyDict_EVENT_MODIFIED,
    PyDict_EVENT_DELETED,
    PyDict_EVENT_CLONED,
    PyDict_EVENT_CLEARED,
    PyDict_EVENT_DEALLOCATED
} PyDict_WatchEvent;
typedef int (*PyDict_WatchCallback)(PyDict_WatchEvent, PyObject *, PyObject *, PyObject *);

int PyDict_AddWatcher(PyDict_WatchCallback callback);
int PyDict_ClearWatcher(int watcher);
int PyDict_Watch(int watcher, PyObject *dict);
int PyDict_Unwatch(int watcher, PyObject *dict);
#endif

#endif
