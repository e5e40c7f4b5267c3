/* From JSON to objects. */
#include "json.h"

/* The attributes of a `JSONDecoder` that a scanner keeps, in a tuple. */
enum { STRICT, OBJECT_HOOK, PAIRS_HOOK, PARSE_FLOAT, PARSE_INT, PARSE_CONSTANT, SETTINGS };

typedef struct {
    PyObject *text;
    Py_ssize_t at;
    bool is_strict;
    PyObject *const *settings;
    PyObject *keys; /* so that equal ones are shared */
} reader;

/* Zero past the end. */
static Py_UCS4 peek(const reader *in, Py_ssize_t ahead) {
    Py_ssize_t at = in->at + ahead;
    return at < PyUnicode_GET_LENGTH(in->text) ? PyUnicode_READ_CHAR(in->text, at) : 0;
}

static PyObject *complain(const reader *in, const char *message, Py_ssize_t at) {
    PyObject *type = _PyImport_GetModuleAttrString("json.decoder", "JSONDecodeError");
    if (type != NULL) {
        cpy_raise(type, PyObject_CallFunction(type, "sOn", message, in->text, at));
    }
    Py_XDECREF(type);
    return NULL;
}

/* `raw` is the string from `start`, with its closing quote if it has one. */
static PyObject *unescape(const reader *in, PyObject *raw, Py_ssize_t start) {
    static const char *const messages[] = {
        [POST_JSON_UNTERMINATED] = "Unterminated string starting at",
        [POST_JSON_CONTROL] = "Invalid control character at",
        [POST_JSON_BAD_ESCAPE] = "Invalid \\escape",
        [POST_JSON_BAD_CODE] = "Invalid \\uXXXX escape",
    };
    post_writer source, out;
    post_writer_start(&source);
    post_writer_start(&out);
    cpy_write_str(&source, raw);
    size_t at = 0, extra = 0;
    post_json_problem problem =
        post_json_unescape(&out, source.data, source.size, &at, &extra, in->is_strict);
    if (problem != POST_JSON_FINE) {
        Py_ssize_t place = start;
        for (size_t byte = 0; problem != POST_JSON_UNTERMINATED && byte < at; byte++) {
            place += (source.data[byte] & 0xC0) != 0x80;
        }
        complain(in, messages[problem], place - (problem == POST_JSON_UNTERMINATED));
    }
    post_writer_discard(&source);
    return cpy_writer_finish(&out, problem == POST_JSON_FINE);
}

/* From after its opening quote. */
static PyObject *read_string(reader *in) {
    Py_ssize_t start = in->at, size = PyUnicode_GET_LENGTH(in->text), end = start;
    int kind = PyUnicode_KIND(in->text);
    const void *data = PyUnicode_DATA(in->text);
    bool is_plain = true;
    for (Py_UCS4 point; end < size && (point = PyUnicode_READ(kind, data, end)) != '"'; end++) {
        is_plain &= point != '\\' && point >= ' ';
        end += point == '\\';
    }
    in->at = end + 1;
    is_plain &= end < size;
    PyObject *raw = PyUnicode_Substring(in->text, start, end + !is_plain);
    Py_XSETREF(raw, raw == NULL ? NULL : is_plain ? Py_NewRef(raw) : unescape(in, raw, start));
    return raw;
}

static Py_UCS4 skip_space(reader *in) {
    Py_UCS4 point;
    while ((point = peek(in, 0)) == ' ' || point == '\n' || point == '\r' || point == '\t') {
        in->at++;
    }
    return point;
}

static bool take(reader *in, const char *word) {
    Py_ssize_t size = 0;
    while (word[size] != 0 && peek(in, size) == (Py_UCS4)word[size]) {
        size++;
    }
    in->at += word[size] == 0 ? size : 0;
    return word[size] == 0;
}

static bool is_digit(const reader *in, Py_ssize_t ahead) { return peek(in, ahead) - '0' < 10; }

/* Passes `ahead` characters and the digits after them, if there are any. */
static bool take_digits(reader *in, Py_ssize_t ahead) {
    bool has_any = is_digit(in, ahead);
    for (in->at += has_any ? ahead : 0; has_any && is_digit(in, 0);) {
        in->at++;
    }
    return has_any;
}

static PyObject *read_number(reader *in) {
    Py_ssize_t start = in->at;
    if (!take(in, "0") && !take(in, "-0") && !take_digits(in, peek(in, 0) == '-')) {
        return cpy_raise(PyExc_StopIteration, PyLong_FromSsize_t(start));
    }
    bool is_float = peek(in, 0) == '.' && take_digits(in, 1);
    is_float |= (peek(in, 0) | 0x20) == 'e' &&
                take_digits(in, 1 + (peek(in, 1) == '+' || peek(in, 1) == '-'));
    PyObject *parse = in->settings[is_float ? PARSE_FLOAT : PARSE_INT];
    PyObject *text = PyUnicode_Substring(in->text, start, in->at);
    Py_XSETREF(text, text == NULL                         ? NULL
                     : parse == (PyObject *)&PyFloat_Type ? PyFloat_FromString(text)
                     : parse == (PyObject *)&PyLong_Type  ? PyLong_FromUnicodeObject(text, 10)
                                                          : PyObject_CallOneArg(parse, text));
    return text;
}

static PyObject *read_value(reader *in);

static int read_item(reader *in, PyObject *list) {
    PyObject *item = read_value(in);
    int status = item == NULL ? -1 : PyList_Append(list, item);
    Py_XDECREF(item);
    return status;
}

