/* The format units of the PyArg_Parse functions. */
#include "parser.h"

#define TARGET(type) va_arg(parser->targets, type *)

/* Says what is wrong with the current argument, unless an error already does. Always false. */
static bool complain(cpy_parser *parser, PyObject *type, const char *format, ...) {
    cpy_read_ending(parser);
    if (PyErr_Occurred() || parser->message != NULL) {
        return !PyErr_Occurred() && PyErr_Format(type, "%s", parser->message);
    }
    PyObject *text =
        PyUnicode_FromFormat("%.200s%sargument", parser->name != NULL ? parser->name : "",
                             parser->name != NULL ? "() " : "");
    for (int level = 0; parser->path[0] != 0 && level <= parser->depth; level++) {
        const char *name =
            level == 0 && parser->names != NULL ? parser->names[parser->path[0] - 1] : "";
        PyUnicode_AppendAndDel(&text, *name != 0
                                          ? PyUnicode_FromFormat(" '%s'", name)
                                          : PyUnicode_FromFormat(level == 0 ? " %zd" : ", item %zd",
                                                                 parser->path[level]));
    }
    va_list details;
    va_start(details, format);
    PyUnicode_AppendAndDel(&text, PyUnicode_FromFormatV(format, details));
    va_end(details);
    if (text != NULL) {
        PyErr_SetObject(type, text);
        Py_DECREF(text);
    }
    return false;
}

static const char *shown_type(PyObject *argument) {
    return argument == Py_None ? "None" : cpy_type_name(argument);
}

static bool expect(cpy_parser *parser, const char *expected, PyObject *argument) {
    return complain(parser, PyExc_TypeError, " must be %.50s, not %.50s", expected,
                    shown_type(argument));
}

static bool undo_on_failure(cpy_parser *parser, cpy_converter function, void *target) {
    cpy_undo *undo = PyMem_Malloc(sizeof *undo);
    if (undo == NULL) {
        function(NULL, target);
        return PyErr_NoMemory();
    }
    *undo = (cpy_undo){parser->undo, function, target};
    parser->undo = undo;
    return true;
}

static int release_view(PyObject *Py_UNUSED(nothing), void *view) {
    PyBuffer_Release(view);
    return 0;
}

static int free_text(PyObject *Py_UNUSED(nothing), void *target) {
    PyMem_Free(*(char **)target);
    *(char **)target = NULL;
    return 0;
}

static long ranged(PyObject *argument, long least, long most, const char *name) {
    long value =
        cpy_is_short_int(argument) ? (long)cpy_short_value(argument) : PyLong_AsLong(argument);
    if ((value < least || value > most) && !PyErr_Occurred()) {
        return cpy_fail(PyExc_OverflowError, "%s integer is %s", name,
                        value < least ? "less than minimum" : "greater than maximum");
    }
    return value;
}

static Py_ssize_t index_value(PyObject *argument) {
    PyObject *number = PyNumber_Index(argument);
    Py_ssize_t value = number == NULL ? -1 : PyLong_AsSsize_t(number);
    Py_XDECREF(number);
    return value;
}

#define STORE(type, read)                                                                          \
    do {                                                                                           \
        __typeof__(read) value = (read);                                                           \
        if (value == (__typeof__(read))-1 && PyErr_Occurred()) {                                   \
            return false;                                                                          \
        }                                                                                          \
        *TARGET(type) = (type)value;                                                               \
        return true;                                                                               \
    } while (0)

static bool parse_number(cpy_parser *parser, char unit, PyObject *argument) {
    if ((unit == 'k' || unit == 'K') && !PyLong_Check(argument)) {
        return expect(parser, "int", argument);
    }
    switch (unit) {
    case 'b':
        STORE(unsigned char, ranged(argument, 0, UCHAR_MAX, "unsigned byte"));
    case 'h':
        STORE(short, ranged(argument, SHRT_MIN, SHRT_MAX, "signed short"));
    case 'i':
        STORE(int, ranged(argument, INT_MIN, INT_MAX, "signed"));
    case 'l':
        STORE(long, PyLong_AsLong(argument));
    case 'L':
        STORE(long long, PyLong_AsLongLong(argument));
    case 'n':
        STORE(Py_ssize_t, index_value(argument));
    case 'B':
        STORE(unsigned char, PyLong_AsUnsignedLongMask(argument));
    case 'H':
        STORE(unsigned short, PyLong_AsUnsignedLongMask(argument));
    case 'I':
        STORE(unsigned, PyLong_AsUnsignedLongMask(argument));
    case 'k':
        STORE(unsigned long, PyLong_AsUnsignedLongMask(argument));
    case 'K':
        STORE(unsigned long long, PyLong_AsUnsignedLongLongMask(argument));
    case 'f':
        STORE(float, PyFloat_AsDouble(argument));
    case 'd':
        STORE(double, PyFloat_AsDouble(argument));
    case 'p':
        STORE(int, PyObject_IsTrue(argument));
    case 'D':
        *TARGET(Py_complex) = PyComplex_AsCComplex(argument);
        return !PyErr_Occurred();
    case 'c':
        if (!(PyBytes_Check(argument) || PyByteArray_Check(argument)) || Py_SIZE(argument) != 1) {
            return expect(parser, "a byte string of length 1", argument);
        }
        *TARGET(char) = *cpy_bytes_data(argument);
        return true;
    case 'C':
        if (!PyUnicode_Check(argument) || PyUnicode_GET_LENGTH(argument) != 1) {
            return expect(parser, "a unicode character", argument);
        }
        *TARGET(int) = (int)PyUnicode_READ_CHAR(argument, 0);
        return true;
    default:
        return complain(parser, PyExc_SystemError, " (impossible<bad format char>)");
    }
}

