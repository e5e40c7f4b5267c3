/* A code object's two tables: the line of each instruction, and the handler that covers it. */
#include "interpreter.h"

typedef struct {
    const uint8_t *at, *end;
    int start, stop;                        /* the instructions of the entry that was last read */
    int line, end_line, column, end_column; /* each is below zero if there is none */
    int base_line;
} location;

/* The kinds of entry. Those below these give the columns in short. */
enum { ONE_LINE = 10, NO_COLUMNS = 13, LONG_FORM = 14, NO_PLACE = 15 };

static location first_location(const PyCodeObject *code) {
    const uint8_t *table = (const uint8_t *)PyBytes_AS_STRING(code->co_linetable);
    return (location){table, table + Py_SIZE(code->co_linetable),
                      .base_line = code->co_firstlineno};
}

static int read_byte(location *from) { return from->at < from->end ? *from->at++ : 0; }

static int read_number(location *from) {
    unsigned value = 0;
    for (int shift = 0, byte = 64; (byte & 64) && shift < 32; shift += 6) {
        byte = read_byte(from);
        value |= (unsigned)(byte & 63) << shift;
    }
    return (int)(value & INT_MAX);
}

static bool advance(location *place) {
    if (place->at == place->end) {
        return false;
    }
    int first = read_byte(place), kind = first >> 3 & 15;
    place->start = place->stop;
    place->stop += (first & 7) + 1;
    place->column = place->end_column = -1;
    int step = kind == NO_COLUMNS || kind == LONG_FORM ? read_number(place) : 0;
    place->base_line += kind >= ONE_LINE && kind < NO_COLUMNS ? kind - ONE_LINE
                        : step & 1                            ? -(step >> 1)
                                                              : step >> 1;
    place->line = place->end_line = kind == NO_PLACE ? -1 : place->base_line;
    if (kind == LONG_FORM) {
        place->end_line += read_number(place);
        place->column = read_number(place) - 1;
        place->end_column = read_number(place) - 1;
    } else if (kind < ONE_LINE) {
        int second = read_byte(place);
        place->column = kind << 3 | second >> 4;
        place->end_column = place->column + (second & 15);
    } else if (kind < NO_COLUMNS) {
        place->column = read_byte(place);
        place->end_column = read_byte(place);
    }
    return true;
}

int PyCode_Addr2Line(PyCodeObject *code, int offset) {
    for (location place = first_location(code); offset >= 0 && advance(&place);) {
        if (offset / 2 < place.stop) {
            return place.line;
        }
    }
    return code->co_firstlineno;
}

static PyObject *unless_absent(int number) {
    return number < 0 ? Py_None : PyLong_FromLong(number);
}

PyObject *cpy_code_lines(PyObject *code, PyObject *Py_UNUSED(unused)) {
    PyObject *ranges = PyList_New(0);
    for (location place = first_location((PyCodeObject *)code); advance(&place);) {
        int start = place.start;
        for (location ahead = place; advance(&ahead) && ahead.line == place.line;) {
            place = ahead;
        }
        cpy_append_owned(
            &ranges, Py_BuildValue("iiN", start * 2, place.stop * 2, unless_absent(place.line)));
    }
    return cpy_then(ranges, PyObject_GetIter);
}

PyObject *cpy_code_positions(PyObject *code, PyObject *Py_UNUSED(unused)) {
    PyObject *positions = PyList_New(0);
    for (location place = first_location((PyCodeObject *)code); advance(&place);) {
        PyObject *position =
            Py_BuildValue("NNNN", unless_absent(place.line), unless_absent(place.end_line),
                          unless_absent(place.column), unless_absent(place.end_column));
        for (int index = place.start; index < place.stop; index++) {
            cpy_append_owned(&positions, Py_XNewRef(position));
        }
        Py_XDECREF(position);
    }
    return cpy_then(positions, PyObject_GetIter);
}

/* Here the high digits come first. */
static int read_field(const uint8_t **at) {
    int value = 0, byte;
    do {
        byte = *(*at)++;
        value = value << 6 | (byte & 63);
    } while (byte & 64);
    return value;
}

bool cpy_find_handler(const PyCodeObject *code, int index, cpy_handler *handler) {
    const uint8_t *at = (const uint8_t *)PyBytes_AS_STRING(code->co_exceptiontable);
    for (const uint8_t *end = at + Py_SIZE(code->co_exceptiontable); at < end;) {
        int start = read_field(&at), size = read_field(&at), target = read_field(&at);
        int depth = read_field(&at);
        if (index < start + size) {
            *handler = (cpy_handler){target, depth >> 1, depth & 1};
            return index >= start;
        }
    }
    return false;
}
