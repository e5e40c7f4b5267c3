/* The methods of the types that every program has. They bring in Unicode's tables, sorting and
 * formatting, so only a program that can ask for a method by name links them. */
#include "internal.h"

void cpy_add_builtin_methods(void) {
    static const struct {
        PyTypeObject *type;
        PyMethodDef *methods;
    } tables[] = {
        {&PyUnicode_Type, cpy_str_methods},         {&PyLong_Type, cpy_long_methods},
        {&PyFloat_Type, cpy_float_methods},         {&PyComplex_Type, cpy_complex_methods},
        {&PyList_Type, cpy_list_methods},           {&PyBytes_Type, cpy_bytes_methods},
        {&PyByteArray_Type, cpy_bytearray_methods},
    };
    if (POST_LIKELY(PyUnicode_Type.tp_methods != NULL)) {
        return;
    }
    cpy_begin_lasting();
    for (size_t index = 0; index < Py_ARRAY_LENGTH(tables); index++) {
        PyTypeObject *type = tables[index].type;
        type->tp_methods = tables[index].methods;
        if (PyType_HasFeature(type, Py_TPFLAGS_READY) && cpy_define_methods(type) < 0) {
            post_out_of_memory();
        }
    }
    cpy_end_lasting();
}
