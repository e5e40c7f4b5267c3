/* The methods that str, bytes and bytearray share. For bytes, only ASCII has case and classes. */
#include "text.h"

static PyObject *change_case(PyObject *self, post_object *(*transform)(const post_object *)) {
    if (PyUnicode_Check(self)) {
        return cpy_str_transform(self, transform);
    }
    /* The other bytes are hidden from the transformation. */
    cpy_text text = cpy_text_of(self);
    post_object *ascii = post_str_allocate(text.length, text.length);
    for (Py_ssize_t index = 0; index < text.length; index++) {
        post_str_data(ascii)[index] =
            Py_ISALPHA(text.data[index]) ? (uint8_t)text.data[index] : ' ';
    }
    post_object *changed = transform(ascii);
    post_writer writer;
    post_writer_start(&writer);
    for (Py_ssize_t index = 0; index < text.length; index++) {
        post_writer_byte(&writer, Py_ISALPHA(text.data[index]) ? post_str_data(changed)[index]
                                                               : text.data[index]);
    }
    post_release(ascii);
    post_release(changed);
    return cpy_text_finish(&text, &writer, true);
}

#define DEFINE_CASE(name)                                                                          \
    static PyObject *text_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                      \
        return change_case(self, post_str_##name);                                                 \
    }

DEFINE_CASE(lower)
DEFINE_CASE(upper)
DEFINE_CASE(swapcase)
DEFINE_CASE(capitalize)
DEFINE_CASE(title)

/* A byte outside ASCII reads as one that is in no class. */
static Py_UCS4 classified(const cpy_text *text, Py_ssize_t index) {
    Py_UCS4 point = cpy_text_at(text, index);
    return text->is_str || (point < 0x80 && (point < 0x1C || point > 0x1F)) ? point : 0;
}

static PyObject *all_are(PyObject *self, int (*test)(Py_UCS4)) {
    cpy_text text = cpy_text_of(self);
    Py_ssize_t index = 0;
    while (index < text.length && test(classified(&text, index))) {
        index++;
    }
    return cpy_bool(index != 0 && index == text.length);
}

#define DEFINE_TEST(name, test)                                                                    \
    static PyObject *text_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                      \
        return all_are(self, test);                                                                \
    }

DEFINE_TEST(isalpha, Py_UNICODE_ISALPHA)
DEFINE_TEST(isalnum, Py_UNICODE_ISALNUM)
DEFINE_TEST(isdigit, Py_UNICODE_ISDIGIT)
DEFINE_TEST(isspace, Py_UNICODE_ISSPACE)
DEFINE_TEST(isdecimal, Py_UNICODE_ISDECIMAL)
DEFINE_TEST(isnumeric, Py_UNICODE_ISNUMERIC)

static PyObject *text_isprintable(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyUnicode_GET_LENGTH(self) == 0 ? Py_True : all_are(self, Py_UNICODE_ISPRINTABLE);
}

static PyObject *text_isascii(PyObject *self, PyObject *Py_UNUSED(args)) {
    cpy_text text = cpy_text_of(self);
    return cpy_bool(cpy_largest_point(text.kind, text.data, text.length) < 0x80);
}

typedef enum { LOWER, UPPER, TITLE } casing;

static PyObject *has_casing(PyObject *self, casing wanted) {
    cpy_text text = cpy_text_of(self);
    bool any = false, in_word = false;
    for (Py_ssize_t index = 0; index < text.length; index++) {
        Py_UCS4 point = classified(&text, index);
        bool lower = Py_UNICODE_ISLOWER(point), title = Py_UNICODE_ISTITLE(point),
             cased = lower || title || Py_UNICODE_ISUPPER(point);
        if (cased && (wanted == TITLE ? lower != in_word : title || lower != (wanted == LOWER))) {
            return Py_False;
        }
        any |= in_word = cased;
    }
    return cpy_bool(any);
}

static PyObject *text_islower(PyObject *self, PyObject *Py_UNUSED(args)) {
    return has_casing(self, LOWER);
}
static PyObject *text_isupper(PyObject *self, PyObject *Py_UNUSED(args)) {
    return has_casing(self, UPPER);
}
static PyObject *text_istitle(PyObject *self, PyObject *Py_UNUSED(args)) {
    return has_casing(self, TITLE);
}

static bool is_stripped(const cpy_text *text, Py_ssize_t index, const cpy_text *points) {
    for (Py_ssize_t at = 0; points != NULL && at < points->length; at++) {
        if (cpy_text_at(points, at) == cpy_text_at(text, index)) {
            return true;
        }
    }
    return points == NULL && cpy_text_is_space(text, index);
}

