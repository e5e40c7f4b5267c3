/* The built-in exceptions, apart from those that have fields of their own. */
#include "exception.h"

#define EXCEPTION(object) ((PyBaseExceptionObject *)(object))

PyObject *cpy_exception_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        EXCEPTION(self)->args = args != NULL ? Py_NewRef(args) : PyTuple_New(0);
    }
    return self;
}

int cpy_exception_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    if (!_PyArg_NoKeywords(cpy_type_name(self), kwargs)) {
        return -1;
    }
    PyException_SetArgs(self, args);
    return 0;
}

/* With no `visit`, it clears them. */
int cpy_exception_traverse(PyObject *self, visitproc visit, void *arg) {
    int status = 0;
    for (PyTypeObject *type = Py_TYPE(self); type != NULL; type = type->tp_base) {
        PyMemberDef *each = type->tp_dealloc == cpy_exception_dealloc ? type->tp_members : NULL;
        for (; each != NULL && each->name != NULL && status == 0; each++) {
            if (each->type == _Py_T_OBJECT) {
                status = cpy_visit_or_clear((PyObject **)((char *)self + each->offset), visit, arg);
            }
        }
    }
    PyBaseExceptionObject *error = EXCEPTION(self);
    PyObject **own[] = {&error->dict, &error->args, &error->traceback, &error->context,
                        &error->cause};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(own) && status == 0; index++) {
        status = cpy_visit_or_clear(own[index], visit, arg);
    }
    return status;
}

int cpy_exception_clear(PyObject *self) { return cpy_exception_traverse(self, NULL, NULL); }

void cpy_exception_dealloc(PyObject *self) {
    cpy_exception_clear(self);
    cpy_free_object(self);
}

PyObject *cpy_exception_str(PyObject *self) {
    PyObject *args = EXCEPTION(self)->args;
    return Py_SIZE(args) == 0 ? PyUnicode_New(0, 0)
                              : PyObject_Str(Py_SIZE(args) == 1 ? PyTuple_GET_ITEM(args, 0) : args);
}

PyObject *cpy_exception_repr(PyObject *self) {
    PyObject *args = EXCEPTION(self)->args;
    const char *name = _PyType_Name(Py_TYPE(self));
    return Py_SIZE(args) == 1 ? PyUnicode_FromFormat("%s(%R)", name, PyTuple_GET_ITEM(args, 0))
                              : PyUnicode_FromFormat("%s%R", name, args);
}

const char *PyExceptionClass_Name(PyObject *type) { return ((PyTypeObject *)type)->tp_name; }
PyObject *PyException_GetArgs(PyObject *error) { return Py_NewRef(EXCEPTION(error)->args); }
void PyException_SetArgs(PyObject *error, PyObject *args) {
    Py_XSETREF(EXCEPTION(error)->args, Py_NewRef(args));
}
PyObject *PyException_GetCause(PyObject *error) { return Py_XNewRef(EXCEPTION(error)->cause); }
PyObject *PyException_GetContext(PyObject *error) { return Py_XNewRef(EXCEPTION(error)->context); }
void PyException_SetContext(PyObject *error, PyObject *context) {
    Py_XSETREF(EXCEPTION(error)->context, context);
}

void PyException_SetCause(PyObject *error, PyObject *cause) {
    EXCEPTION(error)->suppress_context = 1;
    Py_XSETREF(EXCEPTION(error)->cause, cause);
}

/* None rather than null, because Cython releases the result without a check. */
PyObject *PyException_GetTraceback(PyObject *error) {
    return cpy_or_none(EXCEPTION(error)->traceback);
}

int PyException_SetTraceback(PyObject *error, PyObject *traceback) {
    if (traceback != Py_None &&
        (cpy_interpreter == NULL || !Py_IS_TYPE(traceback, cpy_interpreter->traceback))) {
        return cpy_fail(PyExc_TypeError, "__traceback__ must be a traceback or None");
    }
    Py_XSETREF(EXCEPTION(error)->traceback, traceback == Py_None ? NULL : Py_NewRef(traceback));
    return 0;
}

static PyObject *get_args(PyObject *self, void *Py_UNUSED(context)) {
    return PyException_GetArgs(self);
}
static PyObject *get_traceback(PyObject *self, void *Py_UNUSED(context)) {
    return PyException_GetTraceback(self);
}
static PyObject *get_cause(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_or_none(EXCEPTION(self)->cause);
}
static PyObject *get_context(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_or_none(EXCEPTION(self)->context);
}

static int set_args(PyObject *self, PyObject *value, void *Py_UNUSED(context)) {
    PyObject *args = value == NULL ? PyErr_Format(PyExc_TypeError, "args may not be deleted")
                                   : PySequence_Tuple(value);
    if (args != NULL) {
        PyException_SetArgs(self, args);
    }
    return cpy_status(args);
}

