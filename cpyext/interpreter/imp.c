/* `_imp`: the modules that are linked in, and the files that are embedded. python/_postc/boot.py
 * adds the rest. */
#include "interpreter.h"

#include "marshal.h"
#include "post_collector.h"

#define MODULE PyObject *Py_UNUSED(module)

static PyObject *create_builtin(MODULE, PyObject *spec) {
    PyObject *name = PyObject_GetAttr(spec, CPY_NAME("name"));
    const char *text = name == NULL ? NULL : PyUnicode_AsUTF8(name);
    const struct post_inittab_entry *entry = text == NULL ? NULL : cpy_linked_module(text);
    PyObject *made = entry != NULL  ? cpy_call_init(entry)
                     : text == NULL ? NULL
                                    : cpy_or_none(PyDict_GetItem(PyImport_GetModuleDict(), name));
    Py_XDECREF(name);
    if (made != NULL && Py_IS_TYPE(made, &PyModuleDef_Type)) {
        return PyModule_FromDefAndSpec((PyModuleDef *)made, spec);
    }
    PyModuleDef *definition = made != NULL && PyModule_Check(made) ? PyModule_GetDef(made) : NULL;
    if (definition != NULL && definition->m_slots == NULL &&
        PyState_AddModule(made, definition) < 0) {
        Py_CLEAR(made);
    }
    return made;
}

static PyObject *exec_builtin(MODULE, PyObject *made) {
    PyModuleDef *definition = PyModule_Check(made) ? PyModule_GetDef(made) : NULL;
    bool is_due = definition != NULL && PyModule_GetState(made) == NULL;
    return is_due && PyModule_ExecDef(made, definition) < 0 ? NULL : PyLong_FromLong(0);
}

static PyObject *linked_names(MODULE, PyObject *Py_UNUSED(args)) {
    PyObject *names = PyList_New(0);
    for (const struct post_inittab_entry *entry = post_inittab; entry->name != NULL; entry++) {
        cpy_append_owned(&names, PyUnicode_FromString(entry->name));
    }
    return names;
}

static PyObject *is_embedded(MODULE, PyObject *path) {
    const char *text = PyUnicode_AsUTF8(path);
    return cpy_bool(text != NULL ? cpy_is_embedded(text) : (PyErr_Clear(), false));
}

static PyObject *read_embedded(MODULE, PyObject *path) {
    const char *text = PyUnicode_AsUTF8(path);
    return text == NULL ? NULL : cpy_read_embedded(text);
}

static PyObject *embedded_sizes(MODULE, PyObject *Py_UNUSED(args)) { return cpy_embedded_paths(); }

static PyObject *unmarshal(MODULE, PyObject *args) {
    Py_buffer data;
    if (!PyArg_ParseTuple(args, "y*:loads", &data)) {
        return NULL;
    }
    PyObject *value = PyMarshal_ReadObjectFromString(data.buf, data.len);
    PyBuffer_Release(&data);
    return value;
}

static PyObject *marshal(MODULE, PyObject *value) {
    return PyMarshal_WriteObjectToString(value, Py_MARSHAL_VERSION);
}

static PyObject *collect(MODULE, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLongLong(post_gc_collect_all());
}

static PyMethodDef functions[] = {
    CPY_METHOD("create_builtin", create_builtin, METH_O),
    CPY_METHOD("exec_builtin", exec_builtin, METH_O),
    CPY_METHOD("_collect", collect, METH_NOARGS),
    CPY_METHOD("_embedded_sizes", embedded_sizes, METH_NOARGS),
    CPY_METHOD("_is_embedded", is_embedded, METH_O),
    CPY_METHOD("_linked_names", linked_names, METH_NOARGS),
    CPY_METHOD("_marshal", marshal, METH_O),
    CPY_METHOD("_read_embedded", read_embedded, METH_O),
    CPY_METHOD("_unmarshal", unmarshal, METH_VARARGS),
    {0},
};

PyObject *cpy_new_imp(void) { return cpy_stand_in("_imp", functions); }