/* `s*`, `z*`, `y*` and `w*`. */
static bool parse_view(cpy_parser *parser, char unit, PyObject *argument) {
    Py_buffer *view = TARGET(Py_buffer);
    if (unit == 'z' && argument == Py_None) {
        PyBuffer_FillInfo(view, NULL, NULL, 0, 1, 0);
    } else if ((unit == 's' || unit == 'z') && PyUnicode_Check(argument)) {
        Py_ssize_t size;
        const char *text = PyUnicode_AsUTF8AndSize(argument, &size);
        if (text == NULL) {
            return false;
        }
        PyBuffer_FillInfo(view, argument, (void *)text, size, 1, 0);
    } else if (PyObject_GetBuffer(argument, view, unit == 'w' ? PyBUF_WRITABLE : PyBUF_SIMPLE) <
               0) {
        if (unit == 'w') {
            PyErr_Clear();
        }
        return expect(parser, "read-write bytes-like object", argument);
    } else if (!PyBuffer_IsContiguous(view, 'C')) {
        PyBuffer_Release(view);
        return expect(parser, "contiguous buffer", argument);
    }
    return undo_on_failure(parser, release_view, view);
}

static bool has_null(const char *text, Py_ssize_t size) {
    enum { SHORT = 16 };
    if (size > SHORT) {
        return memchr(text, 0, (size_t)size) != NULL;
    }
    while (size > 0 && text[size - 1] != 0) {
        size--;
    }
    return size > 0;
}

/* `s`, `z` and `y`, alone or with `#`. The pointer outlives any view, so it must need no release.
 */
static bool parse_pointer(cpy_parser *parser, char unit, bool with_size, PyObject *argument) {
    const char *text = NULL;
    Py_ssize_t size = 0;
    Py_buffer view;
    if (unit != 'y' && PyUnicode_Check(argument)) {
        if ((text = PyUnicode_AsUTF8AndSize(argument, &size)) == NULL) {
            return false;
        }
    } else if (unit != 'z' || argument != Py_None) {
        if (unit != 'y' && !with_size) {
            return expect(parser, unit == 'z' ? "str or None" : "str", argument);
        }
        if (CPY_SLOT(argument, tp_as_buffer, bf_releasebuffer) != NULL ||
            PyObject_GetBuffer(argument, &view, PyBUF_SIMPLE) < 0) {
            return expect(parser, "read-only bytes-like object", argument);
        }
        text = view.buf;
        size = view.len;
        PyBuffer_Release(&view);
    }
    if (!with_size && has_null(text, size)) {
        return PyErr_Format(PyExc_ValueError, "embedded null %s",
                            unit == 'y' ? "byte" : "character");
    }
    *TARGET(const char *) = text;
    if (with_size) {
        *TARGET(Py_ssize_t) = size;
    }
    return true;
}

static bool store_encoded(cpy_parser *parser, PyObject *bytes, bool with_size, PyObject *argument) {
    char **target = TARGET(char *);
    Py_ssize_t *capacity = with_size ? TARGET(Py_ssize_t) : NULL, size = Py_SIZE(bytes);
    if (!with_size && strlen(cpy_bytes_data(bytes)) != (size_t)size) {
        return expect(parser, "encoded string without null bytes", argument);
    }
    if (with_size && *target != NULL) {
        if (size >= *capacity) {
            return PyErr_Format(PyExc_ValueError,
                                "encoded string too long (%zd, maximum length %zd)", size,
                                *capacity - 1);
        }
    } else if ((*target = PyMem_Malloc((size_t)size + 1)) == NULL ||
               !undo_on_failure(parser, free_text, target)) {
        return PyErr_NoMemory();
    }
    memcpy(*target, cpy_bytes_data(bytes), (size_t)size + 1);
    if (with_size) {
        *capacity = size;
    }
    return true;
}