/* `link` is "cause" or "context". */
static int set_link(PyObject *self, PyObject *value, void *link) {
    if (value == NULL || (value != Py_None && !PyExceptionInstance_Check(value))) {
        return cpy_fail(PyExc_TypeError, "exception %s must be None or derive from BaseException",
                        (char *)link);
    }
    (strcmp(link, "cause") == 0 ? PyException_SetCause : PyException_SetContext)(
        self, value == Py_None ? NULL : Py_NewRef(value));
    return 0;
}

static int set_traceback(PyObject *self, PyObject *value, void *Py_UNUSED(context)) {
    return value == NULL ? cpy_fail(PyExc_TypeError, "__traceback__ may not be deleted")
                         : PyException_SetTraceback(self, value);
}

static PyObject *with_traceback(PyObject *self, PyObject *traceback) {
    return PyException_SetTraceback(self, traceback) < 0 ? NULL : Py_NewRef(self);
}

static PyObject *add_note(PyObject *self, PyObject *note) {
    PyObject *notes;
    if (!PyUnicode_Check(note)) {
        return PyErr_Format(PyExc_TypeError, "note must be a str, not '%s'", cpy_type_name(note));
    }
    int status = cpy_optional_attribute(self, "__notes__", &notes);
    if (status == 0) {
        status =
            (notes = PyList_New(0)) == NULL ? -1 : PyObject_SetAttrString(self, "__notes__", notes);
    }
    status = status < 0 ? -1
             : PyList_Check(notes)
                 ? PyList_Append(notes, note)
                 : cpy_fail(PyExc_TypeError, "Cannot add note: __notes__ is not a list");
    Py_XDECREF(notes);
    return cpy_none_or_error(status);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyTuple_Pack(2 + (EXCEPTION(self)->dict != NULL), Py_TYPE(self), EXCEPTION(self)->args,
                        EXCEPTION(self)->dict);
}

static PyObject *set_state(PyObject *self, PyObject *state) {
    int status = state == Py_None || PyDict_Check(state)
                     ? 0
                     : cpy_fail(PyExc_TypeError, "state is not a dictionary");
    PyObject *name, *value;
    for (Py_ssize_t position = 0; status == 0 && PyDict_Next(state, &position, &name, &value);) {
        status = PyObject_SetAttr(self, Py_NewRef(name), Py_NewRef(value));
        Py_DECREF(name);
        Py_DECREF(value);
    }
    return cpy_none_or_error(status);
}

PyMethodDef cpy_exception_methods[] = {
    CPY_METHOD("__reduce__", reduce, METH_NOARGS),
    CPY_METHOD("__setstate__", set_state, METH_O),
    CPY_METHOD("add_note", add_note, METH_O),
    CPY_METHOD("with_traceback", with_traceback, METH_O),
    {0},
};

static PyGetSetDef base_getset[] = {
    {"args", get_args, set_args, NULL, NULL},
    {"__cause__", get_cause, set_link, NULL, "cause"},
    {"__context__", get_context, set_link, NULL, "context"},
    {"__dict__", PyObject_GenericGetDict, PyObject_GenericSetDict, NULL, NULL},
    {"__traceback__", get_traceback, set_traceback, NULL, NULL},
    {0},
};

static PyMemberDef base_members[] = {
    {"__suppress_context__", Py_T_BOOL, offsetof(PyBaseExceptionObject, suppress_context), 0, NULL},
    {0},
};

CPY_EXCEPTION(BaseException, &PyBaseObject_Type, PyBaseExceptionObject,
              CPY_EXCEPTION_SLOTS(cpy_exception_init, cpy_exception_str), .tp_getset = base_getset,
              .tp_members = base_members);

