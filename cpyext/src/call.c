/* Calling objects, with a tuple and a dict or with a vector and names. */
#include "internal.h"

enum { SHORT_VECTOR = 8 };

int PyCallable_Check(PyObject *object) {
    return object != NULL && Py_TYPE(object)->tp_call != NULL;
}

static vectorcallfunc stored_vectorcall(PyObject *callable) {
    Py_ssize_t offset = Py_TYPE(callable)->tp_vectorcall_offset;
    return offset <= 0 ? NULL : *(vectorcallfunc *)((char *)callable + offset);
}

vectorcallfunc PyVectorcall_Function(PyObject *callable) {
    return PyType_HasFeature(Py_TYPE(callable), Py_TPFLAGS_HAVE_VECTORCALL)
               ? stored_vectorcall(callable)
               : NULL;
}

/* A function returns a result or sets an error, never both or neither. */
PyObject *cpy_checked_result(PyObject *callable, PyObject *result) {
    if (POST_LIKELY((result == NULL) == (cpy_raised != NULL))) {
        return result;
    }
    if (result == NULL) {
        return PyErr_Format(PyExc_SystemError, "%R returned NULL without setting an exception",
                            callable);
    }
    Py_DECREF(result);
    return _PyErr_FormatFromCause(PyExc_SystemError, "%R returned a result with an exception set",
                                  callable);
}

static bool can_call(PyObject *callable) {
    if (callable == NULL) {
        return cpy_null_argument();
    }
    if (!PyCallable_Check(callable)) {
        return PyErr_Format(PyExc_TypeError, "'%.200s' object is not callable",
                            cpy_type_name(callable));
    }
    return !post_stack_exhausted() || !Py_EnterRecursiveCall(" while calling a Python object");
}

PyObject *_PyStack_AsDict(PyObject *const *values, PyObject *names) {
    PyObject *dict = PyDict_New();
    for (Py_ssize_t index = 0; dict != NULL && index < Py_SIZE(names); index++) {
        if (PyDict_SetItem(dict, PyTuple_GET_ITEM(names, index), values[index]) < 0) {
            Py_CLEAR(dict);
        }
    }
    return dict;
}

PyObject *cpy_call_with_tuple(ternaryfunc function, PyObject *self, PyObject *const *args,
                              Py_ssize_t count, PyObject *names) {
    PyObject *tuple = cpy_tuple_from_array(args, count), *kwargs = NULL;
    bool ready = tuple != NULL && (names == NULL || Py_SIZE(names) == 0 ||
                                   (kwargs = _PyStack_AsDict(args + count, names)) != NULL);
    PyObject *result = ready ? function(self, tuple, kwargs) : NULL;
    Py_XDECREF(tuple);
    Py_XDECREF(kwargs);
    return result;
}

PyObject *PyObject_Vectorcall(PyObject *callable, PyObject *const *args, size_t flagged_count,
                              PyObject *names) {
    if (!can_call(callable)) {
        return NULL;
    }
    vectorcallfunc function = PyVectorcall_Function(callable);
    return cpy_checked_result(
        callable, function != NULL ? function(callable, args, flagged_count, names)
                                   : cpy_call_with_tuple(Py_TYPE(callable)->tp_call, callable, args,
                                                         PyVectorcall_NARGS(flagged_count), names));
}

static PyObject *call_with_dict(vectorcallfunc function, PyObject *callable, PyObject *const *args,
                                Py_ssize_t count, PyObject *kwargs) {
    if (kwargs == NULL || PyDict_GET_SIZE(kwargs) == 0) {
        return function(callable, args, (size_t)count, NULL);
    }
    if (!PyArg_ValidateKeywordArguments(kwargs)) {
        return NULL;
    }
    PyObject *names = PyTuple_New(PyDict_GET_SIZE(kwargs)), *result = NULL;
    PyObject *vector = names == NULL ? NULL : PyTuple_New(count + Py_SIZE(names));
    if (vector != NULL) {
        for (Py_ssize_t index = 0; index < count; index++) {
            PyTuple_SET_ITEM(vector, index, Py_NewRef(args[index]));
        }
        PyObject *key, *value;
        for (Py_ssize_t position = 0, index = 0; PyDict_Next(kwargs, &position, &key, &value);
             index++) {
            PyTuple_SET_ITEM(names, index, Py_NewRef(key));
            PyTuple_SET_ITEM(vector, count + index, Py_NewRef(value));
        }
        result = function(callable, _PyTuple_ITEMS(vector), (size_t)count, names);
    }
    Py_XDECREF(names);
    Py_XDECREF(vector);
    return result;
}