/* `es` and `et`, alone or with `#`. */
static bool parse_encoded(cpy_parser *parser, bool passes_bytes, bool with_size,
                          PyObject *argument) {
    const char *encoding = TARGET(const char);
    PyObject *bytes = passes_bytes && (PyBytes_Check(argument) || PyByteArray_Check(argument))
                          ? Py_NewRef(argument)
                      : PyUnicode_Check(argument) ? cpy_encode(argument, encoding, NULL)
                                                  : NULL;
    bool stored = bytes != NULL
                      ? store_encoded(parser, bytes, with_size, argument)
                      : expect(parser, passes_bytes ? "str, bytes or bytearray" : "str", argument);
    Py_XDECREF(bytes);
    return stored;
}

static bool parse_object(cpy_parser *parser, PyTypeObject *type, PyObject *argument) {
    if (type != NULL && !PyObject_TypeCheck(argument, type)) {
        return expect(parser, type->tp_name, argument);
    }
    *TARGET(PyObject *) = argument;
    return true;
}

static bool parse_with_converter(cpy_parser *parser, PyObject *argument) {
    cpy_converter convert = va_arg(parser->targets, cpy_converter);
    void *target = TARGET(void);
    int result = convert(argument, target);
    if (result == 0) {
        return complain(parser, PyExc_SystemError, " (unspecified)");
    }
    return result != Py_CLEANUP_SUPPORTED || undo_on_failure(parser, convert, target);
}

const char *cpy_group_end(const char *at) {
    for (at++; *at != ')' && *at != 0;) {
        at = cpy_unit_end(at);
    }
    return at + (*at != 0);
}

static bool parse_sequence(cpy_parser *parser, const char *units, PyObject *argument) {
    Py_ssize_t count = 0;
    for (const char *at = units; *at != ')' && *at != 0; at = cpy_unit_end(at)) {
        count++;
    }
    if (parser->depth + 1 == CPY_NESTING_MAX) {
        return PyErr_Format(PyExc_SystemError,
                            "too many tuple nesting levels in argument format string");
    }
    if (!PySequence_Check(argument) || PyBytes_Check(argument)) {
        return complain(parser, PyExc_TypeError, " must be %zd-item sequence, not %.50s", count,
                        shown_type(argument));
    }
    Py_ssize_t size = PySequence_Size(argument);
    if (size != count) {
        return complain(parser, PyExc_TypeError, " must be sequence of length %zd, not %zd", count,
                        size);
    }
    const char *end = parser->at;
    parser->at = units;
    parser->depth++;
    bool parsed = true;
    for (Py_ssize_t index = 0; parsed && index < count; index++) {
        PyObject *item = PySequence_GetItem(argument, index);
        parser->path[parser->depth] = index;
        parsed = item != NULL && cpy_parse_unit(parser, item);
        Py_XDECREF(item);
    }
    parser->depth--;
    parser->at = end;
    return parsed;
}

__attribute__((noinline)) static bool parse_any_unit(cpy_parser *parser, const char *unit,
                                                     PyObject *argument) {
    char suffix = parser->at[-1];
    if (argument == NULL) {
        /* Every character of a unit has one target, except these. */
        for (; unit < parser->at; unit++) {
            if (*unit != '(' && *unit != ')' && *unit != '*') {
                (void)TARGET(void);
            }
        }
        return true;
    }
    if (suffix == '#' && !parser->sized) {
        return cpy_refuse_unsized();
    }
    switch (*unit) {
    case '(':
        return parse_sequence(parser, unit + 1, argument);
    case 's':
    case 'z':
    case 'y':
    case 'w':
        return suffix == '*' ? parse_view(parser, *unit, argument)
                             : parse_pointer(parser, *unit, suffix == '#', argument);
    case 'e':
        return parse_encoded(parser, unit[1] == 't', suffix == '#', argument);
    case 'S':
        return parse_object(parser, &PyBytes_Type, argument);
    case 'Y':
        return PyByteArray_Check(argument) ? parse_object(parser, NULL, argument)
                                           : expect(parser, "bytearray", argument);
    case 'U':
        return parse_object(parser, &PyUnicode_Type, argument);
    case 'O':
        return suffix == '&'
                   ? parse_with_converter(parser, argument)
                   : parse_object(parser, suffix == '!' ? TARGET(PyTypeObject) : NULL, argument);
    default:
        return parse_number(parser, *unit, argument);
    }
}

/* The commonest cases come first, where they need no stack frame. */
bool cpy_parse_unit(cpy_parser *parser, PyObject *argument) {
    const char *unit = parser->at;
    parser->at = cpy_unit_end(unit);
    char letter = argument != NULL && parser->at == unit + 1 ? *unit : 0;
    if (letter == 'O') {
        *TARGET(PyObject *) = argument;
    } else if (letter == 'i' && cpy_is_short_int(argument)) {
        *TARGET(int) = (int)cpy_short_value(argument);
    } else if (letter == 'n' && cpy_is_short_int(argument)) {
        *TARGET(Py_ssize_t) = cpy_short_value(argument);
    } else if (letter == 'd' && PyFloat_CheckExact(argument)) {
        *TARGET(double) = PyFloat_AS_DOUBLE(argument);
    } else {
        return parse_any_unit(parser, unit, argument);
    }
    return true;
}
