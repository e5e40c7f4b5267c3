/* Searching, splitting and joining str. A direction above zero is forward. */
#include "internal.h"

#define LENGTH PyUnicode_GET_LENGTH

static bool are_strs(PyObject *a, PyObject *b) {
    return cpy_require_str(a) == 0 && cpy_require_str(b) == 0;
}

static bool matches_at(PyObject *text, Py_ssize_t at, PyObject *part) {
    for (Py_ssize_t index = 0; index < LENGTH(part); index++) {
        if (PyUnicode_READ_CHAR(text, at + index) != PyUnicode_READ_CHAR(part, index)) {
            return false;
        }
    }
    return true;
}

/* As a slice does, except that a start past the end stays there. */
static void adjust(PyObject *text, Py_ssize_t *start, Py_ssize_t *end) {
    *start = *start < 0 ? Py_MAX(*start + LENGTH(text), 0) : *start;
    *end = *end < 0 ? Py_MAX(*end + LENGTH(text), 0) : Py_MIN(*end, LENGTH(text));
}

static Py_ssize_t find(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                       int direction) {
    Py_ssize_t last = end - LENGTH(part);
    if (start <= last && PyUnicode_KIND(text) == 1 && PyUnicode_KIND(part) == 1) {
        ptrdiff_t at = (direction > 0 ? post_memory_find : post_memory_rfind)(
            PyUnicode_1BYTE_DATA(text) + start, (size_t)(end - start), PyUnicode_DATA(part),
            (size_t)LENGTH(part));
        return at < 0 ? -1 : start + at;
    }
    for (Py_ssize_t at = direction > 0 ? start : last; at >= start && at <= last;
         at += direction > 0 ? 1 : -1) {
        if (matches_at(text, at, part)) {
            return at;
        }
    }
    return -1;
}

Py_ssize_t PyUnicode_Find(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                          int direction) {
    if (!are_strs(text, part)) {
        return -2;
    }
    adjust(text, &start, &end);
    return find(text, part, start, end, direction);
}

Py_ssize_t PyUnicode_FindChar(PyObject *text, Py_UCS4 point, Py_ssize_t start, Py_ssize_t end,
                              int direction) {
    adjust(text, &start, &end);
    for (Py_ssize_t at = direction > 0 ? start : end - 1; at >= start && at < end;
         at += direction > 0 ? 1 : -1) {
        if (PyUnicode_READ_CHAR(text, at) == point) {
            return at;
        }
    }
    return -1;
}

int PyUnicode_Contains(PyObject *text, PyObject *part) {
    if (!PyUnicode_Check(part)) {
        return cpy_fail(PyExc_TypeError,
                        "'in <string>' requires string as left operand, not %.100s",
                        cpy_type_name(part));
    }
    return cpy_require_str(text) < 0 ? -1 : find(text, part, 0, LENGTH(text), 1) >= 0;
}

Py_ssize_t PyUnicode_Count(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end) {
    if (!are_strs(text, part)) {
        return -1;
    }
    adjust(text, &start, &end);
    Py_ssize_t count = 0;
    for (; (start = find(text, part, start, end, 1)) >= 0; start += Py_MAX(LENGTH(part), 1)) {
        count++;
    }
    return count;
}

/* Here a direction above zero means the end. */
Py_ssize_t PyUnicode_Tailmatch(PyObject *text, PyObject *part, Py_ssize_t start, Py_ssize_t end,
                               int direction) {
    if (!are_strs(text, part)) {
        return -1;
    }
    adjust(text, &start, &end);
    return end - LENGTH(part) >= start &&
           matches_at(text, direction > 0 ? end - LENGTH(part) : start, part);
}

static void write_range(post_writer *writer, PyObject *text, Py_ssize_t start, Py_ssize_t end) {
    for (; start < end; start++) {
        post_writer_point(writer, PyUnicode_READ_CHAR(text, start));
    }
}

PyObject *PyUnicode_Replace(PyObject *text, PyObject *part, PyObject *replacement,
                            Py_ssize_t limit) {
    if (!are_strs(text, part) || cpy_require_str(replacement) < 0) {
        return NULL;
    }
    post_writer writer;
    post_writer_start(&writer);
    Py_ssize_t done = 0;
    for (Py_ssize_t at = 0; limit != 0 && (at = find(text, part, at, LENGTH(text), 1)) >= 0;
         limit -= limit > 0) {
        write_range(&writer, text, done, at);
        cpy_write_str(&writer, replacement);
        done = at + LENGTH(part);
        at += Py_MAX(LENGTH(part), 1);
    }
    write_range(&writer, text, done, LENGTH(text));
    return cpy_writer_finish(&writer, true);
}