/* Into a dict, or a list of pairs. */
static int read_member(reader *in, PyObject *members) {
    PyObject *key = take(in, "\"")
                        ? read_string(in)
                        : complain(in, "Expecting property name enclosed in double quotes", in->at);
    Py_XSETREF(key, key == NULL ? NULL : Py_XNewRef(PyDict_SetDefault(in->keys, key, key)));
    if (key == NULL) {
        return -1;
    }
    skip_space(in);
    PyObject *value = take(in, ":") ? (skip_space(in), read_value(in))
                                    : complain(in, "Expecting ':' delimiter", in->at);
    PyObject *pair = value == NULL || PyDict_Check(members) ? NULL : PyTuple_Pack(2, key, value);
    int status = pair != NULL                             ? PyList_Append(members, pair)
                 : value != NULL && PyDict_Check(members) ? PyDict_SetItem(members, key, value)
                                                          : -1;
    Py_XDECREF(pair);
    Py_XDECREF(value);
    Py_DECREF(key);
    return status;
}

/* From after the opening bracket. Takes over `all`, and gives it back. */
static PyObject *read_all(reader *in, PyObject *all, const char *closing,
                          int (*read_one)(reader *, PyObject *), const char *where) {
    if (all == NULL || Py_EnterRecursiveCall(where)) {
        Py_XDECREF(all);
        return NULL;
    }
    skip_space(in);
    for (bool is_over = take(in, closing); !is_over;) {
        bool failed = read_one(in, all) < 0;
        skip_space(in);
        if (failed || (!(is_over = take(in, closing)) && !take(in, ",") &&
                       !complain(in, "Expecting ',' delimiter", in->at))) {
            Py_CLEAR(all);
            break;
        }
        if (!is_over) {
            skip_space(in);
        }
    }
    Py_LeaveRecursiveCall();
    return all;
}

static PyObject *read_object(reader *in) {
    bool wants_pairs = in->settings[PAIRS_HOOK] != Py_None;
    PyObject *hook = in->settings[wants_pairs ? PAIRS_HOOK : OBJECT_HOOK];
    PyObject *all = read_all(in, wants_pairs ? PyList_New(0) : PyDict_New(), "}", read_member,
                             " while decoding a JSON object from a unicode string");
    return hook == Py_None ? all : cpy_apply(PyObject_CallOneArg, Py_NewRef(hook), all);
}

static PyObject *read_value(reader *in) {
    static const char *const constants[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t at = 0; peek(in, 0) != '"' && at < Py_ARRAY_LENGTH(constants); at++) {
        if (take(in, constants[at])) {
            return PyObject_CallFunction(in->settings[PARSE_CONSTANT], "s", constants[at]);
        }
    }
    return take(in, "\"")      ? read_string(in)
           : take(in, "{")     ? read_object(in)
           : take(in, "[")     ? read_all(in, PyList_New(0), "]", read_item,
                                          " while decoding a JSON array from a unicode string")
           : take(in, "null")  ? Py_None
           : take(in, "true")  ? Py_True
           : take(in, "false") ? Py_False
                               : read_number(in);
}

static PyObject *with_end(PyObject *value, const reader *in) {
    return value == NULL ? NULL : Py_BuildValue("Nn", value, in->at);
}

PyObject *cpy_json_scanstring(PyObject *Py_UNUSED(module), PyObject *args) {
    reader in = {0};
    int is_strict = true;
    if (!PyArg_ParseTuple(args, "Un|p:scanstring", &in.text, &in.at, &is_strict)) {
        return NULL;
    }
    in.is_strict = is_strict;
    return in.at < 0 || in.at > PyUnicode_GET_LENGTH(in.text)
               ? PyErr_Format(PyExc_ValueError, "end is out of bounds")
               : with_end(read_string(&in), &in);
}

static PyObject *scan_once(PyObject *settings, PyObject *args, PyObject *kwargs) {
    reader in = {.settings = &PyTuple_GET_ITEM(settings, 0)};
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "Un:scan_once", CPY_KEYWORDS("string", "idx"),
                                     &in.text, &in.at)) {
        return NULL;
    }
    in.is_strict = in.settings[STRICT] == Py_True;
    in.keys = in.at < 0 ? PyErr_Format(PyExc_ValueError, "idx cannot be negative") : PyDict_New();
    PyObject *result = in.keys == NULL ? NULL : with_end(read_value(&in), &in);
    Py_XDECREF(in.keys);
    return result;
}

PyObject *cpy_json_make_scanner(PyObject *Py_UNUSED(module), PyObject *context) {
    static const char *const names[SETTINGS] = {"strict",      "object_hook", "object_pairs_hook",
                                                "parse_float", "parse_int",   "parse_constant"};
    static PyMethodDef scanner = CPY_METHOD("scan_once", scan_once, METH_WITH_KEYWORDS);
    PyObject *settings = PyTuple_New(SETTINGS);
    for (int at = 0; settings != NULL && at < SETTINGS; at++) {
        PyObject *value = PyObject_GetAttrString(context, names[at]);
        value = at == STRICT ? cpy_bool_or_error(cpy_truth_of(value)) : value;
        if ((PyTuple_GET_ITEM(settings, at) = value) == NULL) {
            Py_CLEAR(settings);
        }
    }
    Py_XSETREF(settings, settings == NULL ? NULL : PyCFunction_New(&scanner, settings));
    return settings;
}