PyObject *PyObject_VectorcallDict(PyObject *callable, PyObject *const *args, size_t flagged_count,
                                  PyObject *kwargs) {
    return call_with_dict(PyObject_Vectorcall, callable, args, PyVectorcall_NARGS(flagged_count),
                          kwargs);
}

PyObject *PyVectorcall_Call(PyObject *callable, PyObject *args, PyObject *kwargs) {
    vectorcallfunc function = stored_vectorcall(callable);
    if (function == NULL) {
        return PyErr_Format(PyExc_TypeError, "'%.200s' object does not support vectorcall",
                            cpy_type_name(callable));
    }
    return call_with_dict(function, callable, _PyTuple_ITEMS(args), Py_SIZE(args), kwargs);
}

PyObject *PyObject_Call(PyObject *callable, PyObject *args, PyObject *kwargs) {
    cpy_link_classes();
    if (!can_call(callable)) {
        return NULL;
    }
    bool by_vector = !PyCFunction_CheckExact(callable) && PyVectorcall_Function(callable) != NULL;
    return cpy_checked_result(
        callable,
        (by_vector ? PyVectorcall_Call : Py_TYPE(callable)->tp_call)(callable, args, kwargs));
}

PyObject *PyObject_CallNoArgs(PyObject *callable) {
    return PyObject_Vectorcall(callable, NULL, 0, NULL);
}
PyObject *PyObject_CallOneArg(PyObject *callable, PyObject *argument) {
    return PyObject_Vectorcall(callable, &argument, 1, NULL);
}

PyObject *PyObject_CallObject(PyObject *callable, PyObject *args) {
    if (args != NULL && !PyTuple_Check(args)) {
        return PyErr_Format(PyExc_TypeError, "argument list must be a tuple");
    }
    return args == NULL ? PyObject_CallNoArgs(callable) : PyObject_Call(callable, args, NULL);
}

PyObject *PyEval_CallObjectWithKeywords(PyObject *callable, PyObject *args, PyObject *kwargs) {
    if ((args != NULL && !PyTuple_Check(args)) || (kwargs != NULL && !PyDict_Check(kwargs))) {
        return PyErr_Format(PyExc_TypeError, args != NULL && !PyTuple_Check(args)
                                                 ? "argument list must be a tuple"
                                                 : "keyword list must be a dictionary");
    }
    return PyObject_Call(callable, args != NULL ? args : PyTuple_New(0), kwargs);
}

static bool has_own_attribute(PyObject *self, PyObject *name) {
    PyObject *dict = Py_TYPE(self)->tp_dictoffset == 0 ? NULL : *_PyObject_GetDictPtr(self);
    return dict != NULL && PyDict_GetItemWithError(dict, name) != NULL;
}

PyObject *PyObject_VectorcallMethod(PyObject *name, PyObject *const *args, size_t flagged_count,
                                    PyObject *names) {
    PyObject *self = args[0];
    size_t count = (size_t)PyVectorcall_NARGS(flagged_count);
    if (Py_TYPE(self)->tp_getattro == PyObject_GenericGetAttr && PyUnicode_CheckExact(name)) {
        PyObject *unbound = _PyType_Lookup(Py_TYPE(self), name);
        if (unbound != NULL && PyType_HasFeature(Py_TYPE(unbound), Py_TPFLAGS_METHOD_DESCRIPTOR) &&
            !has_own_attribute(self, name)) {
            Py_INCREF(unbound);
            Py_SETREF(unbound, PyObject_Vectorcall(unbound, args, count, names));
            return unbound;
        }
    }
    PyObject *result = PyObject_GetAttr(self, name);
    if (result != NULL) {
        Py_SETREF(result, PyObject_Vectorcall(result, args + 1, count - 1, names));
    }
    return result;
}

