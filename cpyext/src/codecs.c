/* The UTF-8, UTF-16, UTF-32, ASCII and Latin-1 codecs, with the standard error handlers. */
#include "internal.h"

typedef struct {
    char name[10];
    uint8_t unit;  /* bytes */
    int8_t order;  /* -1 for little-endian, 1 for big, 0 for a byte order mark */
    Py_UCS4 limit; /* the first code point that it cannot encode */
} codec;

enum { UTF8, ASCII, LATIN1, UTF16_LE, UTF16, UTF16_BE, UTF32_LE, UTF32, UTF32_BE };
enum { ALL = 0x110000, NATIVE_ORDER = PY_BIG_ENDIAN ? 1 : -1, BYTE_ORDER_MARK = 0xFEFF };

static const codec codecs[] = {
    {"utf-8", 1, -1, ALL},     {"ascii", 1, -1, 0x80}, {"latin-1", 1, -1, 0x100},
    {"utf-16-le", 2, -1, ALL}, {"utf-16", 2, 0, ALL},  {"utf-16-be", 2, 1, ALL},
    {"utf-32-le", 4, -1, ALL}, {"utf-32", 4, 0, ALL},  {"utf-32-be", 4, 1, ALL},
};

/* Ignores case and punctuation. */
static bool spells(const char *given, const char *name) {
    for (;; given++, name++) {
        given += strspn(given, "-_ ");
        name += *name == '-';
        if (Py_TOLOWER(*given) != *name || *name == 0) {
            return *given == 0 && *name == 0;
        }
    }
}

static const codec *find_codec(const char *encoding) {
    static const struct {
        char name[9];
        uint8_t codec;
    } aliases[] = {{"u8", UTF8},         {"utf", UTF8},     {"usascii", ASCII}, {"646", ASCII},
                   {"iso88591", LATIN1}, {"latin", LATIN1}, {"l1", LATIN1}};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(codecs); index++) {
        if (encoding == NULL || spells(encoding, codecs[index].name)) {
            return &codecs[index];
        }
    }
    for (size_t index = 0; index < Py_ARRAY_LENGTH(aliases); index++) {
        if (spells(encoding, aliases[index].name)) {
            return &codecs[aliases[index].codec];
        }
    }
    PyErr_Format(PyExc_LookupError, "unknown encoding: %s", encoding);
    return NULL;
}

typedef enum {
    STRICT,
    IGNORE,
    REPLACE,
    BACKSLASH,
    XML,
    SURROGATE_ESCAPE,
    SURROGATE_PASS,
    UNKNOWN
} handler;

static handler find_handler(const char *errors) {
    static const char *const names[] = {
        "strict",          "ignore",       "replace", "backslashreplace", "xmlcharrefreplace",
        "surrogateescape", "surrogatepass"};
    handler found = STRICT;
    while (errors != NULL && found != UNKNOWN && strcmp(errors, names[found]) != 0) {
        found++;
    }
    return found;
}

/* Takes over `object`. Always false. */
static bool fail(PyObject *type, const codec *used, const char *errors, PyObject *object,
                 Py_ssize_t start, Py_ssize_t end, const char *reason) {
    PyObject *args = Py_BuildValue("sNnns", used->name, object, start, end, reason);
    if (find_handler(errors) == UNKNOWN) {
        PyErr_Format(PyExc_LookupError, "unknown error handler name '%.400s'", errors);
    } else if (args != NULL) {
        PyErr_SetObject(type, args);
    }
    Py_XDECREF(args);
    return false;
}

/* One code point, or else why the first `size` bytes are not one. */
typedef struct {
    Py_UCS4 point;
    Py_ssize_t size;
    const char *problem;
} reading;

static reading read_utf8(const uint8_t *data, Py_ssize_t left, bool surrogates) {
    uint8_t lead = *data;
    if (lead >= 0x80 && (lead < 0xC2 || lead > 0xF4)) {
        return (reading){0, 1, "invalid start byte"};
    }
    Py_ssize_t width = (Py_ssize_t)post_utf8_width(lead);
    surrogates = surrogates && left >= 3 && post_utf8_continues(data[2]);
    /* The second byte's range rules out overlong forms, surrogates and what is too large. */
    uint8_t low = lead == 0xE0   ? 0xA0
                  : lead == 0xF0 ? 0x90
                                 : 0x80,
            high = lead == 0xED && !surrogates ? 0x9F
                   : lead == 0xF4              ? 0x8F
                                               : 0xBF;
    for (Py_ssize_t at = 1; at < width; at++, low = 0x80, high = 0xBF) {
        if (at == left || data[at] < low || data[at] > high) {
            return (reading){0, at,
                             at == left ? "unexpected end of data" : "invalid continuation byte"};
        }
    }
    return (reading){post_utf8_read(&data), width, NULL};
}

static Py_UCS4 read_unit(const codec *used, const uint8_t *data) {
    Py_UCS4 unit = 0;
    for (int index = 0; index < used->unit; index++) {
        unit = unit << 8 | data[used->order > 0 ? index : used->unit - 1 - index];
    }
    return unit;
}