CPY_PLAIN_EXCEPTION(Exception, BaseException);
CPY_PLAIN_EXCEPTION(ArithmeticError, Exception);
CPY_PLAIN_EXCEPTION(FloatingPointError, ArithmeticError);
CPY_PLAIN_EXCEPTION(OverflowError, ArithmeticError);
CPY_PLAIN_EXCEPTION(ZeroDivisionError, ArithmeticError);
CPY_PLAIN_EXCEPTION(AssertionError, Exception);
CPY_PLAIN_EXCEPTION(BufferError, Exception);
CPY_PLAIN_EXCEPTION(EOFError, Exception);
CPY_PLAIN_EXCEPTION(LookupError, Exception);
CPY_PLAIN_EXCEPTION(IndexError, LookupError);
CPY_PLAIN_EXCEPTION(MemoryError, Exception);
CPY_PLAIN_EXCEPTION(ReferenceError, Exception);
CPY_PLAIN_EXCEPTION(RuntimeError, Exception);
CPY_PLAIN_EXCEPTION(NotImplementedError, RuntimeError);
CPY_PLAIN_EXCEPTION(RecursionError, RuntimeError);
CPY_PLAIN_EXCEPTION(StopAsyncIteration, Exception);
CPY_PLAIN_EXCEPTION(SystemError, Exception);
CPY_PLAIN_EXCEPTION(TypeError, Exception);
CPY_PLAIN_EXCEPTION(ValueError, Exception);
CPY_PLAIN_EXCEPTION(Warning, Exception);
CPY_PLAIN_EXCEPTION(BytesWarning, Warning);
CPY_PLAIN_EXCEPTION(DeprecationWarning, Warning);
CPY_PLAIN_EXCEPTION(EncodingWarning, Warning);
CPY_PLAIN_EXCEPTION(FutureWarning, Warning);
CPY_PLAIN_EXCEPTION(ImportWarning, Warning);
CPY_PLAIN_EXCEPTION(PendingDeprecationWarning, Warning);
CPY_PLAIN_EXCEPTION(ResourceWarning, Warning);
CPY_PLAIN_EXCEPTION(RuntimeWarning, Warning);
CPY_PLAIN_EXCEPTION(SyntaxWarning, Warning);
CPY_PLAIN_EXCEPTION(UnicodeWarning, Warning);
CPY_PLAIN_EXCEPTION(UserWarning, Warning);
CPY_PLAIN_EXCEPTION(GeneratorExit, BaseException);
CPY_PLAIN_EXCEPTION(KeyboardInterrupt, BaseException);

static PyObject *key_error_str(PyObject *self) {
    PyObject *args = EXCEPTION(self)->args;
    return Py_SIZE(args) == 1 ? PyObject_Repr(PyTuple_GET_ITEM(args, 0)) : cpy_exception_str(self);
}

CPY_EXCEPTION(KeyError, &cpy_LookupError, PyBaseExceptionObject,
              CPY_EXCEPTION_SLOTS(cpy_exception_init, key_error_str));

/* StopIteration and SystemExit keep their argument in the same place. */
static int valued_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    bool whole =
        Py_SIZE(args) > 1 && !PyObject_TypeCheck(self, (PyTypeObject *)PyExc_StopIteration);
    Py_XSETREF(((PyStopIterationObject *)self)->value,
               Py_NewRef(whole                ? args
                         : Py_SIZE(args) == 0 ? Py_None
                                              : PyTuple_GET_ITEM(args, 0)));
    return cpy_exception_init(self, args, kwargs);
}

static PyMemberDef stop_members[] = {CPY_FIELD("value", PyStopIterationObject, value, 0), {0}};
static PyMemberDef exit_members[] = {CPY_FIELD("code", PySystemExitObject, code, 0), {0}};

CPY_EXCEPTION(StopIteration, &cpy_Exception, PyStopIterationObject,
              CPY_EXCEPTION_SLOTS(valued_init, cpy_exception_str), .tp_members = stop_members);
CPY_EXCEPTION(SystemExit, &cpy_BaseException, PySystemExitObject,
              CPY_EXCEPTION_SLOTS(valued_init, cpy_exception_str), .tp_members = exit_members);

static PyObject *new_exception_class(const char *name, const char *doc, PyObject *base,
                                     PyObject *dict) {
    const char *dot = strrchr(name, '.');
    if (dot == NULL) {
        return PyErr_Format(PyExc_SystemError, "PyErr_NewException: name must be module.class");
    }
    PyObject *module = PyUnicode_FromStringAndSize(name, dot - name);
    PyObject *body = Py_BuildValue("{sN}", "__module__", module);
    if (body == NULL || (dict != NULL && PyDict_Update(body, dict) < 0) ||
        (doc != NULL && cpy_set_owned(body, "__doc__", PyUnicode_FromString(doc)) < 0)) {
        Py_XDECREF(body);
        return NULL;
    }
    base = base != NULL ? base : PyExc_Exception;
    return PyObject_CallFunction((PyObject *)&PyType_Type, PyTuple_Check(base) ? "sON" : "s(O)N",
                                 dot + 1, base, body);
}

PyObject *PyErr_NewExceptionWithDoc(const char *name, const char *doc, PyObject *base,
                                    PyObject *dict) {
    cpy_begin_lasting();
    PyObject *type = new_exception_class(name, doc, base, dict);
    cpy_end_lasting();
    return type;
}

PyObject *PyErr_NewException(const char *name, PyObject *base, PyObject *dict) {
    return PyErr_NewExceptionWithDoc(name, NULL, base, dict);
}
