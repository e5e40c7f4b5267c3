/* Searching, splitting and joining str, bytes and bytearray. */
#include "text.h"

cpy_text cpy_text_of(PyObject *self) {
    cpy_text text;
    text.owner = self;
    text.buffer.obj = NULL;
    text.is_str = PyUnicode_Check(self);
    text.data = text.is_str ? PyUnicode_DATA(self) : cpy_bytes_data(self);
    text.length = text.is_str ? PyUnicode_GET_LENGTH(self) : Py_SIZE(self);
    text.kind = text.is_str ? PyUnicode_KIND(self) : 1;
    return text;
}

bool cpy_text_argument(PyObject *self, PyObject *argument, cpy_text *text) {
    if (PyUnicode_Check(self) && cpy_require_str(argument) < 0) {
        return false;
    }
    if (PyUnicode_Check(self) || PyBytes_Check(argument)) {
        *text = cpy_text_of(argument);
        return true;
    }
    *text = (cpy_text){.owner = argument, .kind = 1};
    if (PyObject_GetBuffer(argument, &text->buffer, PyBUF_SIMPLE) < 0) {
        return false;
    }
    text->data = text->buffer.buf;
    text->length = text->buffer.len;
    return true;
}

static PyObject *bytes_like(const cpy_text *text, const char *data, Py_ssize_t size) {
    return PyByteArray_Check(text->owner) ? PyByteArray_FromStringAndSize(data, size)
                                          : PyBytes_FromStringAndSize(data, size);
}

PyObject *cpy_text_slice(const cpy_text *text, Py_ssize_t start, Py_ssize_t end) {
    return text->is_str ? PyUnicode_Substring(text->owner, start, end)
                        : bytes_like(text, text->data + start, end - start);
}

PyObject *cpy_text_finish(const cpy_text *like, post_writer *writer, bool succeeded) {
    if (like->is_str) {
        return cpy_writer_finish(writer, succeeded);
    }
    PyObject *result =
        succeeded ? bytes_like(like, (char *)writer->data, (Py_ssize_t)writer->size) : NULL;
    post_writer_discard(writer);
    return result;
}

void cpy_text_write(post_writer *writer, const cpy_text *text, Py_ssize_t start, Py_ssize_t end) {
    if (!text->is_str || PyUnicode_IS_ASCII(text->owner)) {
        post_writer_add(writer, text->data + start, (size_t)(end - start));
        return;
    }
    for (; start < end; start++) {
        post_writer_point(writer, cpy_text_at(text, start));
    }
}

static bool matches_at(const cpy_text *text, Py_ssize_t at, const cpy_text *part) {
    for (Py_ssize_t index = 0; index < part->length; index++) {
        if (cpy_text_at(text, at + index) != cpy_text_at(part, index)) {
            return false;
        }
    }
    return true;
}

/* As a slice does, except that a start past the end stays there. */
static void adjust(Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *end) {
    *start = *start < 0 ? Py_MAX(*start + length, 0) : *start;
    *end = *end < 0 ? Py_MAX(*end + length, 0) : Py_MIN(*end, length);
}

static Py_ssize_t find(const cpy_text *text, const cpy_text *part, Py_ssize_t start, Py_ssize_t end,
                       bool forward) {
    Py_ssize_t last = end - part->length;
    if (start <= last && text->kind == 1 && part->kind == 1) {
        ptrdiff_t at = (forward ? post_memory_find : post_memory_rfind)(
            (const uint8_t *)text->data + start, (size_t)(end - start), (const uint8_t *)part->data,
            (size_t)part->length);
        return at < 0 ? -1 : start + at;
    }
    for (Py_ssize_t at = forward ? start : last; at >= start && at <= last;
         at += forward ? 1 : -1) {
        if (matches_at(text, at, part)) {
            return at;
        }
    }
    return -1;
}

typedef enum { FIRST, LAST, COUNT, AT_START, AT_END } question;

