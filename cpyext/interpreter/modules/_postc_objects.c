/* What `gc` can tell about Python's objects. It does not see compiled code's own. */
#include "../../modules/stand_in.h"

#include "post_collector.h"

#define MODULE PyObject *Py_UNUSED(module)

static PyObject *is_tracked(MODULE, PyObject *object) {
    return cpy_bool(PyObject_GC_IsTracked(object));
}
static PyObject *is_finalized(MODULE, PyObject *object) {
    return cpy_bool(PyObject_GC_IsFinalized(object));
}

static int gather(PyObject *object, void *list) { return PyList_Append(list, object); }

static PyObject *referents(MODULE, PyObject *object) {
    PyObject *list = PyList_New(0);
    traverseproc traverse = PyObject_IS_GC(object) ? Py_TYPE(object)->tp_traverse : NULL;
    if (list != NULL && traverse != NULL && traverse(object, gather, list) < 0) {
        Py_CLEAR(list);
    }
    return list;
}

static PyObject *objects(MODULE, PyObject *generation) {
    post_links *ring = &post_collector.generations[PyLong_AsSize_t(generation) % POST_GENERATIONS];
    PyObject *list = PyList_New(0);
    for (post_links *it = ring->next; list != NULL && it != ring; it = it->next) {
        PyObject *object = (PyObject *)((char *)(it + 1) + POST_GRAIN);
        if (it->back & POST_LINK_FOREIGN && object != list && Py_REFCNT(object) != 0) {
            cpy_append_owned(&list, Py_NewRef(object));
        }
    }
    return list;
}

/* `threshold(generation[, value])` gives the value that it had. */
static PyObject *threshold(MODULE, PyObject *args) {
    int generation, value = -1;
    if (!PyArg_ParseTuple(args, "i|i", &generation, &value)) {
        return NULL;
    }
    int64_t before = post_gc_threshold(generation);
    if (value >= 0) {
        post_gc_set_threshold(generation, value);
    }
    return PyLong_FromLongLong(before);
}

static PyMethodDef functions[] = {
    CPY_METHOD("is_finalized", is_finalized, METH_O), CPY_METHOD("is_tracked", is_tracked, METH_O),
    CPY_METHOD("objects", objects, METH_O),           CPY_METHOD("referents", referents, METH_O),
    CPY_METHOD("threshold", threshold, METH_VARARGS), {0},
};

PyObject *cpy_init__postc_objects(void) { return cpy_stand_in("_postc_objects", functions); }