PyObject *PyObject_CallMethodNoArgs(PyObject *object, PyObject *name) {
    return PyObject_VectorcallMethod(name, &object, 1, NULL);
}

PyObject *PyObject_CallMethodOneArg(PyObject *object, PyObject *name, PyObject *argument) {
    return PyObject_VectorcallMethod(name, (PyObject *[]){object, argument}, 2, NULL);
}

/* Calls with `first`, unless it is null, and the objects up to a null. */
static PyObject *call_with_list(vectorcallfunc call, PyObject *callee, PyObject *first,
                                va_list objects) {
    size_t count = first != NULL;
    va_list counting;
    va_copy(counting, objects);
    while (va_arg(counting, PyObject *) != NULL) {
        count++;
    }
    va_end(counting);
    PyObject *short_vector[SHORT_VECTOR] = {NULL};
    PyObject **vector = count <= SHORT_VECTOR ? short_vector : PyMem_New(PyObject *, count);
    if (vector == NULL) {
        return PyErr_NoMemory();
    }
    for (size_t index = 0; index < count; index++) {
        vector[index] = index == 0 && first != NULL ? first : va_arg(objects, PyObject *);
    }
    PyObject *result = call(callee, vector, count, NULL);
    if (vector != short_vector) {
        PyMem_Free(vector);
    }
    return result;
}

PyObject *PyObject_CallFunctionObjArgs(PyObject *callable, ...) {
    cpy_link_classes();
    va_list objects;
    va_start(objects, callable);
    PyObject *result = call_with_list(PyObject_Vectorcall, callable, NULL, objects);
    va_end(objects);
    return result;
}

PyObject *PyObject_CallMethodObjArgs(PyObject *object, PyObject *name, ...) {
    if (object == NULL || name == NULL) {
        return cpy_null_argument();
    }
    va_list objects;
    va_start(objects, name);
    PyObject *result = call_with_list(PyObject_VectorcallMethod, name, object, objects);
    va_end(objects);
    return result;
}

/* Takes over `callable`. A format that makes one tuple gives all the arguments. */
static PyObject *call_with_format(PyObject *callable, const char *format, va_list values,
                                  bool sized) {
    if (callable == NULL) {
        return cpy_null_argument();
    }
    PyObject *built =
        format == NULL || *format == 0 ? PyTuple_New(0) : cpy_build_value(format, values, sized);
    PyObject *result = built == NULL          ? NULL
                       : PyTuple_Check(built) ? PyObject_Call(callable, built, NULL)
                                              : PyObject_CallOneArg(callable, built);
    Py_XDECREF(built);
    Py_DECREF(callable);
    return result;
}

#define DEFINE_FORMAT_CALLS(call_function, call_method, sized)                                     \
    PyObject *call_function(PyObject *callable, const char *format, ...) {                         \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        PyObject *result = call_with_format(Py_XNewRef(callable), format, values, sized);          \
        va_end(values);                                                                            \
        return result;                                                                             \
    }                                                                                              \
    PyObject *call_method(PyObject *object, const char *name, const char *format, ...) {           \
        PyObject *method = object == NULL ? NULL : PyObject_GetAttrString(object, name);           \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        PyObject *result = call_with_format(method, format, values, sized);                        \
        va_end(values);                                                                            \
        return result;                                                                             \
    }

DEFINE_FORMAT_CALLS(PyObject_CallFunction, PyObject_CallMethod, false)
DEFINE_FORMAT_CALLS(_PyObject_CallFunction_SizeT, _PyObject_CallMethod_SizeT, true)
