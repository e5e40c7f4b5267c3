/* The format units of PyArg_Parse* and Py_BuildValue. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

/* Written the way that extensions usually are. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define UNIT(unit, type, built)                                                                    \
    if (strcmp(name, unit) == 0) {                                                                 \
        type value;                                                                                \
        return PyArg_ParseTuple(args, unit ":parse", &value) ? Py_BuildValue(built, value) : NULL; \
    }

static PyObject *parse_scalar(const char *name, PyObject *args) {
    UNIT("b", unsigned char, "b")
    UNIT("B", unsigned char, "B")
    UNIT("h", short, "h")
    UNIT("H", unsigned short, "H")
    UNIT("i", int, "i")
    UNIT("I", unsigned, "I")
    UNIT("l", long, "l")
    UNIT("k", unsigned long, "k")
    UNIT("L", long long, "L")
    UNIT("K", unsigned long long, "K")
    UNIT("n", Py_ssize_t, "n")
    UNIT("f", float, "f")
    UNIT("d", double, "d")
    UNIT("p", int, "i")
    UNIT("c", char, "c")
    UNIT("C", int, "C")
    UNIT("s", char *, "s")
    UNIT("z", char *, "z")
    UNIT("y", char *, "y")
    UNIT("S", PyObject *, "S")
    UNIT("Y", PyObject *, "O")
    UNIT("U", PyObject *, "O")
    UNIT("O", PyObject *, "O")
    Py_complex number;
    return PyArg_ParseTuple(args, "D", &number) ? Py_BuildValue("D", &number) : NULL;
}

/* parse(unit, value) gives back what the unit made of the value. */
static PyObject *parse_one(const char *unit, PyObject *args) {
    char *text = NULL;
    Py_ssize_t size = -1;
    Py_buffer view;
    PyObject *result = NULL;
    if (unit[0] == 'e') {
        if (PyArg_ParseTuple(args, unit, "latin-1", &text, &size)) {
            result = Py_BuildValue("y#", text, size);
            PyMem_Free(text);
        }
    } else if (unit[1] == '#') {
        result =
            PyArg_ParseTuple(args, unit, &text, &size) ? Py_BuildValue("y#", text, size) : NULL;
    } else if (unit[1] == '*') {
        if (PyArg_ParseTuple(args, unit, &view)) {
            result = Py_BuildValue("y#i", view.buf, view.len, view.readonly);
            PyBuffer_Release(&view);
        }
    } else if (unit[1] == '!') {
        result = PyArg_ParseTuple(args, unit, &PyList_Type, &result) ? Py_NewRef(result) : NULL;
    } else if (unit[1] == '&') {
        result = PyArg_ParseTuple(args, unit, PyUnicode_FSConverter, &result) ? result : NULL;
    } else {
        result = parse_scalar(unit, args);
    }
    return result;
}

static PyObject *parse(PyObject *module, PyObject *args) {
    PyObject *unit, *value;
    if (!PyArg_UnpackTuple(args, "parse", 2, 2, &unit, &value)) {
        return NULL;
    }
    PyObject *single = PyTuple_Pack(1, value);
    PyObject *result = single == NULL ? NULL : parse_one(PyUnicode_AsUTF8(unit), single);
    Py_XDECREF(single);
    return result;
}

/* Up to four ints, by a format and names that the caller chooses. */
static PyObject *match(PyObject *module, PyObject *call) {
    const char *format;
    char *names[5] = {NULL};
    PyObject *args, *kwargs = NULL;
    int v[4] = {-1, -1, -1, -1};
    if (!PyArg_ParseTuple(call, "sO|Ossss", &format, &args, &kwargs, names, names + 1, names + 2,
                          names + 3)) {
        return NULL;
    }
    int parsed = kwargs != NULL ? PyArg_ParseTupleAndKeywords(args, kwargs, format, names, v, v + 1,
                                                              v + 2, v + 3)
                 : PyTuple_Check(args) ? PyArg_ParseTuple(args, format, v, v + 1, v + 2, v + 3)
                                       : PyArg_Parse(args, format, v, v + 1, v + 2, v + 3);
    return parsed ? Py_BuildValue("[iiii]", v[0], v[1], v[2], v[3]) : NULL;
}

/* A later failure must undo each of the first three conversions. */
static PyObject *acquire(PyObject *module, PyObject *args, PyObject *kwargs) {
    static char *names[] = {"data", "path", "text", "count", NULL};
    Py_buffer view = {0};
    PyObject *path = NULL;
    char *text = NULL;
    int count = 0;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|y*O&esi", names, &view, PyUnicode_FSConverter,
                                     &path, "utf-8", &text, &count)) {
        return NULL;
    }
    PyObject *result =
        Py_BuildValue("nNzi", view.len, path != NULL ? path : Py_NewRef(Py_None), text, count);
    PyBuffer_Release(&view);
    PyMem_Free(text);
    return result;
}

static PyObject *build(PyObject *module, PyObject *which) {
    switch (PyLong_AsLong(which)) {
    case 0:
        return Py_BuildValue("");
    case 1:
        return Py_BuildValue("()[]{}(i)", 1);
    case 2:
        return Py_BuildValue("{s:i, s:[d, (s#z)]}", "a", 1, "b", 2.5, "text", (Py_ssize_t)2, NULL);
    case 3:
        return Py_BuildValue("uu#U#", L"wide \u00e9", L"abc", (Py_ssize_t)1, "abc", (Py_ssize_t)2);
    case 4:
        return Py_BuildValue("O&", PyUnicode_FromString, "converted");
    case 5:
        return Py_BuildValue("NsN", PyList_New(0), "\xff", PyList_New(0));
    case 6:
        return Py_BuildValue("(iO)", 1, NULL);
    case 7:
        return Py_BuildValue("{Ni}", PyList_New(0), 1);
    case 8:
        return Py_BuildValue("(i", 1);
    case 9:
        return Py_BuildValue("{i}", 1);
    default:
        return Py_BuildValue("?");
    }
}

static PyMethodDef functions[] = {
    {"parse", parse, METH_VARARGS},
    {"match", match, METH_VARARGS},
    {"acquire", _PyCFunction_CAST(acquire), METH_VARARGS | METH_KEYWORDS},
    {"build", build, METH_O},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "arguments", NULL, -1, functions};

PyMODINIT_FUNC PyInit_arguments(void) { return PyModule_Create(&definition); }
