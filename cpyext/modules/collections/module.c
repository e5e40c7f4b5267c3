/* `collections`. */
#include "collections.h"

static PyMethodDef functions[] = {

    CPY_METHOD("namedtuple", cpy_namedtuple, METH_WITH_KEYWORDS),
    {0},
};

static int execute(PyObject *module) {
    bool failed = PyModule_AddType(module, &cpy_deque_type) < 0 ||
                  PyModule_AddType(module, &cpy_defaultdict_type) < 0 ||
                  PyModule_AddType(module, &cpy_ordered_dict_type) < 0;
    /* CPython's own `collections` registers it. */
    return failed ? -1
           : cpy_interpreter != NULL
               ? 0
               : cpy_register_as("collections.abc", "MutableSequence", &cpy_deque_type);
}

/* In two phases, so that it can import `abc`, which extensions expect to be its attribute. */
PyObject *cpy_init_collections(void) {
    static PyModuleDef_Slot slots[] = {{Py_mod_exec, execute}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "collections",
                                     .m_methods = functions, .m_slots = slots};
    return PyModuleDef_Init(&definition);
}
