/* `_weakref`. */
#include "../../modules/stand_in.h"

#define MODULE PyObject *Py_UNUSED(module)

static PyObject *proxy(MODULE, PyObject *args) {
    PyObject *object, *callback = NULL;
    return PyArg_UnpackTuple(args, "proxy", 1, 2, &object, &callback)
               ? PyWeakref_NewProxy(object, callback)
               : NULL;
}

static PyObject *references_to(MODULE, PyObject *object) {
    Py_ssize_t offset = Py_TYPE(object)->tp_weaklistoffset;
    PyObject *all = PyList_New(0);
    for (PyWeakReference *each = offset == 0 ? NULL
                                             : *(PyWeakReference **)((char *)object + offset);
         each != NULL; each = each->wr_next) {
        cpy_append_owned(&all, Py_NewRef(each));
    }
    return all;
}

static PyObject *count_references(PyObject *module, PyObject *object) {
    PyObject *all = references_to(module, object);
    Py_XSETREF(all, all == NULL ? NULL : PyLong_FromSsize_t(Py_SIZE(all)));
    return all;
}

static PyObject *remove_if_dead(MODULE, PyObject *args) {
    PyObject *dict, *key;
    if (!PyArg_ParseTuple(args, "O!O:_remove_dead_weakref", &PyDict_Type, &dict, &key)) {
        return NULL;
    }
    PyObject *found = PyDict_GetItemWithError(dict, key);
    if (found != NULL && PyWeakref_GetObject(found) == Py_None) {
        PyDict_DelItem(dict, key);
    }
    return PyErr_Occurred() ? NULL : Py_None;
}

static PyMethodDef functions[] = {
    CPY_METHOD("_remove_dead_weakref", remove_if_dead, METH_VARARGS),
    CPY_METHOD("getweakrefcount", count_references, METH_O),
    CPY_METHOD("getweakrefs", references_to, METH_O),
    CPY_METHOD("proxy", proxy, METH_VARARGS),
    {0},
};

PyObject *cpy_init__weakref(void) {
    return cpy_with_names(cpy_stand_in("_weakref", functions),
                          Py_BuildValue("{sOsOsOsO}", "ref", &_PyWeakref_RefType, "ReferenceType",
                                        &_PyWeakref_RefType, "ProxyType", &_PyWeakref_ProxyType,
                                        "CallableProxyType", &_PyWeakref_CallableProxyType));
}