PyObject *PyUnicode_Join(PyObject *separator, PyObject *parts) {
    if (separator != NULL && !PyUnicode_Check(separator)) {
        return PyErr_Format(PyExc_TypeError, "separator: expected str instance, %.80s found",
                            cpy_type_name(separator));
    }
    if ((parts = PySequence_Fast(parts, "can only join an iterable")) == NULL) {
        return NULL;
    }
    post_writer writer;
    post_writer_start(&writer);
    Py_ssize_t index = 0;
    for (; index < Py_SIZE(parts); index++) {
        PyObject *part = PySequence_Fast_GET_ITEM(parts, index);
        if (!PyUnicode_Check(part)) {
            PyErr_Format(PyExc_TypeError, "sequence item %zd: expected str instance, %.80s found",
                         index, cpy_type_name(part));
            break;
        }
        if (index > 0) {
            separator != NULL ? cpy_write_str(&writer, separator) : post_writer_text(&writer, " ");
        }
        cpy_write_str(&writer, part);
    }
    Py_SETREF(parts, cpy_writer_finish(&writer, index == Py_SIZE(parts)));
    return parts;
}

/* Drops the list if it fails. */
static void add_piece(PyObject **list, PyObject *text, Py_ssize_t start, Py_ssize_t end) {
    PyObject *piece = *list == NULL ? NULL : PyUnicode_Substring(text, start, end);
    if (piece == NULL || PyList_Append(*list, piece) < 0) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(piece);
}

/* Narrows [*start, *end) from one side, over what is or is not space. */
static void skip(PyObject *text, Py_ssize_t *start, Py_ssize_t *end, bool forward, bool spaces) {
    while (*start < *end &&
           (Py_UNICODE_ISSPACE(PyUnicode_READ_CHAR(text, forward ? *start : *end - 1)) != 0) ==
               spaces) {
        forward ? ++*start : --*end;
    }
}

static void split_on_spaces(PyObject **list, PyObject *text, Py_ssize_t limit, bool forward) {
    for (Py_ssize_t start = 0, end = LENGTH(text);
         skip(text, &start, &end, forward, true), start < end; limit -= limit > 0) {
        Py_ssize_t first = start, last = end;
        if (limit == 0) {
            add_piece(list, text, start, end);
            return;
        }
        skip(text, &start, &end, forward, false);
        add_piece(list, text, forward ? first : end, forward ? start : last);
    }
}

static bool is_separator(PyObject *text, PyObject *separator) {
    return are_strs(text, separator) &&
           (LENGTH(separator) != 0 || PyErr_Format(PyExc_ValueError, "empty separator"));
}

static PyObject *split(PyObject *text, PyObject *separator, Py_ssize_t limit, bool forward) {
    if (separator == NULL ? cpy_require_str(text) < 0 : !is_separator(text, separator)) {
        return NULL;
    }
    PyObject *list = PyList_New(0);
    if (separator == NULL) {
        split_on_spaces(&list, text, limit, forward);
    } else {
        Py_ssize_t start = 0, end = LENGTH(text);
        for (Py_ssize_t at; limit != 0 && (at = find(text, separator, start, end, forward)) >= 0;
             limit -= limit > 0) {
            add_piece(&list, text, forward ? start : at + LENGTH(separator), forward ? at : end);
            *(forward ? &start : &end) = forward ? at + LENGTH(separator) : at;
        }
        add_piece(&list, text, start, end);
    }
    if (list != NULL && !forward) {
        PyList_Reverse(list);
    }
    return list;
}

PyObject *PyUnicode_Split(PyObject *text, PyObject *separator, Py_ssize_t limit) {
    return split(text, separator, limit, true);
}
PyObject *PyUnicode_RSplit(PyObject *text, PyObject *separator, Py_ssize_t limit) {
    return split(text, separator, limit, false);
}

PyObject *PyUnicode_Splitlines(PyObject *text, int keep_ends) {
    PyObject *list = cpy_require_str(text) < 0 ? NULL : PyList_New(0);
    for (Py_ssize_t start = 0, next; list != NULL && start < LENGTH(text); start = next) {
        Py_ssize_t end = start;
        while (end < LENGTH(text) && !Py_UNICODE_ISLINEBREAK(PyUnicode_READ_CHAR(text, end))) {
            end++;
        }
        next =
            end + 1 +
            (PyUnicode_READ_CHAR(text, end) == '\r' && PyUnicode_READ_CHAR(text, end + 1) == '\n');
        add_piece(&list, text, start, keep_ends ? next : end);
    }
    return list;
}

static PyObject *partition(PyObject *text, PyObject *separator, bool forward) {
    if (!is_separator(text, separator)) {
        return NULL;
    }
    Py_ssize_t at = find(text, separator, 0, LENGTH(text), forward);
    Py_ssize_t start = at >= 0   ? at
                       : forward ? LENGTH(text)
                                 : 0,
               end = at >= 0 ? at + LENGTH(separator) : start;
    return Py_BuildValue("NNN", PyUnicode_Substring(text, 0, start),
                         PyUnicode_Substring(text, start, end),
                         PyUnicode_Substring(text, end, LENGTH(text)));
}

PyObject *PyUnicode_Partition(PyObject *text, PyObject *separator) {
    return partition(text, separator, true);
}
PyObject *PyUnicode_RPartition(PyObject *text, PyObject *separator) {
    return partition(text, separator, false);
}
