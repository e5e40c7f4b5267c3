/* From objects to JSON, and the module. */
#include "json.h"

#define MODULE PyObject *Py_UNUSED(module)

/* The arguments of `make_encoder`, which an encoder keeps as their tuple. */
enum { MARKERS, DEFAULT, QUOTE, INDENT, KEY_SEPARATOR, ITEM_SEPARATOR, SORTS, SKIPS, ALLOWS_NAN };

static void write_quoted(post_writer *out, PyObject *text, bool is_ascii) {
    enum { PIECE = 128 };
    post_writer source;
    post_writer_start(&source);
    cpy_write_str(&source, text);
    post_writer_byte(out, '"');
    for (size_t at = 0, end; at < source.size; at = end) {
        uint8_t escaped[6 * PIECE + 8];
        for (end = Py_MIN(at + PIECE, source.size);
             end < source.size && (source.data[end] & 0xC0) == 0x80;) {
            end--;
        }
        post_writer_add(
            out, escaped,
            (size_t)(post_json_escape(escaped, source.data + at, end - at, is_ascii) - escaped));
    }
    post_writer_byte(out, '"');
    post_writer_discard(&source);
}

static PyObject *quoted(PyObject *text, bool is_ascii) {
    if (!PyUnicode_Check(text)) {
        return PyErr_Format(PyExc_TypeError, "first argument must be a string, not %.80s",
                            cpy_type_name(text));
    }
    post_writer out;
    post_writer_start(&out);
    write_quoted(&out, text, is_ascii);
    return cpy_writer_finish(&out, true);
}

static PyObject *quote(MODULE, PyObject *text) { return quoted(text, false); }
static PyObject *quote_in_ascii(MODULE, PyObject *text) { return quoted(text, true); }

typedef struct {
    post_writer out;
    PyObject *const *settings;
} encoder;

static bool write_string(encoder *it, PyObject *text) {
    PyObject *function = it->settings[QUOTE];
    PyCFunction own = PyCFunction_Check(function) ? PyCFunction_GetFunction(function) : NULL;
    if (own == quote || own == quote_in_ascii) {
        write_quoted(&it->out, text, own == quote_in_ascii);
        return true;
    }
    PyObject *result = PyObject_CallOneArg(function, text);
    if (result != NULL && !PyUnicode_Check(result)) {
        Py_SETREF(result, PyErr_Format(PyExc_TypeError, "encoder() must return a string, not %.80s",
                                       cpy_type_name(result)));
    }
    return cpy_write_owned(&it->out, result);
}

static bool is_scalar(PyObject *value) {
    return value == Py_None || PyLong_Check(value) || PyFloat_Check(value);
}

static PyObject *scalar_text(const encoder *it, PyObject *value) {
    if (value == Py_None || PyBool_Check(value)) {
        return value == Py_None   ? CPY_NAME("null")
               : value == Py_True ? CPY_NAME("true")
                                  : CPY_NAME("false");
    }
    if (PyLong_Check(value) || isfinite(PyFloat_AS_DOUBLE(value))) {
        return (PyLong_Check(value) ? &PyLong_Type : &PyFloat_Type)->tp_repr(value);
    }
    double number = PyFloat_AS_DOUBLE(value);
    return it->settings[ALLOWS_NAN] == Py_True
               ? PyUnicode_FromString(isnan(number) ? "NaN"
                                      : number > 0  ? "Infinity"
                                                    : "-Infinity")
               : PyErr_Format(PyExc_ValueError,
                              "Out of range float values are not JSON compliant: %R", value);
}

static bool write_value(encoder *it, PyObject *value);

static bool write_array(encoder *it, PyObject *value) {
    PyObject *items = PySequence_Fast(value, "_iterencode_list needs a sequence");
    bool is_written = items != NULL;
    post_writer_byte(&it->out, '[');
    for (Py_ssize_t at = 0; is_written && at < Py_SIZE(items); at++) {
        if (at != 0) {
            cpy_write_str(&it->out, it->settings[ITEM_SEPARATOR]);
        }
        PyObject *item = Py_NewRef(PySequence_Fast_GET_ITEM(items, at));
        is_written = write_value(it, item);
        Py_DECREF(item);
    }
    post_writer_byte(&it->out, ']');
    Py_XDECREF(items);
    return is_written;
}

static bool write_member(encoder *it, PyObject *pair, bool *is_first) {
    if (!PyTuple_Check(pair) || Py_SIZE(pair) != 2) {
        return PyErr_Format(PyExc_ValueError, "items must return 2-tuples");
    }
    PyObject *key = PyTuple_GET_ITEM(pair, 0);
    if (!PyUnicode_Check(key) && !is_scalar(key)) {
        return it->settings[SKIPS] == Py_True ||
               PyErr_Format(PyExc_TypeError,
                            "keys must be str, int, float, bool or None, not %.100s",
                            _PyType_Name(Py_TYPE(key)));
    }
    if (!*is_first) {
        cpy_write_str(&it->out, it->settings[ITEM_SEPARATOR]);
    }
    *is_first = false;
    key = PyUnicode_Check(key) ? Py_NewRef(key) : scalar_text(it, key);
    bool is_written = key != NULL && write_string(it, key);
    Py_XDECREF(key);
    cpy_write_str(&it->out, it->settings[KEY_SEPARATOR]);
    return is_written && write_value(it, PyTuple_GET_ITEM(pair, 1));
}