/* The name says which ends are stripped. */
static PyObject *strip(PyObject *self, PyObject *args, const char *name) {
    PyObject *given = Py_None;
    if (!PyArg_UnpackTuple(args, name, 0, 1, &given)) {
        return NULL;
    }
    cpy_text held, *points = given == Py_None ? NULL : &held;
    if (points != NULL && !cpy_text_argument(self, given, points)) {
        return PyUnicode_Check(self)
                   ? PyErr_Format(PyExc_TypeError, "%s arg must be None or str", name)
                   : NULL;
    }
    cpy_text text = cpy_text_of(self);
    Py_ssize_t start = 0, end = text.length;
    while (*name != 'r' && start < end && is_stripped(&text, start, points)) {
        start++;
    }
    while (*name != 'l' && start < end && is_stripped(&text, end - 1, points)) {
        end--;
    }
    if (points != NULL) {
        cpy_text_release(points);
    }
    return cpy_text_slice(&text, start, end);
}

typedef struct {
    PyObject *part;
    Py_ssize_t start, end;
} query;

static int read_bound(PyObject *object, void *index) { return _PyEval_SliceIndex(object, index); }

static bool read_query(PyObject *args, const char *name, query *result) {
    char format[32] = "O|O&O&:";
    *result = (query){NULL, 0, PY_SSIZE_T_MAX};
    return PyArg_ParseTuple(args, strcat(format, name), &result->part, read_bound, &result->start,
                            read_bound, &result->end);
}

/* In bytes, a number stands for that byte. */
static PyObject *sought(PyObject *self, PyObject *part) {
    if (PyUnicode_Check(self) || PyObject_CheckBuffer(part)) {
        return Py_NewRef(part);
    }
    int byte = PyIndex_Check(part)
                   ? cpy_byte_value(part, "byte")
                   : cpy_fail(PyExc_TypeError,
                              "argument should be integer or bytes-like object, not '%.200s'",
                              cpy_type_name(part));
    return byte < 0 ? NULL : PyBytes_FromStringAndSize(&(char){(char)byte}, 1);
}

/* The name says which way to look, and whether to count or insist. */
static PyObject *search(PyObject *self, PyObject *args, const char *name) {
    query wanted;
    PyObject *part = read_query(args, name, &wanted) ? sought(self, wanted.part) : NULL;
    Py_ssize_t at = part == NULL ? -2
                    : *name == 'c'
                        ? cpy_text_count(self, part, wanted.start, wanted.end)
                        : cpy_text_find(self, part, wanted.start, wanted.end, *name != 'r');
    Py_XDECREF(part);
    if (at == -1 && strstr(name, "index") != NULL) {
        return PyErr_Format(PyExc_ValueError, "%s not found",
                            PyUnicode_Check(self) ? "substring" : "subsection");
    }
    return at < 0 && PyErr_Occurred() ? NULL : PyLong_FromSsize_t(at);
}

static PyObject *match_end(PyObject *self, PyObject *args, const char *name) {
    query wanted;
    if (!read_query(args, name, &wanted)) {
        return NULL;
    }
    bool several = PyTuple_Check(wanted.part), is_str = PyUnicode_Check(self);
    int matches = 0;
    for (Py_ssize_t index = 0; matches == 0 && index < (several ? Py_SIZE(wanted.part) : 1);
         index++) {
        PyObject *part = several ? PyTuple_GET_ITEM(wanted.part, index) : wanted.part;
        matches = cpy_text_matches_end(self, part, wanted.start, wanted.end, *name == 's');
        if (matches < 0 && (is_str || !several) && cpy_catch(PyExc_TypeError)) {
            PyErr_Format(PyExc_TypeError,
                         several  ? "tuple for %s must only contain str, not %.100s"
                         : is_str ? "%s first arg must be str or a tuple of str, not %.100s"
                                  : "%s first arg must be bytes or a tuple of bytes, not %.100s",
                         name, cpy_type_name(part));
        }
    }
    return cpy_bool_or_error(matches);
}

static PyObject *remove_end(PyObject *self, PyObject *part, const char *name) {
    if (PyUnicode_Check(self) && !PyUnicode_Check(part)) {
        _PyArg_BadArgument(name, "argument", "str", part);
        return NULL;
    }
    bool at_start = strcmp(name, "removeprefix") == 0;
    cpy_text removed;
    if (!cpy_text_argument(self, part, &removed)) {
        return NULL;
    }
    Py_ssize_t size =
        cpy_text_matches_end(self, part, 0, PY_SSIZE_T_MAX, at_start) > 0 ? removed.length : 0;
    cpy_text_release(&removed);
    cpy_text text = cpy_text_of(self);
    return cpy_text_slice(&text, at_start ? size : 0, text.length - (at_start ? 0 : size));
}