static reading read_point(const codec *used, const uint8_t *data, Py_ssize_t left,
                          bool surrogates) {
    if (used == &codecs[UTF8]) {
        return read_utf8(data, left, surrogates);
    }
    if (left < used->unit) {
        return (reading){0, left, "truncated data"};
    }
    Py_UCS4 point = read_unit(used, data);
    if (point >= used->limit) {
        return (reading){0, used->unit,
                         used->unit == 1 ? "ordinal not in range(128)"
                                         : "code point not in range(0x110000)"};
    }
    bool opens_pair = used->unit == 2 && Py_UNICODE_IS_HIGH_SURROGATE(point);
    if (opens_pair && left >= 4 && Py_UNICODE_IS_LOW_SURROGATE(read_unit(used, data + 2))) {
        return (reading){Py_UNICODE_JOIN_SURROGATES(point, read_unit(used, data + 2)), 4, NULL};
    }
    if (surrogates || !Py_UNICODE_IS_SURROGATE(point)) {
        return (reading){point, used->unit, NULL};
    }
    if (opens_pair) {
        return left < 4 ? (reading){0, left, "unexpected end of data"}
                        : (reading){0, 2, "illegal UTF-16 surrogate"};
    }
    return (reading){0, used->unit,
                     used->unit == 2 ? "illegal encoding"
                                     : "code point in surrogate code point range(0xd800, 0xe000)"};
}

static bool recover_bytes(post_writer *writer, handler policy, const uint8_t *data,
                          Py_ssize_t size) {
    if (policy == REPLACE) {
        post_writer_point(writer, Py_UNICODE_REPLACEMENT_CHARACTER);
    }
    for (Py_ssize_t at = 0; policy != REPLACE && policy != IGNORE && at < size; at++) {
        if (policy != BACKSLASH ||
            !cpy_write_owned(writer, PyUnicode_FromFormat("\\x%02x", data[at]))) {
            return false;
        }
    }
    return true;
}

/* Stores the order that a mark gave, if `order` is not null. */
static PyObject *decode(const codec *used, const char *bytes, Py_ssize_t size, const char *errors,
                        int *order) {
    const uint8_t *data = (const uint8_t *)bytes;
    Py_ssize_t at = 0;
    if (used->order == 0) {
        int marked = size < used->unit                              ? 0
                     : read_unit(used - 1, data) == BYTE_ORDER_MARK ? -1
                     : read_unit(used + 1, data) == BYTE_ORDER_MARK ? 1
                                                                    : 0;
        at = marked != 0 ? used->unit : 0;
        used += marked != 0 ? marked : NATIVE_ORDER;
        if (order != NULL) {
            *order = marked;
        }
    }
    handler policy = find_handler(errors);
    post_writer writer;
    post_writer_start(&writer);
    bool succeeded = true;
    while (succeeded && at < size) {
        reading next = read_point(used, data + at, size - at, policy == SURROGATE_PASS);
        if (next.problem != NULL && policy == SURROGATE_ESCAPE && data[at] >= 0x80) {
            for (int left = (int)next.size; left > 0 && data[at] >= 0x80; left--) {
                post_writer_point(&writer, 0xDC00 + data[at++]);
            }
            continue;
        }
        if (next.problem == NULL) {
            post_writer_point(&writer, next.point);
        } else if (!recover_bytes(&writer, policy, data + at, next.size)) {
            succeeded =
                fail(PyExc_UnicodeDecodeError, used, errors, PyBytes_FromStringAndSize(bytes, size),
                     at, at + next.size, next.problem);
        }
        at += next.size;
    }
    return cpy_writer_finish(&writer, succeeded);
}

static void write_point(post_writer *writer, const codec *used, Py_UCS4 point) {
    if (used == &codecs[UTF8]) {
        post_writer_point(writer, point);
        return;
    }
    if (used->unit == 2 && point > 0xFFFF) {
        write_point(writer, used, Py_UNICODE_HIGH_SURROGATE(point));
        point = Py_UNICODE_LOW_SURROGATE(point);
    }
    bool big_endian = (used->order != 0 ? used->order : NATIVE_ORDER) > 0;
    for (int index = 0; index < used->unit; index++) {
        post_writer_byte(writer, (int)(point >> 8 * (big_endian ? used->unit - 1 - index : index)));
    }
}

static bool recover_point(post_writer *writer, const codec *used, handler policy, Py_UCS4 point) {
    if (policy == SURROGATE_ESCAPE && used->unit == 1 && point >= 0xDC80 && point <= 0xDCFF) {
        post_writer_byte(writer, (int)point);
        return true;
    }
    if (policy == SURROGATE_PASS && used->limit == ALL) {
        write_point(writer, used, point);
        return true;
    }
    const char *format = policy == IGNORE      ? ""
                         : policy == REPLACE   ? "?"
                         : policy == XML       ? "&#%u;"
                         : policy != BACKSLASH ? NULL
                         : point < 0x100       ? "\\x%02x"
                         : point < 0x10000     ? "\\u%04x"
                                               : "\\U%08x";
    PyObject *text = format == NULL ? NULL : PyUnicode_FromFormat(format, point);
    for (Py_ssize_t index = 0; text != NULL && index < PyUnicode_GET_LENGTH(text); index++) {
        write_point(writer, used, PyUnicode_READ_CHAR(text, index));
    }
    return cpy_status(text) == 0;
}

