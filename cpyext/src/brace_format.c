/* str.format. */
#include "text.h"

typedef struct {
    PyObject *args; /* null for format_map */
    PyObject *mapping;
    Py_ssize_t next_index;
    bool is_manual;
} arguments;

/* The part of a str that is still to be read. */
typedef struct {
    const cpy_text *text;
    Py_ssize_t at, end;
} cursor;

static PyObject *invalid(const char *message) {
    return PyErr_Format(PyExc_ValueError, "%s", message);
}

static Py_UCS4 peek(cursor *from) {
    return from->at < from->end ? cpy_text_at(from->text, from->at) : 0;
}

/* Steps up to one of the ASCII characters, or the end, and gives what it passed. */
static cursor take_until(cursor *from, const char *stops) {
    Py_ssize_t start = from->at;
    while (from->at < from->end &&
           (peek(from) == 0 || peek(from) >= 0x80 || !strchr(stops, (int)peek(from)))) {
        from->at++;
    }
    return (cursor){from->text, start, from->at};
}

/* An int if it is all digits, and otherwise a str. */
static PyObject *key_of(cursor part, bool may_be_index) {
    PyObject *text = cpy_text_slice(part.text, part.at, part.end);
    may_be_index &= part.at < part.end;
    while (part.at < part.end && Py_UNICODE_ISDECIMAL(peek(&part))) {
        part.at++;
    }
    return may_be_index && part.at == part.end ? cpy_then(text, PyNumber_Long) : text;
}

static PyObject *positional(arguments *given, PyObject *number) {
    bool is_manual = number != NULL;
    if (is_manual ? given->next_index != 0 : given->is_manual) {
        return invalid(
            is_manual
                ? "cannot switch from automatic field numbering to manual field specification"
                : "cannot switch from manual field specification to automatic field numbering");
    }
    given->is_manual = is_manual;
    Py_ssize_t index = is_manual ? PyNumber_AsSsize_t(number, NULL) : given->next_index++;
    return given->args == NULL ? invalid("Format string contains positional fields")
           : index < Py_SIZE(given->args)
               ? Py_NewRef(PyTuple_GET_ITEM(given->args, index))
               : PyErr_Format(PyExc_IndexError,
                              "Replacement index %zd out of range for positional args tuple",
                              index);
}

static PyObject *first_value(arguments *given, cursor name) {
    if (name.at == name.end) {
        return positional(given, NULL);
    }
    PyObject *key = key_of(name, true);
    if (key != NULL) {
        Py_SETREF(key, PyLong_Check(key)        ? positional(given, key)
                       : given->mapping != NULL ? PyObject_GetItem(given->mapping, key)
                                                : cpy_raise(PyExc_KeyError, Py_NewRef(key)));
    }
    return key;
}

static PyObject *resolve(arguments *given, cursor name) {
    PyObject *value = first_value(given, take_until(&name, ".["));
    while (value != NULL && name.at < name.end) {
        Py_UCS4 opener = peek(&name);
        name.at++;
        cursor part = take_until(&name, opener == '[' ? "]" : ".[");
        PyObject *key = opener != '.' && opener != '['
                            ? invalid("Only '.' or '[' may follow ']' in format field specifier")
                        : opener == '[' && name.at++ == name.end
                            ? invalid("Missing ']' in format string")
                        : part.at == part.end ? invalid("Empty attribute in format string")
                                              : key_of(part, opener == '[');
        Py_SETREF(value, key == NULL     ? NULL
                         : opener == '[' ? PyObject_GetItem(value, key)
                                         : PyObject_GetAttr(value, key));
        Py_XDECREF(key);
    }
    return value;
}

static PyObject *convert(PyObject *value, Py_UCS4 conversion) {
    return conversion == 'r'   ? PyObject_Repr(value)
           : conversion == 's' ? PyObject_Str(value)
           : conversion == 'a' ? PyObject_ASCII(value)
                               : PyErr_Format(PyExc_ValueError,
                                              conversion > 32 && conversion < 127
                                                  ? "Unknown conversion specifier %c"
                                                  : "Unknown conversion specifier \\x%x",
                                              conversion);
}

static PyObject *render(arguments *given, cursor from, int depth);

/* Starts after the opening brace, and steps past the closing one. */
static PyObject *render_field(arguments *given, cursor *from, int depth) {
    cursor name = *from;
    while (take_until(from, "{}[:!"), peek(from) == '[') {
        take_until(from, "]");
    }
    name.end = from->at;
    if (from->at == from->end || peek(from) == '{') {
        return invalid(from->at == from->end ? "expected '}' before end of string"
                                             : "unexpected '{' in field name");
    }
    Py_UCS4 conversion = 0;
    if (peek(from) == '!') {
        if (++from->at == from->end) {
            return invalid("end of string while looking for conversion specifier");
        }
        conversion = peek(from);
        if (++from->at < from->end && peek(from) != '}' && peek(from) != ':') {
            return invalid("expected ':' after conversion specifier");
        }
    }
    from->at += peek(from) == ':';
    cursor spec = *from;
    for (int open = 1; open > 0; from->at++) {
        if (from->at == from->end) {
            return invalid("unmatched '{' in format spec");
        }
        open += (peek(from) == '{') - (peek(from) == '}');
    }
    spec.end = from->at - 1;
    PyObject *value = resolve(given, name);
    if (value != NULL && conversion != 0) {
        Py_SETREF(value, convert(value, conversion));
    }
    PyObject *text = value == NULL ? NULL : render(given, spec, depth + 1);
    Py_XSETREF(value, text == NULL ? NULL : PyObject_Format(value, text));
    Py_XDECREF(text);
    return value;
}

static PyObject *render(arguments *given, cursor from, int depth) {
    post_writer writer;
    post_writer_start(&writer);
    bool succeeded = true;
    while (succeeded && from.at < from.end) {
        cursor literal = take_until(&from, "{}");
        cpy_text_write(&writer, from.text, literal.at, literal.end);
        Py_UCS4 brace = peek(&from);
        if (from.at++ == from.end) {
            break;
        }
        if (peek(&from) == brace) {
            post_writer_point(&writer, brace);
            from.at++;
        } else {
            succeeded = cpy_write_owned(
                &writer, brace == '}' || from.at == from.end
                             ? PyErr_Format(PyExc_ValueError,
                                            "Single '%c' encountered in format string", brace)
                         : depth > 1 ? invalid("Max string recursion exceeded")
                                     : render_field(given, &from, depth));
        }
    }
    return cpy_writer_finish(&writer, succeeded);
}

PyObject *cpy_str_format(PyObject *self, PyObject *args, PyObject *kwargs) {
    cpy_text text = cpy_text_of(self);
    return render(&(arguments){args, kwargs, 0, false}, (cursor){&text, 0, text.length}, 0);
}

PyObject *cpy_str_format_map(PyObject *self, PyObject *mapping) {
    return cpy_str_format(self, NULL, mapping);
}
