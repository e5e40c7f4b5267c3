/* The UTF-8, UTF-16, UTF-32, ASCII and Latin-1 codecs, with the standard error handlers. */
#include "codec.h"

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

bool cpy_spells(const char *given, const char *name) {
    for (;; given++, name++) {
        while (*given == '-' || *given == '_' || *given == ' ') {
            given++;
        }
        name += *name == '-';
        if (Py_TOLOWER(*given) != *name || *name == 0) {
            return *given == 0 && *name == 0;
        }
    }
}

int cpy_core_codec(const char *encoding) {
    static const struct {
        char name[9];
        uint8_t codec;
    } aliases[] = {{"u8", UTF8},      {"utf", UTF8},     {"cp65001", UTF8},    {"usascii", ASCII},
                   {"us", ASCII},     {"646", ASCII},    {"iso88591", LATIN1}, {"8859", LATIN1},
                   {"cp819", LATIN1}, {"latin", LATIN1}, {"l1", LATIN1},       {"u16", UTF16},
                   {"u32", UTF32}};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(codecs); index++) {
        if (encoding == NULL || cpy_spells(encoding, codecs[index].name)) {
            return (int)index;
        }
    }
    for (size_t index = 0; index < Py_ARRAY_LENGTH(aliases); index++) {
        if (cpy_spells(encoding, aliases[index].name)) {
            return aliases[index].codec;
        }
    }
    return -1;
}

const char *cpy_core_codec_name(int number) { return codecs[number].name; }

typedef enum {
    STRICT,
    IGNORE,
    REPLACE,
    BACKSLASH,
    XML,
    SURROGATE_ESCAPE,
    SURROGATE_PASS,
    REGISTERED
} handler;

static handler find_handler(const char *errors) {
    static const char *const names[] = {
        "strict",          "ignore",       "replace", "backslashreplace", "xmlcharrefreplace",
        "surrogateescape", "surrogatepass"};
    handler found = STRICT;
    while (errors != NULL && found != REGISTERED && strcmp(errors, names[found]) != 0) {
        found++;
    }
    return found;
}

void cpy_start_decoding(cpy_coder *coder, const char *encoding, const char *data, Py_ssize_t size,
                        const char *errors) {
    *coder = (cpy_coder){
        .encoding = encoding, .errors = errors, .data = (const uint8_t *)data, .size = size};
    post_writer_start(&coder->writer);
}

bool cpy_start_encoding(cpy_coder *coder, const char *encoding, PyObject *text,
                        const char *errors) {
    cpy_start_decoding(coder, encoding, NULL, PyUnicode_GetLength(text), errors);
    coder->text = text;
    return coder->size >= 0;
}

/* Raises, unless a registered handler gives a replacement and a place to go on from. */
static PyObject *consult(cpy_coder *coder, Py_ssize_t end, const char *reason) {
    bool decoding = coder->text == NULL;
    PyObject *type = decoding ? PyExc_UnicodeDecodeError : PyExc_UnicodeEncodeError;
    /* Py_BuildValue would link every class that it can make. */
    PyObject *args = PyList_New(0);
    cpy_append_owned(&args, PyUnicode_FromString(coder->encoding));
    cpy_append_owned(&args, decoding ? PyBytes_FromStringAndSize((char *)coder->data, coder->size)
                                     : Py_NewRef(coder->text));
    cpy_append_owned(&args, PyLong_FromSsize_t(coder->at));
    cpy_append_owned(&args, PyLong_FromSsize_t(end));
    cpy_append_owned(&args, PyUnicode_FromString(reason));
    cpy_raise(type, cpy_then(args, PyList_AsTuple));
    handler policy = find_handler(coder->errors);
    if (policy == XML && decoding) {
        return PyErr_Format(PyExc_TypeError,
                            "don't know how to handle UnicodeDecodeError in error callback");
    }
    if (policy != REGISTERED || !PyErr_ExceptionMatches(type)) {
        return NULL;
    }
    if (cpy_late.call_error_handler == NULL) {
        return PyErr_Format(PyExc_LookupError, "unknown error handler name '%.400s'",
                            coder->errors);
    }
    PyObject *error = PyErr_GetRaisedException();
    Py_SETREF(error, cpy_late.call_error_handler(coder->errors, error, &coder->at));
    return error;
}