/* -2 on an error. */
static Py_ssize_t ask(question asked, PyObject *self, PyObject *given, Py_ssize_t start,
                      Py_ssize_t end) {
    cpy_text part;
    if (!cpy_text_argument(self, given, &part)) {
        return -2;
    }
    cpy_text text = cpy_text_of(self);
    adjust(text.length, &start, &end);
    Py_ssize_t answer = 0;
    if (asked == COUNT) {
        for (; (start = find(&text, &part, start, end, true)) >= 0;
             start += Py_MAX(part.length, 1)) {
            answer++;
        }
    } else if (asked == FIRST || asked == LAST) {
        answer = find(&text, &part, start, end, asked == FIRST);
    } else {
        answer = end - part.length >= start &&
                 matches_at(&text, asked == AT_START ? start : end - part.length, &part);
    }
    cpy_text_release(&part);
    return answer;
}

Py_ssize_t cpy_text_find(PyObject *self, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                         bool forward) {
    return ask(forward ? FIRST : LAST, self, part, start, end);
}

Py_ssize_t cpy_text_count(PyObject *self, PyObject *part, Py_ssize_t start, Py_ssize_t end) {
    Py_ssize_t count = ask(COUNT, self, part, start, end);
    return Py_MAX(count, -1);
}

int cpy_text_matches_end(PyObject *self, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                         bool at_start) {
    Py_ssize_t matches = ask(at_start ? AT_START : AT_END, self, part, start, end);
    return (int)Py_MAX(matches, -1);
}

PyObject *cpy_text_replace(PyObject *self, PyObject *old, PyObject *new, Py_ssize_t limit) {
    cpy_text part, replacement;
    if (!cpy_text_argument(self, old, &part)) {
        return NULL;
    }
    if (!cpy_text_argument(self, new, &replacement)) {
        cpy_text_release(&part);
        return NULL;
    }
    cpy_text text = cpy_text_of(self);
    post_writer writer;
    post_writer_start(&writer);
    Py_ssize_t done = 0;
    for (Py_ssize_t at = 0; limit != 0 && (at = find(&text, &part, at, text.length, true)) >= 0;
         limit -= limit > 0) {
        cpy_text_write(&writer, &text, done, at);
        cpy_text_write(&writer, &replacement, 0, replacement.length);
        done = at + part.length;
        at += Py_MAX(part.length, 1);
    }
    cpy_text_write(&writer, &text, done, text.length);
    cpy_text_release(&part);
    cpy_text_release(&replacement);
    return cpy_text_finish(&text, &writer, true);
}

static PyObject *refuse_item(Py_ssize_t index, const char *wanted, PyObject *item) {
    return PyErr_Format(PyExc_TypeError, "sequence item %zd: expected %s, %.80s found", index,
                        wanted, cpy_type_name(item));
}

static PyObject *join_strs(PyObject *separator, PyObject *const *parts, Py_ssize_t count) {
    uint64_t length = 0;
    Py_UCS4 largest = count > 1 ? PyUnicode_MAX_CHAR_VALUE(separator) : 0;
    for (Py_ssize_t index = 0; index < count; index++) {
        if (!PyUnicode_Check(parts[index])) {
            return refuse_item(index, "str instance", parts[index]);
        }
        length += (uint64_t)PyUnicode_GET_LENGTH(parts[index]) +
                  (index == 0 ? 0 : (uint64_t)PyUnicode_GET_LENGTH(separator));
        largest = Py_MAX(largest, PyUnicode_MAX_CHAR_VALUE(parts[index]));
    }
    PyObject *result = PyUnicode_New((Py_ssize_t)Py_MIN(length, PY_SSIZE_T_MAX), largest);
    for (Py_ssize_t index = 0, at = 0; result != NULL && index < count; index++) {
        at = cpy_put_str(result, index == 0 ? 0 : cpy_put_str(result, at, separator), parts[index]);
    }
    return result;
}

static PyObject *join_bytes(PyObject *self, PyObject *const *parts, Py_ssize_t count) {
    cpy_text separator = cpy_text_of(self), part;
    post_writer writer;
    post_writer_start(&writer);
    Py_ssize_t index = 0;
    for (; index < count; index++) {
        if (!cpy_text_argument(self, parts[index], &part)) {
            refuse_item(index, "a bytes-like object", parts[index]);
            break;
        }
        separator = cpy_text_of(self); /* getting a buffer may have resized it */
        cpy_text_write(&writer, &separator, 0, index == 0 ? 0 : separator.length);
        cpy_text_write(&writer, &part, 0, part.length);
        cpy_text_release(&part);
    }
    return cpy_text_finish(&separator, &writer, index == count);
}

