/* Dates and times as text. */
#include "moment.h"

static void write_format(post_writer *writer, const char *format, ...) {
    char text[64];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    post_writer_text(writer, text);
}

PyObject *cpy_moment_repr(PyObject *self) {
    moment at = cpy_moment(self);
    post_writer writer;
    post_writer_start(&writer);
    post_writer_text(&writer, cpy_type_name(self));
    write_format(&writer, IS_TIME(self) ? "(" : "(%d, %d, %d", at.year, at.month, at.day);
    if (IS_TIME(self) || IS_DATETIME(self)) {
        write_format(&writer, IS_TIME(self) ? "%d, %d" : ", %d, %d", at.hour, at.minute);
        write_format(&writer,
                     at.microsecond ? ", %d, %d"
                     : at.second    ? ", %d"
                                    : "",
                     at.second, at.microsecond);
    }
    post_writer_text(&writer, at.fold && !IS_TIME(self) ? ", fold=1" : "");
    bool written = at.zone == Py_None ||
                   cpy_write_owned(&writer, PyUnicode_FromFormat(", tzinfo=%R", at.zone));
    post_writer_text(&writer, at.fold && IS_TIME(self) ? ", fold=1)" : ")");
    return cpy_writer_finish(&writer, written);
}

PyObject *cpy_moment_str(PyObject *self) {
    return PyObject_CallMethod(self, "isoformat", IS_DATETIME(self) ? "s" : NULL, " ");
}

void cpy_write_offset(post_writer *writer, int64_t offset, const char *separator) {
    if (offset == NO_OFFSET) {
        return;
    }
    int seconds = (int)(llabs(offset) / SECOND), microseconds = (int)(llabs(offset) % SECOND);
    write_format(writer, "%c%02d%s%02d", offset < 0 ? '-' : '+', seconds / 3600, separator,
                 seconds / 60 % 60);
    write_format(writer,
                 microseconds   ? "%s%02d.%06d"
                 : seconds % 60 ? "%s%02d"
                                : "",
                 separator, seconds % 60, microseconds);
}

/* How much of `HH:MM:SS.ffffff` is written. */
static int time_width(const char *timespec, const moment *at) {
    static const struct {
        const char *name;
        int width;
    } specs[] = {
        {"hours", 2}, {"minutes", 5}, {"seconds", 8}, {"milliseconds", 12}, {"microseconds", 15}};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(specs); index++) {
        if (strcmp(timespec, specs[index].name) == 0) {
            return specs[index].width;
        }
    }
    return strcmp(timespec, "auto") != 0 ? cpy_fail(PyExc_ValueError, "Unknown timespec value")
           : at->microsecond != 0        ? 15
                                         : 8;
}

PyObject *cpy_moment_isoformat(PyObject *self, PyObject *args, PyObject *kwargs) {
    moment at = cpy_moment(self);
    const char *timespec = "auto";
    int separator = 'T';
    int parsed = IS_TIME(self) ? PyArg_ParseTupleAndKeywords(args, kwargs, "|s:isoformat",
                                                             CPY_KEYWORDS("timespec"), &timespec)
                               : !IS_DATETIME(self) ||
                                     PyArg_ParseTupleAndKeywords(args, kwargs, "|Cs:isoformat",
                                                                 CPY_KEYWORDS("sep", "timespec"),
                                                                 &separator, &timespec);
    int width = parsed ? time_width(timespec, &at) : -1;
    int64_t offset;
    if (width < 0 || cpy_offset_of(self, &offset) < 0) {
        return NULL;
    }
    post_writer writer;
    post_writer_start(&writer);
    write_format(&writer, IS_TIME(self) ? "" : "%04d-%02d-%02d", at.year, at.month, at.day);
    post_writer_repeat(&writer, (uint32_t)separator, IS_DATETIME(self));
    if (IS_TIME(self) || IS_DATETIME(self)) {
        write_format(&writer, "%02d:%02d:%02d.%06d", at.hour, at.minute, at.second, at.microsecond);
        writer.size -= (size_t)(15 - width);
        cpy_write_offset(&writer, offset, ":");
    }
    return cpy_writer_finish(&writer, true);
}

/* One of the C library's directives. musl pads a year to four digits, and CPython's glibc does not.
 */
static void write_directive(post_writer *writer, const moment *at, const char *start, int size) {
    struct tm fields = {
        .tm_year = at->year - 1900,
        .tm_mon = at->month - 1,
        .tm_mday = at->day,
        .tm_hour = at->hour,
        .tm_min = at->minute,
        .tm_sec = at->second,
        .tm_wday = (cpy_weekday(at) + 1) % 7,
        .tm_yday = cpy_ordinal(at->year, at->month, at->day) - cpy_ordinal(at->year, 1, 1),
        .tm_isdst = -1,
    };
    char directive[8], text[128];
    snprintf(directive, sizeof directive, "%.*s", size, start);
    if (strcmp(directive, "%Y") == 0) {
        write_format(writer, "%d", at->year);
    } else {
        post_writer_text(writer,
                         strftime(text, sizeof text, directive, &fields) ? text : directive);
    }
}

static bool write_formatted(post_writer *writer, PyObject *self, const char *format) {
    moment at = cpy_moment(self);
    for (const char *next; *format != 0; format = next) {
        next = format + 1;
        if (*format != '%' || *next == 0 || *next & 0x80) {
            post_writer_byte(writer, *format);
        } else if (*next == 'z' || strncmp(next, ":z", 2) == 0) {
            int64_t offset;
            if (cpy_offset_of(self, &offset) < 0) {
                return false;
            }
            cpy_write_offset(writer, offset, *next == ':' ? ":" : "");
            next += *next == ':' ? 2 : 1;
        } else if (*next == 'Z') {
            PyObject *name = cpy_moment_tzname(self, NULL);
            if (name != Py_None && !cpy_write_owned(writer, name)) {
                return false;
            }
            next++;
        } else if (*next++ == 'f') {
            write_format(writer, "%06d", at.microsecond);
        } else {
            next += strchr("-_0^#EO", next[-1]) != NULL && isalpha((unsigned char)*next);
            write_directive(writer, &at, format, (int)(next - format));
        }
    }
    return true;
}

PyObject *cpy_moment_strftime(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *format;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "U:strftime", CPY_KEYWORDS("format"), &format)) {
        return NULL;
    }
    const char *text = PyUnicode_AsUTF8(format);
    post_writer writer;
    post_writer_start(&writer);
    return cpy_writer_finish(&writer, text != NULL && write_formatted(&writer, self, text));
}

PyObject *cpy_moment_format(PyObject *self, PyObject *spec) {
    if (!PyArg_Parse(spec, "U:__format__", &spec)) {
        return NULL;
    }
    return PyUnicode_GET_LENGTH(spec) == 0 ? PyObject_Str(self)
                                           : PyObject_CallMethod(self, "strftime", "O", spec);
}

PyObject *cpy_moment_ctime(PyObject *self, PyObject *Py_UNUSED(args)) {
    post_writer writer;
    post_writer_start(&writer);
    write_formatted(&writer, self, "%a %b %e %H:%M:%S ");
    write_format(&writer, "%04d", cpy_moment(self).year);
    return cpy_writer_finish(&writer, true);
}