static bool write_object(encoder *it, PyObject *value) {
    PyObject *pairs = cpy_then(PyMapping_Items(value), PySequence_List);
    bool is_first = true,
         is_written = pairs != NULL && (it->settings[SORTS] == Py_False || PyList_Sort(pairs) == 0);
    post_writer_byte(&it->out, '{');
    for (Py_ssize_t at = 0; is_written && at < Py_SIZE(pairs); at++) {
        is_written = write_member(it, PyList_GET_ITEM(pairs, at), &is_first);
    }
    post_writer_byte(&it->out, '}');
    Py_XDECREF(pairs);
    return is_written;
}

static bool write_other(encoder *it, PyObject *value) {
    PyObject *stand_in = PyObject_CallOneArg(it->settings[DEFAULT], value);
    bool is_written = stand_in != NULL && write_value(it, stand_in);
    Py_XDECREF(stand_in);
    return is_written;
}

static bool write_value(encoder *it, PyObject *value) {
    if (PyUnicode_Check(value) || is_scalar(value)) {
        return PyUnicode_Check(value) ? write_string(it, value)
                                      : cpy_write_owned(&it->out, scalar_text(it, value));
    }
    PyObject *markers = it->settings[MARKERS];
    PyObject *mark = markers == Py_None ? Py_None : PyLong_FromVoidPtr(value);
    int status = mark == NULL      ? -1
                 : mark == Py_None ? 0
                 : PyDict_Contains(markers, mark)
                     ? cpy_fail(PyExc_ValueError, "Circular reference detected")
                     : PyDict_SetItem(markers, mark, value);
    bool is_written = status == 0 && !Py_EnterRecursiveCall(" while encoding a JSON object");
    if (is_written) {
        is_written = PyList_Check(value) || PyTuple_Check(value) ? write_array(it, value)
                     : PyDict_Check(value)                       ? write_object(it, value)
                                                                 : write_other(it, value);
        Py_LeaveRecursiveCall();
    }
    is_written = is_written && (mark == Py_None || PyDict_DelItem(markers, mark) == 0);
    Py_XDECREF(mark);
    return is_written;
}

/* Gives the chunks, of which there is one. */
static PyObject *encode(PyObject *settings, PyObject *args) {
    PyObject *value;
    Py_ssize_t level;
    if (!PyArg_ParseTuple(args, "On:_iterencode", &value, &level)) {
        return NULL;
    }
    encoder it = {.settings = &PyTuple_GET_ITEM(settings, 0)};
    post_writer_start(&it.out);
    PyObject *text = cpy_writer_finish(&it.out, write_value(&it, value));
    return text == NULL ? NULL : Py_BuildValue("(N)", text);
}

static PyObject *make_encoder(MODULE, PyObject *args) {
    static PyMethodDef method = CPY_METHOD("_iterencode", encode, METH_VARARGS);
    PyObject *it[SORTS];
    int sorts, skips, allows_nan;
    if (!PyArg_ParseTuple(args, "OOOOUUppp:make_encoder", it, it + 1, it + 2, it + 3, it + 4,
                          it + 5, &sorts, &skips, &allows_nan)) {
        return NULL;
    }
    if (it[MARKERS] != Py_None && !PyDict_Check(it[MARKERS])) {
        return PyErr_Format(PyExc_TypeError,
                            "make_encoder() argument 1 must be dict or None, not %.200s",
                            cpy_type_name(it[MARKERS]));
    }
    PyObject *settings = PyTuple_Pack(ALLOWS_NAN + 1, it[0], it[1], it[2], it[3], it[4], it[5],
                                      cpy_bool(sorts), cpy_bool(skips), cpy_bool(allows_nan));
    Py_XSETREF(settings, settings == NULL ? NULL : PyCFunction_New(&method, settings));
    return settings;
}

PyObject *cpy_init__json(void) {
    static PyMethodDef functions[] = {
        CPY_METHOD("encode_basestring", quote, METH_O),
        CPY_METHOD("encode_basestring_ascii", quote_in_ascii, METH_O),
        CPY_METHOD("make_encoder", make_encoder, METH_VARARGS),
        CPY_METHOD("make_scanner", cpy_json_make_scanner, METH_O),
        CPY_METHOD("scanstring", cpy_json_scanstring, METH_VARARGS),
        {0},
    };
    return cpy_stand_in("_json", functions);
}
