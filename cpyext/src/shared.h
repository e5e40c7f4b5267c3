/* Lists, dicts, sets and bytearrays whose items are a native container's.
 *
 * The native container is the truth, and each use of the Python object goes to it. The API lends
 * references to items, so the Python object keeps the one that it last gave out for each place. */
#ifndef CPY_SHARED_H
#define CPY_SHARED_H

#include "internal.h"

/* As the constants in stdlib/_python/sharing.py, which says what each does. */
typedef enum {
    CPY_SHOW,
    CPY_SHOW_LAST,
    CPY_FIND,
    CPY_STORE,
    CPY_REPLACE,
    CPY_REMOVE,
    CPY_CLEAR,
    CPY_RESIZE,
    CPY_LEASE,
} cpy_request;
enum { CPY_SHOW_KEY = 1, CPY_SHOW_VALUE = 2 };
enum { CPY_ABSENT = -1, CPY_REFUSED = -2 };

typedef struct _cpy_share cpy_share;
typedef int64_t (*cpy_server)(post_object *holder, int64_t share, int64_t request, int64_t index,
                              int64_t count, post_object *first, post_object *second);

struct _cpy_share {
    post_object *holder; /* owned; its first field is the container */
    const post_object *container;
    cpy_server serve;
    PyObject *owner; /* borrowed; null once a set is outlived by its dict */
    PyObject **lent; /* owned or null; a dict has two for each entry */
    Py_ssize_t room;
    PyObject *few[8]; /* what `lent` is at first */
};

/* How the native containers begin. */
typedef struct {
    post_object header;
    post_object *data;
    int64_t size;
} cpy_native_sequence;
typedef struct {
    post_object header;
    int64_t size;
} cpy_native_table;

#define CPY_SEQUENCE(share) ((const cpy_native_sequence *)(share)->container)
#define CPY_TABLE(share) ((const cpy_native_table *)(share)->container)

/* Null unless the object shares a container. */
cpy_share *cpy_share_of(PyObject *object);
/* The object that shares a container, borrowed, or null. */
PyObject *cpy_sharer_of(const post_object *container);
/* The container has the object's items already, or the object is empty. Null on failure. */
cpy_share *cpy_start_sharing(PyObject *object, post_object *holder, cpy_server serve);
/* Gives the object its items back if nothing else has the container. Returns whether it did. */
bool cpy_stop_sharing(PyObject *object);
/* After CPY_REFUSED: whether the object has stopped sharing, so that it takes any item. */
bool cpy_can_retry(cpy_share *share);
/* Leaves null in `*share`, and so the object empty. */
void cpy_drop_share(cpy_share **share);
void cpy_disown(cpy_share *share);

/* CPY_REFUSED comes with an error. */
int64_t cpy_ask(cpy_share *share, cpy_request request, Py_ssize_t index, Py_ssize_t count,
                PyObject *first, PyObject *second);
void cpy_make_room(cpy_share *share, Py_ssize_t room);

POST_INLINE PyObject **cpy_lent_place(cpy_share *share, Py_ssize_t place) {
    if (POST_UNLIKELY(place >= share->room)) {
        cpy_make_room(share, place + 1);
    }
    return &share->lent[place];
}

/* A value with no identity becomes a new object each time that it is converted. */
bool cpy_stands_for(PyObject *old, PyObject *item);
/* Releases all that has been lent. */
void cpy_take_back(cpy_share *share);
int cpy_traverse_share(cpy_share *share, visitproc visit, void *arg);

/* Each kind's part in the above. */
void cpy_list_attach(PyObject *list, cpy_share *share);
void cpy_dict_attach(PyObject *dict, cpy_share *share);
int cpy_list_detach(PyObject *list);
int cpy_dict_detach(PyObject *dict);
void cpy_dict_drop_share(PyObject *dict);
PyObject *cpy_set_keys(PyObject *set);

#endif
