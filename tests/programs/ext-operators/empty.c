/* With any extension in the program, `Any` is a Python object. */
#include <Python.h>

static PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT, .m_name = "empty", .m_size = -1};

PyMODINIT_FUNC PyInit_empty(void) { return PyModule_Create(&definition); }
