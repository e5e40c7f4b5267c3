/* The methods that only str has. */
#include "text.h"

#include "post_number.h"

static PyObject *str_encode(PyObject *self, PyObject *args, PyObject *kwargs) {
    const char *encoding = NULL, *errors = NULL;
    return cpy_parse_named(args, kwargs, "|ss:encode", (char *[]){"encoding", "errors", NULL},
                           &encoding, &errors)
               ? PyUnicode_AsEncodedString(self, encoding, errors)
               : NULL;
}

static PyObject *str_format_itself(PyObject *self, PyObject *spec_text) {
    if (PyUnicode_Check(spec_text) && PyUnicode_GET_LENGTH(spec_text) == 0) {
        return PyObject_Str(self);
    }
    post_object *spec = cpy_format_spec(spec_text), *text = cpy_str_to_native(self);
    PyObject *result =
        spec == NULL ? NULL : cpy_format_result(post_format_str(text, spec), spec, self);
    post_release(text);
    return result;
}

static PyObject *str_casefold(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_str_transform(self, post_str_casefold);
}
static PyObject *str_isidentifier(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bool(PyUnicode_IsIdentifier(self));
}

/* A str, or None. */
static PyObject *translated(Py_UCS4 point, PyObject *table) {
    PyObject *key = PyLong_FromLong((long)point),
             *found = key == NULL ? NULL : PyObject_GetItem(table, key);
    if (found == NULL && cpy_catch(PyExc_LookupError)) {
        found = Py_NewRef(key);
    }
    Py_XDECREF(key);
    if (found == NULL || found == Py_None || PyUnicode_Check(found)) {
        return found;
    }
    Py_ssize_t value =
        PyLong_Check(found)
            ? PyNumber_AsSsize_t(found, NULL)
            : cpy_fail(PyExc_TypeError, "character mapping must return integer, None or str");
    Py_DECREF(found);
    return value >= 0 && value <= 0x10FFFF ? PyUnicode_FromOrdinal((int)value)
           : PyErr_Occurred()
               ? NULL
               : PyErr_Format(PyExc_ValueError, "character mapping must be in range(0x110000)");
}

/* The handler's replacement for a code point that the table maps to None. */
static PyObject *replacement(PyObject *text, Py_ssize_t index, const char *errors) {
    PyObject *error = PyObject_CallFunction(PyExc_UnicodeTranslateError, "Onns", text, index,
                                            index + 1, "character maps to <undefined>");
    Py_XSETREF(error, error == NULL
                          ? NULL
                          : cpy_then_with(PyCodec_LookupError(errors), PyObject_CallOneArg, error));
    return cpy_then(cpy_then_with(error, PyObject_GetItem, Py_False), PyUnicode_FromObject);
}

PyObject *PyUnicode_Translate(PyObject *text, PyObject *table, const char *errors) {
    post_writer writer;
    post_writer_start(&writer);
    bool succeeded = cpy_require_str(text) == 0,
         drops = errors != NULL && strcmp(errors, "ignore") == 0;
    for (Py_ssize_t index = 0; succeeded && index < PyUnicode_GET_LENGTH(text); index++) {
        PyObject *part = translated(PyUnicode_READ_CHAR(text, index), table);
        succeeded =
            (part == Py_None && drops) ||
            cpy_write_owned(&writer, part == Py_None ? replacement(text, index, errors) : part);
    }
    return cpy_writer_finish(&writer, succeeded);
}

static PyObject *str_translate(PyObject *self, PyObject *table) {
    return PyUnicode_Translate(self, table, "ignore");
}

/* Takes over `key` and `value`, either of which may be null, and drops the table if it fails. */
static void add_entry(PyObject **table, PyObject *key, PyObject *value) {
    if (*table != NULL &&
        (key == NULL || value == NULL || PyDict_SetItem(*table, key, value) < 0)) {
        Py_CLEAR(*table);
    }
    Py_XDECREF(key);
    Py_XDECREF(value);
}

static PyObject *point_at(PyObject *text, Py_ssize_t index) {
    return PyLong_FromLong((long)PyUnicode_READ_CHAR(text, index));
}

static PyObject *table_from_dict(PyObject *dict) {
    PyObject *table =
                 PyDict_CheckExact(dict)
                     ? PyDict_New()
                     : PyErr_Format(PyExc_TypeError,
                                    "if you give only one argument to maketrans it must be a dict"),
             *key, *value;
    for (Py_ssize_t position = 0; table != NULL && PyDict_Next(dict, &position, &key, &value);) {
        add_entry(&table,
                  PyLong_Check(key) ? Py_NewRef(key)
                  : !PyUnicode_Check(key)
                      ? PyErr_Format(PyExc_TypeError,
                                     "keys in translate table must be strings or integers")
                  : PyUnicode_GET_LENGTH(key) != 1
                      ? PyErr_Format(PyExc_ValueError,
                                     "string keys in translate table must be of length 1")
                      : point_at(key, 0),
                  Py_NewRef(value));
    }
    return table;
}

static PyObject *str_maketrans(PyObject *Py_UNUSED(self), PyObject *args) {
    PyObject *from, *to = NULL, *dropped = PyUnicode_New(0, 0);
    if (!_PyArg_CheckPositional("maketrans", Py_SIZE(args), 1, 3) ||
        !PyArg_ParseTuple(args, "O|UU:maketrans", &from, &to, &dropped)) {
        return NULL;
    }
    if (to == NULL) {
        return table_from_dict(from);
    }
    PyObject *table =
        !PyUnicode_Check(from)
            ? PyErr_Format(
                  PyExc_TypeError,
                  "first maketrans argument must be a string if there is a second argument")
        : PyUnicode_GET_LENGTH(from) != PyUnicode_GET_LENGTH(to)
            ? PyErr_Format(PyExc_ValueError,
                           "the first two maketrans arguments must have equal length")
            : PyDict_New();
    for (Py_ssize_t index = 0; table != NULL && index < PyUnicode_GET_LENGTH(from); index++) {
        add_entry(&table, point_at(from, index), point_at(to, index));
    }
    for (Py_ssize_t index = 0; table != NULL && index < PyUnicode_GET_LENGTH(dropped); index++) {
        add_entry(&table, point_at(dropped, index), Py_None);
    }
    return table;
}

PyObject *PyUnicode_BuildEncodingMap(PyObject *text) {
    PyObject *table = PyUnicode_Check(text) && PyUnicode_GET_LENGTH(text) != 0
                          ? PyDict_New()
                          : (PyErr_BadArgument(), NULL);
    for (Py_ssize_t index = 0; table != NULL && index < Py_MIN(PyUnicode_GET_LENGTH(text), 256);
         index++) {
        if (PyUnicode_READ_CHAR(text, index) != 0xFFFE) {
            add_entry(&table, point_at(text, index), PyLong_FromSsize_t(index));
        }
    }
    return table;
}

PyMethodDef cpy_str_methods[] = {
    CPY_METHOD("__format__", str_format_itself, METH_O),
    CPY_METHOD("casefold", str_casefold, METH_NOARGS),
    CPY_METHOD("encode", str_encode, METH_WITH_KEYWORDS),
    CPY_METHOD("format", cpy_str_format, METH_WITH_KEYWORDS),
    CPY_METHOD("format_map", cpy_str_format_map, METH_O),
    CPY_METHOD("isidentifier", str_isidentifier, METH_NOARGS),
    CPY_METHOD("maketrans", str_maketrans, METH_VARARGS | METH_STATIC),
    CPY_METHOD("translate", str_translate, METH_O),
    {0},
};
