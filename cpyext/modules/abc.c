/* `abc`: abstract classes and their virtual subclasses. */
#include "stand_in.h"

/* Every (abstract class, registered class) pair. Types are never freed, so neither is this. */
static PyObject *registry;

static PyObject *abc_register(PyObject *self, PyObject *class) {
    if (!PyType_Check(class)) {
        return PyErr_Format(PyExc_TypeError, "Can only register classes");
    }
    int is_known = PyObject_IsSubclass(class, self);
    int is_cycle = is_known != 0 ? 0 : PyObject_IsSubclass(self, class);
    if (is_cycle > 0) {
        return PyErr_Format(PyExc_RuntimeError, "Refusing to create an inheritance cycle");
    }
    cpy_begin_lasting();
    PyObject *pair = is_known == 0 && is_cycle == 0 ? PyTuple_Pack(2, self, class) : NULL;
    bool failed = is_known <= 0 && (pair == NULL || PyList_Append(registry, pair) < 0);
    Py_XDECREF(pair);
    cpy_end_lasting();
    return failed ? NULL : Py_NewRef(class);
}

static PyObject *abc_subclasscheck(PyObject *self, PyObject *class) {
    if (!PyType_Check(class)) {
        return PyErr_Format(PyExc_TypeError, "issubclass() arg 1 must be a class");
    }
    PyObject *verdict = PyObject_CallMethod(self, "__subclasshook__", "(O)", class);
    if (verdict != Py_NotImplemented) {
        return verdict;
    }
    int found = PyType_IsSubtype((PyTypeObject *)class, (PyTypeObject *)self);
    for (Py_ssize_t index = 0; found == 0 && index < Py_SIZE(registry); index++) {
        PyObject *pair = PyList_GET_ITEM(registry, index);
        if (PyType_IsSubtype((PyTypeObject *)PyTuple_GET_ITEM(pair, 0), (PyTypeObject *)self)) {
            found = PyObject_IsSubclass(class, PyTuple_GET_ITEM(pair, 1));
        }
    }
    return cpy_bool_or_error(found);
}

static PyObject *abc_instancecheck(PyObject *self, PyObject *object) {
    PyObject *class = PyObject_GetAttrString(object, "__class__");
    int found = class == NULL ? -1 : PyObject_IsSubclass(class, self);
    if (found == 0 && class != (PyObject *)Py_TYPE(object)) {
        found = PyObject_IsSubclass((PyObject *)Py_TYPE(object), self);
    }
    Py_XDECREF(class);
    return cpy_bool_or_error(found);
}

static int add_if_abstract(PyObject *names, PyTypeObject *type, PyObject *name) {
    PyObject *value = _PyType_Lookup(type, name), *mark = NULL;
    int status = value == NULL ? 0 : cpy_optional_attribute(value, "__isabstractmethod__", &mark);
    status = status > 0 && mark == Py_True ? PySet_Add(names, name) : status;
    Py_XDECREF(mark);
    return status;
}

static PyObject *abc_new(PyTypeObject *metaclass, PyObject *args, PyObject *kwargs) {
    PyTypeObject *type = (PyTypeObject *)PyType_Type.tp_new(metaclass, args, kwargs);
    cpy_begin_lasting();
    PyObject *names = type == NULL ? NULL : PyFrozenSet_New(NULL), *name;
    int status = names == NULL ? -1 : 0;
    for (Py_ssize_t index = 0; status >= 0 && index < Py_SIZE(type->tp_mro); index++) {
        PyObject *base = PyTuple_GET_ITEM(type->tp_mro, index);
        for (Py_ssize_t position = 0;
             status >= 0 && PyObject_TypeCheck(base, metaclass) &&
             PyDict_Next(((PyTypeObject *)base)->tp_dict, &position, &name, NULL);) {
            status = add_if_abstract(names, type, name);
        }
    }
    status =
        status < 0 ? -1 : PyObject_SetAttrString((PyObject *)type, "__abstractmethods__", names);
    cpy_end_lasting();
    Py_XDECREF(names);
    return status < 0 ? NULL : (PyObject *)type;
}

static PyMethodDef metaclass_methods[] = {
    CPY_METHOD("register", abc_register, METH_O),
    CPY_METHOD("__instancecheck__", abc_instancecheck, METH_O),
    CPY_METHOD("__subclasscheck__", abc_subclasscheck, METH_O),
    {0},
};

static PyObject *abstractmethod(PyObject *Py_UNUSED(module), PyObject *function) {
    return PyObject_SetAttrString(function, "__isabstractmethod__", Py_True) < 0
               ? NULL
               : Py_NewRef(function);
}

static PyMethodDef functions[] = {CPY_METHOD("abstractmethod", abstractmethod, METH_O), {0}};

PyObject *cpy_init_abc(void) {
    static PyTypeObject metaclass = {
        PyVarObject_HEAD_INIT(&PyType_Type, 0).tp_name = "abc.ABCMeta",
        .tp_flags = Py_TPFLAGS_BASETYPE,
        .tp_methods = metaclass_methods,
        .tp_base = &PyType_Type,
        .tp_new = abc_new,
    };
    PyObject *module = (registry = PyList_New(0)) == NULL
                           ? NULL
                           : cpy_with_types(cpy_stand_in("abc", functions), CPY_TYPES(&metaclass));
    return module == NULL
               ? NULL
               : cpy_with_names(module, Py_BuildValue("{sN}", "ABC",
                                                      cpy_class((PyObject *)&metaclass, "abc",
                                                                "ABC", PyTuple_New(0), NULL)));
}
