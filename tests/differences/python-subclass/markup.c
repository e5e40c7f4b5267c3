/* `Markup` is a subclass of str, as MarkupSafe's is. */
#include <Python.h>

static PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT, .m_name = "markup", .m_size = -1};

PyMODINIT_FUNC PyInit_markup(void) {
    PyObject *class =
        PyObject_CallFunction((PyObject *)&PyType_Type, "s(O){}", "Markup", &PyUnicode_Type);
    PyObject *module = class == NULL ? NULL : PyModule_Create(&definition);
    if (module != NULL && PyModule_AddObjectRef(module, "Markup", class) < 0) {
        Py_CLEAR(module);
    }
    Py_XDECREF(class);
    return module;
}