static bool read_fill(PyObject *self, PyObject *given, const char *name, Py_UCS4 *fill) {
    bool is_str = PyUnicode_Check(self),
         suits = is_str ? PyUnicode_Check(given) : PyBytes_Check(given) || PyByteArray_Check(given);
    if (suits && cpy_text_of(given).length == 1) {
        cpy_text text = cpy_text_of(given);
        *fill = cpy_text_at(&text, 0);
        return true;
    }
    if (!is_str) {
        _PyArg_BadArgument(name, "argument 2", "a byte string of length 1", given);
        return false;
    }
    return PyErr_Format(PyExc_TypeError,
                        suits ? "The fill character must be exactly one character long"
                              : "The fill character must be a unicode character, not %.100s",
                        cpy_type_name(given));
}

static void write_fill(post_writer *writer, const cpy_text *text, Py_UCS4 fill, Py_ssize_t count) {
    if (text->is_str) {
        post_writer_repeat(writer, fill, count);
    } else {
        memset(post_writer_extend(writer, (size_t)count), (int)fill, (size_t)count);
    }
}

/* The name says where the padding goes. */
static PyObject *pad(PyObject *self, PyObject *args, const char *name) {
    Py_ssize_t width;
    PyObject *given = NULL;
    Py_UCS4 fill = *name == 'z' ? '0' : ' ';
    if (!_PyArg_CheckPositional(name, Py_SIZE(args), 1, 2) ||
        !PyArg_ParseTuple(args, "n|O", &width, &given) ||
        (given != NULL && !read_fill(self, given, name, &fill))) {
        return NULL;
    }
    cpy_text text = cpy_text_of(self);
    Py_ssize_t padding = Py_MAX(width, text.length) - text.length;
    if (!cpy_can_allocate(padding)) {
        return NULL;
    }
    Py_ssize_t before = *name == 'l'   ? 0
                        : *name == 'c' ? padding / 2 + (padding & width & 1)
                                       : padding;
    bool keeps_sign = *name == 'z' && text.length != 0 &&
                      (cpy_text_at(&text, 0) == '+' || cpy_text_at(&text, 0) == '-');
    post_writer writer;
    post_writer_start(&writer);
    cpy_text_write(&writer, &text, 0, keeps_sign);
    write_fill(&writer, &text, fill, before);
    cpy_text_write(&writer, &text, keeps_sign, text.length);
    write_fill(&writer, &text, fill, padding - before);
    return cpy_text_finish(&text, &writer, true);
}

#define DEFINE_BY_NAME(name, function)                                                             \
    static PyObject *text_##name(PyObject *self, PyObject *args) {                                 \
        return function(self, args, #name);                                                        \
    }

DEFINE_BY_NAME(strip, strip)
DEFINE_BY_NAME(lstrip, strip)
DEFINE_BY_NAME(rstrip, strip)
DEFINE_BY_NAME(find, search)
DEFINE_BY_NAME(rfind, search)
DEFINE_BY_NAME(index, search)
DEFINE_BY_NAME(rindex, search)
DEFINE_BY_NAME(count, search)
DEFINE_BY_NAME(startswith, match_end)
DEFINE_BY_NAME(endswith, match_end)
DEFINE_BY_NAME(removeprefix, remove_end)
DEFINE_BY_NAME(removesuffix, remove_end)
DEFINE_BY_NAME(center, pad)
DEFINE_BY_NAME(ljust, pad)
DEFINE_BY_NAME(rjust, pad)

static PyObject *text_zfill(PyObject *self, PyObject *width) {
    PyObject *result = PyTuple_Pack(1, width);
    Py_XSETREF(result, result == NULL ? NULL : pad(self, result, "zfill"));
    return result;
}

static PyObject *text_expandtabs(PyObject *self, PyObject *args, PyObject *kwargs) {
    int size = 8;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|i:expandtabs", CPY_KEYWORDS("tabsize"),
                                     &size)) {
        return NULL;
    }
    cpy_text text = cpy_text_of(self);
    post_writer writer;
    post_writer_start(&writer);
    for (Py_ssize_t index = 0, column = 0; index < text.length; index++) {
        Py_UCS4 point = cpy_text_at(&text, index);
        Py_ssize_t count = point != '\t' ? 1 : size > 0 ? size - column % size : 0;
        write_fill(&writer, &text, point == '\t' ? ' ' : point, count);
        column = point == '\n' || point == '\r' ? 0 : column + count;
    }
    return cpy_text_finish(&text, &writer, true);
}

