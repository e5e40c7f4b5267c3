/* `types`: names for the built-in types, and SimpleNamespace. */
#include "stand_in.h"

typedef struct {
    PyObject ob_base;
    PyObject *dict;
} namespace;
#define DICT(object) (((namespace *)(object))->dict)

static PyTypeObject namespace_type;

static PyObject *namespace_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                               PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL && (DICT(self) = PyDict_New()) == NULL) {
        Py_CLEAR(self);
    }
    return self;
}

static int namespace_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    if (Py_SIZE(args) != 0) {
        return cpy_fail(PyExc_TypeError, "no positional arguments expected");
    }
    return kwargs == NULL ? 0 : PyDict_Update(DICT(self), kwargs);
}

static PyObject *namespace_repr(PyObject *self) {
    const char *name = Py_IS_TYPE(self, &namespace_type) ? "namespace" : cpy_type_name(self);
    int is_repeated = Py_ReprEnter(self);
    if (is_repeated != 0) {
        return is_repeated < 0 ? NULL : PyUnicode_FromFormat("%s(...)", name);
    }
    PyObject *key, *value, *text = PyUnicode_FromString("");
    for (Py_ssize_t position = 0;
         text != NULL && PyDict_Next(DICT(self), &position, &key, &value);) {
        Py_SETREF(text, PyUnicode_FromFormat("%U%s%S=%R", text,
                                             PyUnicode_GET_LENGTH(text) ? ", " : "", key, value));
    }
    Py_ReprLeave(self);
    Py_XSETREF(text, text == NULL ? NULL : PyUnicode_FromFormat("%s(%U)", name, text));
    return text;
}

static PyObject *namespace_compare(PyObject *a, PyObject *b, int op) {
    return (op == Py_EQ || op == Py_NE) && PyObject_TypeCheck(b, &namespace_type)
               ? PyObject_RichCompare(DICT(a), DICT(b), op)
               : Py_NotImplemented;
}

static PyMemberDef namespace_members[] = {CPY_FIELD("__dict__", namespace, dict, Py_READONLY), {0}};

static PyTypeObject namespace_type = {
    CPY_TYPE("types.SimpleNamespace", sizeof(namespace), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = namespace_repr,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = namespace_compare,
    .tp_members = namespace_members,
    .tp_dictoffset = offsetof(namespace, dict),
    .tp_init = namespace_init,
    .tp_new = namespace_new,
};

PyObject *cpy_init_types(void) {
    static const struct {
        const char *name;
        PyTypeObject *type;
    } types[] = {
        {"AsyncGeneratorType", &PyAsyncGen_Type},
        {"BuiltinFunctionType", &PyCFunction_Type},
        {"BuiltinMethodType", &PyCFunction_Type},
        {"CellType", &PyCell_Type},
        {"ClassMethodDescriptorType", &PyClassMethodDescr_Type},
        {"CodeType", &PyCode_Type},
        {"CoroutineType", &PyCoro_Type},
        {"EllipsisType", &PyEllipsis_Type},
        {"FrameType", &PyFrame_Type},
        {"FunctionType", &PyFunction_Type},
        {"GeneratorType", &PyGen_Type},
        {"GenericAlias", &Py_GenericAliasType},
        {"GetSetDescriptorType", &PyGetSetDescr_Type},
        {"LambdaType", &PyFunction_Type},
        {"MappingProxyType", &PyDictProxy_Type},
        {"MemberDescriptorType", &PyMemberDescr_Type},
        {"MethodDescriptorType", &PyMethodDescr_Type},
        {"MethodType", &PyMethod_Type},
        {"MethodWrapperType", &_PyMethodWrapper_Type},
        {"ModuleType", &PyModule_Type},
        {"NoneType", &_PyNone_Type},
        {"NotImplementedType", &_PyNotImplemented_Type},
        {"SimpleNamespace", &namespace_type},
        {"TracebackType", &PyTraceBack_Type},
        {"WrapperDescriptorType", &PyWrapperDescr_Type},
    };
    PyObject *module = cpy_stand_in("types", NULL);
    for (size_t index = 0; module != NULL && index < Py_ARRAY_LENGTH(types); index++) {
        if (PyModule_AddObjectRef(module, types[index].name, (PyObject *)types[index].type) < 0) {
            Py_CLEAR(module);
        }
    }
    return module;
}