PyObject *cpy_escape_point(Py_UCS4 point) {
    return PyUnicode_FromFormat(point < 0x100     ? "\\x%02x"
                                : point < 0x10000 ? "\\u%04x"
                                                  : "\\U%08x",
                                point);
}

void cpy_decoding_error(cpy_coder *coder, Py_ssize_t end, const char *reason) {
    handler policy = find_handler(coder->errors);
    if (policy == SURROGATE_ESCAPE && coder->data[coder->at] >= 0x80) {
        while (coder->at < end && coder->data[coder->at] >= 0x80) {
            post_writer_point(&coder->writer, 0xDC00 + coder->data[coder->at++]);
        }
    } else if (policy == BACKSLASH) {
        while (!coder->failed && coder->at < end) {
            coder->failed =
                !cpy_write_owned(&coder->writer, cpy_escape_point(coder->data[coder->at++]));
        }
    } else if (policy == REPLACE || policy == IGNORE) {
        post_writer_repeat(&coder->writer, Py_UNICODE_REPLACEMENT_CHARACTER, policy == REPLACE);
        coder->at = end;
    } else {
        coder->failed = !cpy_write_owned(&coder->writer, consult(coder, end, reason));
    }
}

void cpy_encoding_error(cpy_coder *coder, Py_ssize_t end, const char *reason,
                        bool (*write)(cpy_coder *, const void *, Py_UCS4), const void *context) {
    handler policy = find_handler(coder->errors);
    Py_ssize_t start = coder->at;
    Py_UCS4 point = PyUnicode_READ_CHAR(coder->text, start);
    bool is_byte = policy == SURROGATE_ESCAPE && point >= 0xDC80 && point <= 0xDCFF &&
                   strncmp(coder->encoding, "utf-16", 6) != 0 &&
                   strncmp(coder->encoding, "utf-32", 6) != 0;
    PyObject *given = is_byte ? PyBytes_FromStringAndSize(&(char){(char)point}, 1)
                      : policy == IGNORE || policy == REPLACE || policy == XML
                          ? PyUnicode_FromFormat(policy == IGNORE    ? ""
                                                 : policy == REPLACE ? "?"
                                                                     : "&#%u;",
                                                 point)
                      : policy == BACKSLASH ? cpy_escape_point(point)
                                            : consult(coder, end, reason);
    coder->at += policy != REGISTERED;
    coder->failed = given == NULL;
    if (given != NULL && PyBytes_Check(given)) {
        post_writer_add(&coder->writer, PyBytes_AS_STRING(given), (size_t)Py_SIZE(given));
    }
    for (Py_ssize_t index = 0;
         !coder->failed && PyUnicode_Check(given) && index < PyUnicode_GET_LENGTH(given); index++) {
        coder->failed = !write(coder, context, PyUnicode_READ_CHAR(given, index));
    }
    if (coder->failed && !PyErr_Occurred()) {
        coder->at = start;
        coder->errors = NULL;
        consult(coder, end, reason);
    }
    Py_XDECREF(given);
}

/* One code point, or else why the first `size` bytes are not one. */
typedef struct {
    Py_UCS4 point;
    Py_ssize_t size;
    const char *problem;
} reading;

static const char unexpected_end[] = "unexpected end of data", truncated[] = "truncated data";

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
            return (reading){0, at, at == left ? unexpected_end : "invalid continuation byte"};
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
        return (reading){0, left, truncated};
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
        return left < 4 ? (reading){0, left, unexpected_end}
                        : (reading){0, 2, "illegal UTF-16 surrogate"};
    }
    return (reading){0, used->unit,
                     used->unit == 2 ? "illegal encoding"
                                     : "code point in surrogate code point range(0xd800, 0xe000)"};
}

/* Stores the order that a mark gave, if `order` is not null. With `consumed`, an unfinished
 * sequence at the end is left for the next call. */
