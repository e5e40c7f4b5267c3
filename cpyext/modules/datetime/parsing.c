/* `fromisoformat`. Each reader steps over what it accepts, and sets no error. */
#include "moment.h"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool accept(const char **text, char wanted) {
    bool found = **text == wanted;
    *text += found;
    return found;
}

static bool read_digits(const char **text, int count, int *value) {
    for (*value = 0; count > 0 && is_digit(**text); count--) {
        *value = *value * 10 + *(*text)++ - '0';
    }
    return count == 0;
}

static bool read_date(const char **text, moment *at) {
    int year, week, weekday = 1;
    if (!read_digits(text, 4, &year)) {
        return false;
    }
    bool dashes = accept(text, '-');
    if (!accept(text, 'W')) {
        at->year = year;
        return read_digits(text, 2, &at->month) && (!dashes || accept(text, '-')) &&
               read_digits(text, 2, &at->day);
    }
    if (!read_digits(text, 2, &week) ||
        ((dashes ? accept(text, '-') : is_digit(**text)) && !read_digits(text, 1, &weekday))) {
        return false;
    }
    return cpy_set_iso_week(at, year, week, weekday) == 0 || !cpy_catch(PyExc_ValueError);
}

static bool read_clock(const char **text, moment *at) {
    if (!read_digits(text, 2, &at->hour)) {
        return false;
    }
    bool colons = **text == ':';
    int *parts[] = {&at->minute, &at->second};
    for (int index = 0; index < 2 && (colons ? accept(text, ':') : is_digit(**text)); index++) {
        if (!read_digits(text, 2, parts[index])) {
            return false;
        }
    }
    if (!accept(text, '.') && !accept(text, ',')) {
        return true;
    }
    const char *first = *text;
    for (int scale = 100000; is_digit(**text); scale /= 10) {
        at->microsecond += (*(*text)++ - '0') * scale;
    }
    return *text != first;
}

static bool read_time(const char **text, moment *at, int64_t *offset) {
    if (!read_clock(text, at)) {
        return false;
    }
    int sign = accept(text, '-') ? -1 : accept(text, '+');
    if (sign == 0) {
        *offset = accept(text, 'Z') ? 0 : NO_OFFSET;
        return true;
    }
    moment midnight = MOMENT_START, lead = midnight;
    bool is_valid = read_clock(text, &lead);
    *offset = sign * (cpy_instant(&lead) - cpy_instant(&midnight));
    return is_valid;
}

static bool read_moment(PyTypeObject *type, const char **text, moment *at, int64_t *offset) {
    if (!PyType_IsSubtype(type, &cpy_date_type)) {
        accept(text, 'T');
        return read_time(text, at, offset);
    }
    if (!read_date(text, at)) {
        return false;
    }
    if (**text == 0 || !PyType_IsSubtype(type, &cpy_datetime_type)) {
        return true;
    }
    *text += post_utf8_width((uint8_t)**text);
    return read_time(text, at, offset);
}

PyObject *cpy_moment_fromisoformat(PyObject *type, PyObject *source) {
    if (!PyUnicode_Check(source)) {
        return PyErr_Format(PyExc_TypeError, "fromisoformat: argument must be str");
    }
    Py_ssize_t size;
    const char *start = PyUnicode_AsUTF8AndSize(source, &size), *text = start;
    moment at = MOMENT_START;
    int64_t offset = NO_OFFSET;
    if (text == NULL || !read_moment((PyTypeObject *)type, &text, &at, &offset) ||
        text != start + size) {
        PyErr_Clear();
        return PyErr_Format(PyExc_ValueError, "Invalid isoformat string: %R", source);
    }
    at.zone = offset == NO_OFFSET ? Py_None : cpy_timezone_at(offset, NULL);
    PyObject *self = at.zone == NULL ? NULL : cpy_moment_construct((PyTypeObject *)type, &at);
    Py_XDECREF(at.zone);
    return self;
}