static bool can_encode(const codec *used, Py_UCS4 point) {
    return point < used->limit && !Py_UNICODE_IS_SURROGATE(point);
}

static PyObject *encode(const codec *used, PyObject *text, const char *errors) {
    Py_ssize_t length = PyUnicode_GetLength(text);
    if (length < 0 || (used->unit == 1 && PyUnicode_IS_ASCII(text))) {
        return length < 0 ? NULL : PyBytes_FromStringAndSize(PyUnicode_DATA(text), length);
    }
    handler policy = find_handler(errors);
    post_writer writer;
    post_writer_start(&writer);
    if (used->order == 0) {
        write_point(&writer, used, BYTE_ORDER_MARK);
    }
    bool succeeded = true;
    for (Py_ssize_t at = 0; succeeded && at < length; at++) {
        Py_UCS4 point = PyUnicode_READ_CHAR(text, at);
        if (can_encode(used, point)) {
            write_point(&writer, used, point);
        } else if (!recover_point(&writer, used, policy, point)) {
            Py_ssize_t end = at + 1;
            while (used->unit == 1 && end < length &&
                   !can_encode(used, PyUnicode_READ_CHAR(text, end))) {
                end++;
            }
            succeeded = fail(PyExc_UnicodeEncodeError, used, errors, Py_NewRef(text), at, end,
                             used->limit == ALL    ? "surrogates not allowed"
                             : used->limit == 0x80 ? "ordinal not in range(128)"
                                                   : "ordinal not in range(256)");
        }
    }
    return cpy_writer_finish_bytes(&writer, succeeded);
}

PyObject *PyUnicode_DecodeUTF8(const char *data, Py_ssize_t size, const char *errors) {
    const uint8_t *bytes = (const uint8_t *)data;
    if (post_utf8_valid_prefix(bytes, (size_t)size) == (size_t)size) {
        return size == 0 ? PyUnicode_New(0, 0) : cpy_str_from_utf8(bytes, (size_t)size);
    }
    return decode(&codecs[UTF8], data, size, errors, NULL);
}

PyObject *PyUnicode_DecodeASCII(const char *data, Py_ssize_t size, const char *errors) {
    return decode(&codecs[ASCII], data, size, errors, NULL);
}
PyObject *PyUnicode_DecodeLatin1(const char *data, Py_ssize_t size, const char *Py_UNUSED(errors)) {
    return PyUnicode_FromKindAndData(1, data, size);
}

static int sign_of(const int *order) { return order == NULL ? 0 : (*order > 0) - (*order < 0); }

PyObject *PyUnicode_DecodeUTF16(const char *data, Py_ssize_t size, const char *errors, int *order) {
    return decode(&codecs[UTF16 + sign_of(order)], data, size, errors, order);
}
PyObject *PyUnicode_DecodeUTF32(const char *data, Py_ssize_t size, const char *errors, int *order) {
    return decode(&codecs[UTF32 + sign_of(order)], data, size, errors, order);
}

PyObject *PyUnicode_Decode(const char *data, Py_ssize_t size, const char *encoding,
                           const char *errors) {
    const codec *used = size == 0 ? &codecs[UTF8] : find_codec(encoding);
    return used == NULL            ? NULL
           : used == &codecs[UTF8] ? PyUnicode_DecodeUTF8(data, size, errors)
                                   : decode(used, data, size, errors, NULL);
}

PyObject *PyUnicode_FromEncodedObject(PyObject *object, const char *encoding, const char *errors) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_SIMPLE) < 0) {
        return PyErr_Format(PyExc_TypeError,
                            PyUnicode_Check(object)
                                ? "decoding str is not supported"
                                : "decoding to str: need a bytes-like object, %.80s found",
                            cpy_type_name(object));
    }
    PyObject *text = PyUnicode_Decode(view.buf, view.len, encoding, errors);
    PyBuffer_Release(&view);
    return text;
}

PyObject *PyUnicode_AsEncodedString(PyObject *text, const char *encoding, const char *errors) {
    const codec *used = find_codec(encoding);
    return used == NULL ? NULL : encode(used, text, errors);
}

PyObject *PyUnicode_AsUTF8String(PyObject *text) { return encode(&codecs[UTF8], text, NULL); }
PyObject *PyUnicode_AsASCIIString(PyObject *text) { return encode(&codecs[ASCII], text, NULL); }
PyObject *PyUnicode_AsLatin1String(PyObject *text) { return encode(&codecs[LATIN1], text, NULL); }
PyObject *PyUnicode_AsUTF16String(PyObject *text) { return encode(&codecs[UTF16], text, NULL); }
PyObject *PyUnicode_AsUTF32String(PyObject *text) { return encode(&codecs[UTF32], text, NULL); }
const char *PyUnicode_GetDefaultEncoding(void) { return codecs[UTF8].name; }
