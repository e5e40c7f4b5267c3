/* The codecs that spell code points in ASCII: Python's escapes, and UTF-7. */
#include "codec.h"

/* The control character that a letter after a backslash names, or the character itself; else -1. */
static int simple_escape(int letter) {
    static const char letters[] = "\\'\"abfnrtv", meanings[] = "\\'\"\a\b\f\n\r\t\v";
    const char *found = letter == 0 ? NULL : strchr(letters, letter);
    return found == NULL ? -1 : meanings[found - letters];
}

/* Reads up to `most` digits from `*at`, and says how many there were. */
static int read_digits(const cpy_coder *coder, Py_ssize_t *at, int base, int most, Py_UCS4 *value) {
    int count = 0;
    for (*value = 0;
         count < most && *at < coder->size && cpy_digit_value((char)coder->data[*at]) < base;
         count++) {
        *value = *value * (Py_UCS4)base + (Py_UCS4)cpy_digit_value((char)coder->data[(*at)++]);
    }
    return count;
}

typedef enum { UNICODE_ESCAPES, RAW_ESCAPES, BYTE_ESCAPES } dialect;

static void write_value(cpy_coder *coder, dialect kind, Py_UCS4 value) {
    kind == BYTE_ESCAPES ? post_writer_byte(&coder->writer, (int)value)
                         : post_writer_point(&coder->writer, value);
}

static void bad_byte_escape(cpy_coder *coder, Py_ssize_t end) {
    const char *errors = coder->errors != NULL ? coder->errors : "strict";
    if (strcmp(errors, "replace") == 0) {
        post_writer_byte(&coder->writer, '?');
    } else if (strcmp(errors, "ignore") != 0) {
        coder->failed = true;
        strcmp(errors, "strict") == 0
            ? PyErr_Format(PyExc_ValueError, "invalid \\x escape at position %zd", coder->at)
            : PyErr_Format(PyExc_ValueError, "decoding error; unknown error handling code: %.400s",
                           errors);
    }
    coder->at = end;
}

static void read_hex_escape(cpy_coder *coder, dialect kind, int letter) {
    int wanted = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    Py_ssize_t end = coder->at + 2;
    Py_UCS4 value;
    bool whole = read_digits(coder, &end, 16, wanted, &value) == wanted;
    if (whole && value <= 0x10FFFF) {
        write_value(coder, kind, value);
        coder->at = end;
    } else if (kind == BYTE_ESCAPES) {
        bad_byte_escape(coder, end);
    } else {
        cpy_decoding_error(
            coder, end,
            whole ? (kind == RAW_ESCAPES ? "\\Uxxxxxxxx out of range" : "illegal Unicode character")
            : letter == 'x' ? "truncated \\xXX escape"
            : letter == 'u' ? "truncated \\uXXXX escape"
                            : "truncated \\UXXXXXXXX escape");
    }
}

static void read_name_escape(cpy_coder *coder, dialect kind) {
    const char *data = (const char *)coder->data, *name = data + coder->at + 3;
    bool is_open = coder->at + 2 < coder->size && name[-1] == '{';
    const char *close = is_open ? memchr(name, '}', (size_t)(data + coder->size - name)) : NULL;
    if (close == NULL || close == name) {
        cpy_decoding_error(coder,
                           !is_open        ? coder->at + 2
                           : close == NULL ? coder->size
                                           : close - data,
                           "malformed \\N character escape");
        return;
    }
    PyObject *found = cpy_interpreter == NULL
                          ? NULL
                          : cpy_interpreter->call("unicodedata", "lookup", "(N)",
                                                  PyUnicode_DecodeLatin1(name, close - name, NULL));
    if (found != NULL && PyUnicode_GET_LENGTH(found) == 1) {
        write_value(coder, kind, PyUnicode_READ_CHAR(found, 0));
        coder->at = close + 1 - data;
    } else if (found != NULL || cpy_catch(PyExc_KeyError)) {
        cpy_decoding_error(coder, close + 1 - data, "unknown Unicode character name");
    } else {
        coder->failed = !PyErr_Format(PyExc_UnicodeError,
                                      "\\N escapes not supported (can't load unicodedata module)");
    }
    Py_XDECREF(found);
}

