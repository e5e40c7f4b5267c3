#include <Python.h>

int shared_name(void) { return 2; }

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "sibling", .m_size = -1};

PyMODINIT_FUNC PyInit_sibling(void) {
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddIntConstant(module, "number", shared_name());
    return module;
}