static PyObject *decode(const codec *used, const char *bytes, Py_ssize_t size, const char *errors,
                        int *order, Py_ssize_t *consumed) {
    const uint8_t *data = (const uint8_t *)bytes;
    int marked = used->order != 0 || size < used->unit          ? 0
                 : read_unit(used - 1, data) == BYTE_ORDER_MARK ? -1
                 : read_unit(used + 1, data) == BYTE_ORDER_MARK ? 1
                                                                : 0;
    if (used->order == 0) {
        used += marked != 0 ? marked : NATIVE_ORDER;
        if (order != NULL) {
            *order = marked;
        }
    }
    cpy_coder coder;
    cpy_start_decoding(&coder, used->name, bytes, size, errors);
    coder.at = marked != 0 ? used->unit : 0;
    bool surrogates = find_handler(errors) == SURROGATE_PASS;
    while (cpy_coder_has_more(&coder)) {
        reading next = read_point(used, data + coder.at, size - coder.at, surrogates);
        if (next.problem == NULL) {
            post_writer_point(&coder.writer, next.point);
            coder.at += next.size;
        } else if (consumed != NULL &&
                   (next.problem == unexpected_end || next.problem == truncated)) {
            break;
        } else {
            cpy_decoding_error(&coder, coder.at + next.size, next.problem);
        }
    }
    if (consumed != NULL) {
        *consumed = coder.at;
    }
    return cpy_writer_finish(&coder.writer, !coder.failed);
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

static bool can_encode(const codec *used, Py_UCS4 point) {
    return point < used->limit && !Py_UNICODE_IS_SURROGATE(point);
}

static bool write_if_possible(cpy_coder *coder, const void *used, Py_UCS4 point) {
    if (can_encode(used, point)) {
        write_point(&coder->writer, used, point);
    }
    return can_encode(used, point);
}

static PyObject *encode(const codec *used, PyObject *text, const char *errors) {
    if (used->unit == 1 && PyUnicode_Check(text) &&
        (PyUnicode_IS_ASCII(text) || (used == &codecs[LATIN1] && PyUnicode_KIND(text) == 1))) {
        return PyBytes_FromStringAndSize(PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text));
    }
    cpy_coder coder;
    if (!cpy_start_encoding(&coder, used->name, text, errors)) {
        return NULL;
    }
    if (used->order == 0) {
        write_point(&coder.writer, used, BYTE_ORDER_MARK);
    }
    bool surrogates = used->limit == ALL && find_handler(errors) == SURROGATE_PASS;
    int kind = PyUnicode_KIND(text);
    const void *points = PyUnicode_DATA(text);
    for (Py_ssize_t end = 0; cpy_coder_has_more(&coder);) {
        if (kind == 1 && used->unit == 1) {
            const uint8_t *rest = (const uint8_t *)points + coder.at;
            size_t run = post_ascii_prefix(rest, (size_t)(coder.size - coder.at));
            post_writer_add(&coder.writer, rest, run);
            if ((coder.at += (Py_ssize_t)run) == coder.size) {
                break;
            }
        }
        Py_UCS4 point = PyUnicode_READ(kind, points, coder.at);
        if (surrogates || can_encode(used, point)) {
            write_point(&coder.writer, used, point);
            coder.at++;
            continue;
        }
        end = Py_MAX(end, coder.at + 1);
        while (used->unit == 1 && end < coder.size &&
               !can_encode(used, PyUnicode_READ(kind, points, end))) {
            end++;
        }
        cpy_encoding_error(&coder, end,
                           used->limit == ALL    ? "surrogates not allowed"
                           : used->limit == 0x80 ? "ordinal not in range(128)"
                                                 : "ordinal not in range(256)",
                           write_if_possible, used);
    }
    return cpy_writer_finish_bytes(&coder.writer, !coder.failed);
}

PyObject *PyUnicode_DecodeUTF8(const char *data, Py_ssize_t size, const char *errors) {
    const uint8_t *bytes = (const uint8_t *)data;
    if (size == 0 || post_ascii_prefix(bytes, (size_t)size) == (size_t)size) {
        PyObject *text = PyUnicode_New(size, 0x7F);
        if (text != NULL) {
            post_move(PyUnicode_DATA(text), data, (size_t)size);
        }
        return text;
    }
    return post_utf8_valid_prefix(bytes, (size_t)size) == (size_t)size
               ? cpy_str_from_utf8(bytes, (size_t)size)
               : decode(&codecs[UTF8], data, size, errors, NULL, NULL);
}

PyObject *PyUnicode_DecodeUTF8Stateful(const char *data, Py_ssize_t size, const char *errors,
                                       Py_ssize_t *consumed) {
    return decode(&codecs[UTF8], data, size, errors, NULL, consumed);
}

PyObject *PyUnicode_DecodeASCII(const char *data, Py_ssize_t size, const char *errors) {
    return post_ascii_prefix((const uint8_t *)data, (size_t)size) == (size_t)size
               ? PyUnicode_DecodeUTF8(data, size, NULL)
               : decode(&codecs[ASCII], data, size, errors, NULL, NULL);
}
PyObject *PyUnicode_DecodeLatin1(const char *data, Py_ssize_t size, const char *Py_UNUSED(errors)) {
    return PyUnicode_FromKindAndData(1, data, size);
}