static void read_escape(cpy_coder *coder, dialect kind) {
    int letter = coder->data[coder->at + 1];
    Py_ssize_t end = coder->at + 1;
    Py_UCS4 value;
    if ((letter == 'x' && kind != RAW_ESCAPES) ||
        (Py_TOLOWER(letter) == 'u' && kind != BYTE_ESCAPES)) {
        read_hex_escape(coder, kind, letter);
    } else if (letter == 'N' && kind == UNICODE_ESCAPES) {
        read_name_escape(coder, kind);
    } else if (kind != RAW_ESCAPES && read_digits(coder, &end, 8, 3, &value) != 0) {
        write_value(coder, kind, value);
        coder->at = end;
    } else {
        bool is_known = kind != RAW_ESCAPES && (letter == '\n' || simple_escape(letter) >= 0);
        post_writer_text(&coder->writer, is_known ? "" : "\\");
        if (!is_known || letter != '\n') {
            write_value(coder, kind, (Py_UCS4)(is_known ? simple_escape(letter) : letter));
        }
        coder->at += 2;
    }
}

static PyObject *unescape(const char *data, Py_ssize_t size, const char *errors, dialect kind) {
    cpy_coder coder;
    cpy_start_decoding(&coder, kind == RAW_ESCAPES ? "rawunicodeescape" : "unicodeescape", data,
                       size, errors);
    while (cpy_coder_has_more(&coder)) {
        if (data[coder.at] != '\\' || (coder.at + 1 == size && kind == RAW_ESCAPES)) {
            write_value(&coder, kind, coder.data[coder.at++]);
        } else if (coder.at + 1 < size) {
            read_escape(&coder, kind);
        } else if (kind == BYTE_ESCAPES) {
            coder.failed = !PyErr_Format(PyExc_ValueError, "Trailing \\ in string");
        } else {
            cpy_decoding_error(&coder, size, "\\ at end of string");
        }
    }
    return (kind == BYTE_ESCAPES ? cpy_writer_finish_bytes : cpy_writer_finish)(&coder.writer,
                                                                                !coder.failed);
}

PyObject *PyUnicode_DecodeUnicodeEscape(const char *data, Py_ssize_t size, const char *errors) {
    return unescape(data, size, errors, UNICODE_ESCAPES);
}
PyObject *PyUnicode_DecodeRawUnicodeEscape(const char *data, Py_ssize_t size, const char *errors) {
    return unescape(data, size, errors, RAW_ESCAPES);
}
PyObject *PyBytes_DecodeEscape(const char *data, Py_ssize_t size, const char *errors,
                               Py_ssize_t Py_UNUSED(unused), const char *Py_UNUSED(also_unused)) {
    return unescape(data, size, errors, BYTE_ESCAPES);
}

static PyObject *escape(PyObject *text, bool raw) {
    cpy_coder coder;
    for (coder.failed = !cpy_start_encoding(&coder, NULL, text, NULL); cpy_coder_has_more(&coder);
         coder.at++) {
        Py_UCS4 point = PyUnicode_READ_CHAR(text, coder.at);
        const char *named = point == '\\'   ? "\\\\"
                            : point == '\t' ? "\\t"
                            : point == '\n' ? "\\n"
                            : point == '\r' ? "\\r"
                                            : NULL;
        if (raw ? point < 0x100 : named == NULL && point >= ' ' && point < 0x7F) {
            post_writer_byte(&coder.writer, (int)point);
        } else if (named != NULL) {
            post_writer_text(&coder.writer, named);
        } else {
            coder.failed = !cpy_write_owned(&coder.writer, cpy_escape_point(point));
        }
    }
    return cpy_writer_finish_bytes(&coder.writer, !coder.failed);
}

PyObject *PyUnicode_AsUnicodeEscapeString(PyObject *text) { return escape(text, false); }
PyObject *PyUnicode_AsRawUnicodeEscapeString(PyObject *text) { return escape(text, true); }

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static int base64_value(Py_UCS4 point) {
    const char *found = point == 0 || point >= 0x80 ? NULL : strchr(base64, (int)point);
    return found == NULL ? -1 : (int)(found - base64);
}

static bool is_direct(Py_UCS4 point) {
    return point == '\t' || point == '\n' || point == '\r' ||
           (point >= ' ' && point < '~' && point != '\\');
}

