/* A view of a str or a bytes-like object as code points, so that one method serves all three types.
 */
#ifndef CPY_TEXT_H
#define CPY_TEXT_H

#include "internal.h"

typedef struct {
    PyObject *owner;
    const char *data;
    Py_ssize_t length;
    int kind;
    bool is_str;
    Py_buffer buffer; /* held for what is not a str or bytes */
} cpy_text;

/* For the receiver of a method, once its arguments are converted: converting may resize a
 * bytearray. */
cpy_text cpy_text_of(PyObject *self);
/* An argument to a method of `self`. After success the caller releases it. */
bool cpy_text_argument(PyObject *self, PyObject *argument, cpy_text *text);

static inline void cpy_text_release(cpy_text *text) { PyBuffer_Release(&text->buffer); }
static inline Py_UCS4 cpy_text_at(const cpy_text *text, Py_ssize_t index) {
    return PyUnicode_READ(text->kind, text->data, index);
}
static inline bool cpy_text_is_space(const cpy_text *text, Py_ssize_t index) {
    return text->is_str ? Py_UNICODE_ISSPACE(cpy_text_at(text, index))
                        : Py_ISSPACE(text->data[index]);
}

/* These make an object of the built-in type that the text's owner has. */
PyObject *cpy_text_slice(const cpy_text *text, Py_ssize_t start, Py_ssize_t end);
PyObject *cpy_text_finish(const cpy_text *like, post_writer *writer, bool succeeded);
void cpy_text_write(post_writer *writer, const cpy_text *text, Py_ssize_t start, Py_ssize_t end);

/* Each takes a str, bytes or bytearray first. Bounds are as in a slice. */
/* -1 if it is not there, and -2 on an error. */
Py_ssize_t cpy_text_find(PyObject *self, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                         bool forward);
Py_ssize_t cpy_text_count(PyObject *self, PyObject *part, Py_ssize_t start, Py_ssize_t end);
int cpy_text_matches_end(PyObject *self, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                         bool at_start);
PyObject *cpy_text_replace(PyObject *self, PyObject *part, PyObject *replacement, Py_ssize_t limit);
PyObject *cpy_text_join(PyObject *self, PyObject *parts);
/* A null separator is any run of spaces. */
PyObject *cpy_text_split(PyObject *self, PyObject *separator, Py_ssize_t limit, bool forward);
PyObject *cpy_text_lines(PyObject *self, bool keep_ends);
PyObject *cpy_text_partition(PyObject *self, PyObject *separator, bool forward);

/* The methods that the three share, and those of one that another file defines. */
extern PyMethodDef cpy_text_methods[], cpy_str_class_tests[], cpy_byte_string_methods[];
PyObject *cpy_str_format(PyObject *self, PyObject *args, PyObject *kwargs);
PyObject *cpy_str_format_map(PyObject *self, PyObject *mapping);

#endif
