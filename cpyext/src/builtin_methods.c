/* The methods of the types that every program has. They bring in Unicode's tables, sorting and
 * formatting, so only a program that can ask for a method by name links them. */
#include "exception.h"
#include "text.h"

static void add_all(void) {
    static const struct {
        PyTypeObject *type;
        PyMethodDef *methods;
        PyGetSetDef *getsets;
    } tables[] = {
        {&PyBaseObject_Type, cpy_object_methods, NULL},
        {&PyType_Type, cpy_type_methods, cpy_type_getset},
        {&cpy_BaseException, cpy_exception_methods, NULL},
        {&PyModule_Type, cpy_module_methods, cpy_module_getset},
        {&PyLong_Type, cpy_long_methods, NULL},
        {&PyFloat_Type, cpy_float_methods, NULL},
        {&PyComplex_Type, cpy_complex_methods, NULL},
        {&PyUnicode_Type, cpy_str_methods, NULL},
        {&PyBytes_Type, cpy_bytes_methods, NULL},
        {&PyByteArray_Type, cpy_bytearray_methods, NULL},
        {&PyUnicode_Type, cpy_text_methods, NULL},
        {&PyUnicode_Type, cpy_str_class_tests, NULL},
        {&PyBytes_Type, cpy_text_methods, NULL},
        {&PyBytes_Type, cpy_byte_string_methods, NULL},
        {&PyByteArray_Type, cpy_text_methods + 1, NULL},
        {&PyByteArray_Type, cpy_byte_string_methods, NULL},
        {&PyTuple_Type, cpy_tuple_methods, NULL},
        {&PyList_Type, cpy_list_methods, NULL},
        {&PySlice_Type, cpy_slice_methods, NULL},
        {&PySet_Type, cpy_set_methods, NULL},
        {&PyFrozenSet_Type, cpy_frozenset_methods, NULL},
        {&PyDict_Type, cpy_dict_methods, NULL},
        {&PyDictKeys_Type, cpy_view_methods, cpy_view_getset},
        {&PyDictItems_Type, cpy_view_methods, cpy_view_getset},
        {&PyDictValues_Type, cpy_view_methods + 1, cpy_view_getset},
        {&PyUnicodeIter_Type, cpy_iterator_methods, NULL},
        {&cpy_ascii_iterator_type, cpy_iterator_methods, NULL},
        {&PyBytesIter_Type, cpy_iterator_methods, NULL},
        {&PyByteArrayIter_Type, cpy_iterator_methods, NULL},
        {&PyTupleIter_Type, cpy_iterator_methods, NULL},
        {&PyListIter_Type, cpy_iterator_methods, NULL},
        {&PySeqIter_Type, cpy_iterator_methods, NULL},
        {&PySetIter_Type, cpy_dict_iterator_methods, NULL},
        {&PyDictRevIterKey_Type, cpy_dict_iterator_methods, NULL},
        {&PyDictRevIterValue_Type, cpy_dict_iterator_methods, NULL},
        {&PyDictRevIterItem_Type, cpy_dict_iterator_methods, NULL},
        {&PyDictIterKey_Type, cpy_dict_iterator_methods, NULL},
        {&PyDictIterValue_Type, cpy_dict_iterator_methods, NULL},
        {&PyDictIterItem_Type, cpy_dict_iterator_methods, NULL},
    };
    cpy_link_classes();
    cpy_link_powers();
    cpy_link_codecs();
    cpy_late.percent_format = cpy_percent_format;
    cpy_late.union_of = cpy_union_of;
    cpy_late.generic_alias = Py_GenericAlias;
    PyDictKeys_Type.tp_as_number = PyDictItems_Type.tp_as_number = &cpy_view_as_number;
    cpy_begin_lasting();
    for (size_t index = 0; index < Py_ARRAY_LENGTH(tables); index++) {
        PyTypeObject *type = tables[index].type;
        bool is_ready = PyType_Ready(type) == 0;
        type->tp_methods = tables[index].methods;
        if (!is_ready || cpy_define_methods(type) < 0 ||
            cpy_define_getsets(type, tables[index].getsets) < 0) {
            post_out_of_memory();
        }
    }
    cpy_end_lasting();
}

void cpy_add_builtin_methods(void) {
    if (POST_UNLIKELY(PyBaseObject_Type.tp_methods == NULL)) {
        PyObject *pending = PyErr_GetRaisedException();
        add_all();
        PyErr_SetRaisedException(pending);
    }
}