/* Writes a run of code points that are not direct as UTF-16 in base 64. */
static void write_shifted(cpy_coder *coder) {
    uint64_t bits = 0;
    int count = 0;
    Py_UCS4 point = 0;
    for (; coder->at < coder->size &&
           (!is_direct(point = PyUnicode_READ_CHAR(coder->text, coder->at)) || point == '+');
         coder->at++) {
        bits = point > 0xFFFF ? bits << 32 | Py_UNICODE_HIGH_SURROGATE(point) << 16 |
                                    Py_UNICODE_LOW_SURROGATE(point)
                              : bits << 16 | point;
        for (count += point > 0xFFFF ? 32 : 16; count >= 6; count -= 6) {
            post_writer_byte(&coder->writer, base64[bits >> (count - 6) & 63]);
        }
    }
    post_writer_add(&coder->writer, &base64[bits << (6 - count) & 63], count != 0);
    post_writer_text(&coder->writer,
                     coder->at == coder->size || point == '-' || base64_value(point) >= 0 ? "-"
                                                                                          : "");
}

PyObject *cpy_encode_utf7(PyObject *text, const char *errors) {
    cpy_coder coder;
    for (coder.failed = !cpy_start_encoding(&coder, "utf7", text, errors);
         cpy_coder_has_more(&coder);) {
        Py_UCS4 point = PyUnicode_READ_CHAR(text, coder.at);
        post_writer_byte(&coder.writer, is_direct(point) ? (int)point : '+');
        post_writer_text(&coder.writer, point == '+' ? "-" : "");
        is_direct(point) ? (void)coder.at++ : write_shifted(&coder);
    }
    return cpy_writer_finish_bytes(&coder.writer, !coder.failed);
}

/* Decodes the base 64 from after a plus sign up to `end`. */
static void read_shifted(cpy_coder *coder, Py_ssize_t end) {
    uint32_t bits = 0, high = 0;
    int count = 0;
    for (Py_ssize_t at = coder->at + 1; at < end; at++) {
        bits = bits << 6 | (uint32_t)base64_value(coder->data[at]);
        if ((count += 6) >= 16) {
            Py_UCS4 unit = bits >> (count -= 16) & 0xFFFF;
            bool joins = high != 0 && Py_UNICODE_IS_LOW_SURROGATE(unit);
            post_writer_repeat(&coder->writer,
                               joins ? Py_UNICODE_JOIN_SURROGATES(high, unit) : high, high != 0);
            high = Py_UNICODE_IS_HIGH_SURROGATE(unit) ? unit : 0;
            post_writer_repeat(&coder->writer, unit, high == 0 && !joins);
        }
    }
    bool is_last = end == coder->size;
    if (count >= 6 || (bits & ((1u << count) - 1)) != 0 || (is_last && high != 0)) {
        cpy_decoding_error(coder, end + !is_last,
                           is_last      ? "unterminated shift sequence"
                           : count >= 6 ? "partial character in shift sequence"
                                        : "non-zero padding bits in shift sequence");
        return;
    }
    post_writer_repeat(&coder->writer, high, high != 0);
    coder->at = end + (!is_last && coder->data[end] == '-');
}

PyObject *PyUnicode_DecodeUTF7Stateful(const char *data, Py_ssize_t size, const char *errors,
                                       Py_ssize_t *consumed) {
    cpy_coder coder;
    cpy_start_decoding(&coder, "utf7", data, size, errors);
    while (cpy_coder_has_more(&coder)) {
        Py_ssize_t end = coder.at + 1;
        while (data[coder.at] == '+' && end < size && base64_value(coder.data[end]) >= 0) {
            end++;
        }
        if (coder.data[coder.at] >= 0x80) {
            cpy_decoding_error(&coder, end, "unexpected special character");
        } else if (data[coder.at] != '+') {
            post_writer_byte(&coder.writer, data[coder.at++]);
        } else if (end == size && consumed != NULL) {
            break;
        } else if (end == size || end > coder.at + 1) {
            read_shifted(&coder, end);
        } else if (data[end] == '-') {
            post_writer_byte(&coder.writer, '+');
            coder.at += 2;
        } else {
            cpy_decoding_error(&coder, end + 1, "ill-formed sequence");
        }
    }
    if (consumed != NULL) {
        *consumed = coder.at;
    }
    return cpy_writer_finish(&coder.writer, !coder.failed);
}

PyObject *PyUnicode_DecodeUTF7(const char *data, Py_ssize_t size, const char *errors) {
    return PyUnicode_DecodeUTF7Stateful(data, size, errors, NULL);
}