PyObject *cpy_text_join(PyObject *self, PyObject *parts) {
    if ((parts = PySequence_Fast(parts, "can only join an iterable")) != NULL) {
        Py_SETREF(parts, (PyUnicode_Check(self) ? join_strs : join_bytes)(
                             self, PySequence_Fast_ITEMS(parts), Py_SIZE(parts)));
    }
    return parts;
}

/* Narrows [*start, *end) from one side, over what is or is not space. */
static void skip(const cpy_text *text, Py_ssize_t *start, Py_ssize_t *end, bool forward,
                 bool spaces) {
    while (*start < *end && cpy_text_is_space(text, forward ? *start : *end - 1) == spaces) {
        forward ? ++*start : --*end;
    }
}

static void split_on_spaces(PyObject **list, const cpy_text *text, Py_ssize_t limit, bool forward) {
    for (Py_ssize_t start = 0, end = text->length;
         skip(text, &start, &end, forward, true), start < end; limit -= limit > 0) {
        Py_ssize_t first = start, last = end;
        if (limit == 0) {
            cpy_append_owned(list, cpy_text_slice(text, start, end));
            return;
        }
        skip(text, &start, &end, forward, false);
        cpy_append_owned(list, cpy_text_slice(text, forward ? first : end, forward ? start : last));
    }
}

static bool read_separator(PyObject *self, PyObject *given, cpy_text *separator) {
    if (!cpy_text_argument(self, given, separator)) {
        return false;
    }
    if (separator->length == 0) {
        cpy_text_release(separator);
    }
    return separator->length != 0 || PyErr_Format(PyExc_ValueError, "empty separator");
}

PyObject *cpy_text_split(PyObject *self, PyObject *given, Py_ssize_t limit, bool forward) {
    cpy_text separator;
    if (given != NULL && !read_separator(self, given, &separator)) {
        return NULL;
    }
    cpy_text text = cpy_text_of(self);
    PyObject *list = PyList_New(0);
    if (given == NULL) {
        split_on_spaces(&list, &text, limit, forward);
    } else {
        Py_ssize_t start = 0, end = text.length;
        for (Py_ssize_t at; limit != 0 && (at = find(&text, &separator, start, end, forward)) >= 0;
             limit -= limit > 0) {
            cpy_append_owned(&list, cpy_text_slice(&text, forward ? start : at + separator.length,
                                                   forward ? at : end));
            *(forward ? &start : &end) = forward ? at + separator.length : at;
        }
        cpy_append_owned(&list, cpy_text_slice(&text, start, end));
        cpy_text_release(&separator);
    }
    if (list != NULL && !forward) {
        PyList_Reverse(list);
    }
    return list;
}

static bool ends_line(const cpy_text *text, Py_UCS4 point) {
    return text->is_str ? Py_UNICODE_ISLINEBREAK(point) : point == '\n' || point == '\r';
}

PyObject *cpy_text_lines(PyObject *self, bool keep_ends) {
    cpy_text text = cpy_text_of(self);
    PyObject *list = PyList_New(0);
    for (Py_ssize_t start = 0, next; list != NULL && start < text.length; start = next) {
        Py_ssize_t end = start;
        while (end < text.length && !ends_line(&text, cpy_text_at(&text, end))) {
            end++;
        }
        next = end + (end < text.length) +
               (end + 1 < text.length && cpy_text_at(&text, end) == '\r' &&
                cpy_text_at(&text, end + 1) == '\n');
        cpy_append_owned(&list, cpy_text_slice(&text, start, keep_ends ? next : end));
    }
    return list;
}