static int sign_of(const int *order) { return order == NULL ? 0 : (*order > 0) - (*order < 0); }

PyObject *PyUnicode_DecodeUTF16Stateful(const char *data, Py_ssize_t size, const char *errors,
                                        int *order, Py_ssize_t *consumed) {
    return decode(&codecs[UTF16 + sign_of(order)], data, size, errors, order, consumed);
}

PyObject *PyUnicode_DecodeUTF16(const char *data, Py_ssize_t size, const char *errors, int *order) {
    return PyUnicode_DecodeUTF16Stateful(data, size, errors, order, NULL);
}
PyObject *PyUnicode_DecodeUTF32Stateful(const char *data, Py_ssize_t size, const char *errors,
                                        int *order, Py_ssize_t *consumed) {
    return decode(&codecs[UTF32 + sign_of(order)], data, size, errors, order, consumed);
}

PyObject *PyUnicode_DecodeUTF32(const char *data, Py_ssize_t size, const char *errors, int *order) {
    return PyUnicode_DecodeUTF32Stateful(data, size, errors, order, NULL);
}

static PyObject *by_registry(PyObject *object, const char *encoding, const char *errors) {
    return cpy_late.convert_text != NULL
               ? cpy_late.convert_text(object, encoding, errors)
               : PyErr_Format(PyExc_LookupError, "unknown encoding: %s", encoding);
}

static PyObject *decode_by_name(const char *data, Py_ssize_t size, const char *encoding,
                                const char *errors) {
    int number = size == 0 ? UTF8 : cpy_core_codec(encoding);
    if (number < 0) {
        PyObject *bytes = PyBytes_FromStringAndSize(data, size);
        Py_XSETREF(bytes, bytes == NULL ? NULL : by_registry(bytes, encoding, errors));
        return bytes;
    }
    return number == UTF8     ? PyUnicode_DecodeUTF8(data, size, errors)
           : number == LATIN1 ? PyUnicode_DecodeLatin1(data, size, errors)
                              : decode(&codecs[number], data, size, errors, NULL, NULL);
}

PyObject *PyUnicode_Decode(const char *data, Py_ssize_t size, const char *encoding,
                           const char *errors) {
    cpy_link_codecs();
    return decode_by_name(data, size, encoding, errors);
}

PyObject *PyUnicode_FromEncodedObject(PyObject *object, const char *encoding, const char *errors) {
    cpy_link_codecs();
    return cpy_decode(object, encoding, errors);
}

PyObject *cpy_decode(PyObject *object, const char *encoding, const char *errors) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_SIMPLE) < 0) {
        return PyErr_Format(PyExc_TypeError,
                            PyUnicode_Check(object)
                                ? "decoding str is not supported"
                                : "decoding to str: need a bytes-like object, %.80s found",
                            cpy_type_name(object));
    }
    PyObject *text = decode_by_name(view.buf, view.len, encoding, errors);
    PyBuffer_Release(&view);
    return text;
}

PyObject *cpy_encode(PyObject *text, const char *encoding, const char *errors) {
    int number = cpy_core_codec(encoding);
    return number >= 0                     ? encode(&codecs[number], text, errors)
           : PyUnicode_GetLength(text) < 0 ? NULL
                                           : by_registry(text, encoding, errors);
}

PyObject *PyUnicode_AsEncodedString(PyObject *text, const char *encoding, const char *errors) {
    cpy_link_codecs();
    return cpy_encode(text, encoding, errors);
}

PyObject *PyUnicode_AsUTF8String(PyObject *text) { return encode(&codecs[UTF8], text, NULL); }
PyObject *PyUnicode_AsASCIIString(PyObject *text) { return encode(&codecs[ASCII], text, NULL); }
PyObject *PyUnicode_AsLatin1String(PyObject *text) { return encode(&codecs[LATIN1], text, NULL); }
PyObject *PyUnicode_AsUTF16String(PyObject *text) { return encode(&codecs[UTF16], text, NULL); }
PyObject *PyUnicode_AsUTF32String(PyObject *text) { return encode(&codecs[UTF32], text, NULL); }
const char *PyUnicode_GetDefaultEncoding(void) { return codecs[UTF8].name; }