static PyObject *split(PyObject *self, PyObject *args, PyObject *kwargs, bool forward) {
    PyObject *separator = Py_None;
    Py_ssize_t limit = -1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, forward ? "|On:split" : "|On:rsplit",
                                     CPY_KEYWORDS("sep", "maxsplit"), &separator, &limit)) {
        return NULL;
    }
    if (PyUnicode_Check(self) && separator != Py_None && !PyUnicode_Check(separator)) {
        return PyErr_Format(PyExc_TypeError, "must be str or None, not %.100s",
                            cpy_type_name(separator));
    }
    return cpy_text_split(self, separator == Py_None ? NULL : separator, limit, forward);
}

static PyObject *text_split(PyObject *self, PyObject *args, PyObject *kwargs) {
    return split(self, args, kwargs, true);
}
static PyObject *text_rsplit(PyObject *self, PyObject *args, PyObject *kwargs) {
    return split(self, args, kwargs, false);
}
static PyObject *text_partition(PyObject *self, PyObject *separator) {
    return cpy_text_partition(self, separator, true);
}
static PyObject *text_rpartition(PyObject *self, PyObject *separator) {
    return cpy_text_partition(self, separator, false);
}

static PyObject *text_splitlines(PyObject *self, PyObject *args, PyObject *kwargs) {
    int keep_ends = 0;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|p:splitlines", CPY_KEYWORDS("keepends"),
                                       &keep_ends)
               ? cpy_text_lines(self, keep_ends)
               : NULL;
}

static PyObject *text_replace(PyObject *self, PyObject *args) {
    PyObject *part, *replacement;
    Py_ssize_t limit = -1;
    return _PyArg_CheckPositional("replace", Py_SIZE(args), 2, 3) &&
                   PyArg_ParseTuple(args, PyUnicode_Check(self) ? "UU|n:replace" : "OO|n", &part,
                                    &replacement, &limit)
               ? cpy_text_replace(self, part, replacement, limit)
               : NULL;
}

static PyObject *new_arguments(PyObject *self, PyObject *Py_UNUSED(args)) {
    cpy_text text = cpy_text_of(self);
    return Py_BuildValue("(N)", cpy_text_slice(&text, 0, text.length));
}

#define METHOD(name, flags) CPY_METHOD(#name, text_##name, flags)

PyMethodDef cpy_text_methods[] = {
    CPY_METHOD("__getnewargs__", new_arguments, METH_NOARGS),
    CPY_METHOD("join", cpy_text_join, METH_O),
    METHOD(capitalize, METH_NOARGS),
    METHOD(center, METH_VARARGS),
    METHOD(count, METH_VARARGS),
    METHOD(endswith, METH_VARARGS),
    METHOD(expandtabs, METH_WITH_KEYWORDS),
    METHOD(find, METH_VARARGS),
    METHOD(index, METH_VARARGS),
    METHOD(isalnum, METH_NOARGS),
    METHOD(isalpha, METH_NOARGS),
    METHOD(isascii, METH_NOARGS),
    METHOD(isdigit, METH_NOARGS),
    METHOD(islower, METH_NOARGS),
    METHOD(isspace, METH_NOARGS),
    METHOD(istitle, METH_NOARGS),
    METHOD(isupper, METH_NOARGS),
    METHOD(ljust, METH_VARARGS),
    METHOD(lower, METH_NOARGS),
    METHOD(lstrip, METH_VARARGS),
    METHOD(partition, METH_O),
    METHOD(removeprefix, METH_O),
    METHOD(removesuffix, METH_O),
    METHOD(replace, METH_VARARGS),
    METHOD(rfind, METH_VARARGS),
    METHOD(rindex, METH_VARARGS),
    METHOD(rjust, METH_VARARGS),
    METHOD(rpartition, METH_O),
    METHOD(rsplit, METH_WITH_KEYWORDS),
    METHOD(rstrip, METH_VARARGS),
    METHOD(split, METH_WITH_KEYWORDS),
    METHOD(splitlines, METH_WITH_KEYWORDS),
    METHOD(startswith, METH_VARARGS),
    METHOD(strip, METH_VARARGS),
    METHOD(swapcase, METH_NOARGS),
    METHOD(title, METH_NOARGS),
    METHOD(upper, METH_NOARGS),
    METHOD(zfill, METH_O),
    {0},
};

/* Those that only str has, and that are made of the parts above. */
PyMethodDef cpy_str_class_tests[] = {METHOD(isdecimal, METH_NOARGS),
                                     METHOD(isnumeric, METH_NOARGS),
                                     METHOD(isprintable, METH_NOARGS),
                                     {0}};