PyObject *cpy_text_partition(PyObject *self, PyObject *given, bool forward) {
    cpy_text separator;
    if (!read_separator(self, given, &separator)) {
        return NULL;
    }
    cpy_text text = cpy_text_of(self);
    Py_ssize_t at = find(&text, &separator, 0, text.length, forward);
    Py_ssize_t start = at >= 0   ? at
                       : forward ? text.length
                                 : 0,
               end = at >= 0 ? at + separator.length : start;
    cpy_text_release(&separator);
    return Py_BuildValue("NNN", cpy_text_slice(&text, 0, start),
                         at >= 0 && !PyByteArray_Check(self) ? Py_NewRef(given)
                                                             : cpy_text_slice(&text, start, end),
                         cpy_text_slice(&text, end, text.length));
}

/* The API's forms. A direction above zero is forward, or for a match the end. */

static bool is_str(PyObject *object) { return cpy_require_str(object) == 0; }

Py_ssize_t PyUnicode_Find(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                          int direction) {
    return is_str(text) ? cpy_text_find(text, part, start, end, direction > 0) : -2;
}

Py_ssize_t PyUnicode_FindChar(PyObject *text, Py_UCS4 point, Py_ssize_t start, Py_ssize_t end,
                              int direction) {
    adjust(PyUnicode_GET_LENGTH(text), &start, &end);
    for (Py_ssize_t at = direction > 0 ? start : end - 1; at >= start && at < end;
         at += direction > 0 ? 1 : -1) {
        if (PyUnicode_READ_CHAR(text, at) == point) {
            return at;
        }
    }
    return -1;
}

int PyUnicode_Contains(PyObject *self, PyObject *given) {
    if (!PyUnicode_Check(given)) {
        return cpy_fail(PyExc_TypeError,
                        "'in <string>' requires string as left operand, not %.100s",
                        cpy_type_name(given));
    }
    if (!is_str(self)) {
        return -1;
    }
    cpy_text text = cpy_text_of(self), part = cpy_text_of(given);
    return find(&text, &part, 0, text.length, true) >= 0;
}

Py_ssize_t PyUnicode_Count(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end) {
    return is_str(text) ? cpy_text_count(text, part, start, end) : -1;
}
Py_ssize_t PyUnicode_Tailmatch(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                               int direction) {
    return is_str(text) ? cpy_text_matches_end(text, part, start, end, direction <= 0) : -1;
}
PyObject *PyUnicode_Replace(PyObject *text, PyObject *part, PyObject *replacement,
                            Py_ssize_t limit) {
    return is_str(text) ? cpy_text_replace(text, part, replacement, limit) : NULL;
}

static PyObject *joining_str(PyObject *separator) {
    return separator == NULL ? CPY_NAME(" ")
           : PyUnicode_Check(separator)
               ? separator
               : PyErr_Format(PyExc_TypeError, "separator: expected str instance, %.80s found",
                              cpy_type_name(separator));
}

PyObject *PyUnicode_Join(PyObject *separator, PyObject *parts) {
    return (separator = joining_str(separator)) == NULL ? NULL : cpy_text_join(separator, parts);
}
PyObject *_PyUnicode_JoinArray(PyObject *separator, PyObject *const *parts, Py_ssize_t count) {
    return (separator = joining_str(separator)) == NULL ? NULL : join_strs(separator, parts, count);
}
PyObject *_PyBytes_Join(PyObject *separator, PyObject *parts) {
    return cpy_text_join(separator, parts);
}
PyObject *PyUnicode_Split(PyObject *text, PyObject *separator, Py_ssize_t limit) {
    return is_str(text) ? cpy_text_split(text, separator, limit, true) : NULL;
}
PyObject *PyUnicode_RSplit(PyObject *text, PyObject *separator, Py_ssize_t limit) {
    return is_str(text) ? cpy_text_split(text, separator, limit, false) : NULL;
}
PyObject *PyUnicode_Splitlines(PyObject *text, int keep_ends) {
    return is_str(text) ? cpy_text_lines(text, keep_ends) : NULL;
}
PyObject *PyUnicode_Partition(PyObject *text, PyObject *separator) {
    return is_str(text) ? cpy_text_partition(text, separator, true) : NULL;
}
PyObject *PyUnicode_RPartition(PyObject *text, PyObject *separator) {
    return is_str(text) ? cpy_text_partition(text, separator, false) : NULL;
}
