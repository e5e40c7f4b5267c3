/* Running the engine, which counts bytes, on a subject that counts code points. */
#include "sre.h"

/* A tokenizer calls `match` at one index after another, so the last str is not encoded anew, nor
 * counted from its start. */
static struct {
    PyObject *subject, *encoded;
    Py_ssize_t index, offset;
} last;

static bool starts_point(const sre_search *search, Py_ssize_t offset) {
    return offset == search->view.len || (((uint8_t *)search->view.buf)[offset] & 0xC0) != 0x80;
}

static void step(sre_search *search, int direction) {
    do {
        search->known_offset += direction;
    } while (!starts_point(search, search->known_offset));
    search->known_index += direction;
}

static Py_ssize_t offset_of(sre_search *search, Py_ssize_t index) {
    if (search->encoded == NULL || index == PyUnicode_GET_LENGTH(search->subject)) {
        return search->encoded == NULL ? index : search->view.len;
    }
    if (index < search->known_index / 2) {
        search->known_index = search->known_offset = 0;
    }
    while (search->known_index != index) {
        step(search, search->known_index < index ? 1 : -1);
    }
    return search->known_offset;
}

static Py_ssize_t index_of(sre_search *search, Py_ssize_t offset) {
    if (search->encoded == NULL || offset < 0) {
        return offset;
    }
    while (search->known_offset != offset) {
        step(search, search->known_offset < offset ? 1 : -1);
    }
    return search->known_index;
}

static bool open_text(sre_search *search) {
    PyObject *text = search->subject;
    if (PyUnicode_IS_ASCII(text)) {
        search->view = (Py_buffer){.buf = PyUnicode_DATA(text), .len = PyUnicode_GET_LENGTH(text)};
        return true;
    }
    if (text == last.subject) {
        search->known_index = last.index;
        search->known_offset = last.offset;
    }
    search->encoded =
        text == last.subject ? Py_NewRef(last.encoded) : cpy_encode(text, NULL, "surrogatepass");
    if (search->encoded != NULL) {
        search->view =
            (Py_buffer){.buf = PyBytes_AS_STRING(search->encoded), .len = Py_SIZE(search->encoded)};
    }
    return search->encoded != NULL;
}

bool sre_begin(sre_search *search, PyObject *pattern, PyObject *subject, Py_ssize_t start,
               Py_ssize_t end) {
    *search = (sre_search){(sre_pattern *)pattern, subject, .encoded = NULL};
    bool is_text = PyUnicode_Check(subject);
    if (!is_text && !PyObject_CheckBuffer(subject)) {
        return PyErr_Format(PyExc_TypeError, "expected string or bytes-like object, got '%.200s'",
                            cpy_type_name(subject));
    }
    if (is_text != (bool)PyUnicode_Check(search->pattern->source)) {
        return PyErr_Format(PyExc_TypeError,
                            is_text ? "cannot use a bytes pattern on a string-like object"
                                    : "cannot use a string pattern on a bytes-like object");
    }
    if (is_text ? !open_text(search)
                : PyObject_GetBuffer(subject, &search->view, PyBUF_SIMPLE) < 0) {
        return false;
    }
    Py_ssize_t length = is_text ? PyUnicode_GET_LENGTH(subject) : search->view.len;
    search->start = Py_MIN(Py_MAX(start, 0), length);
    search->end = Py_MIN(Py_MAX(end, 0), length);
    search->is_over = search->start > search->end;
    search->limit = offset_of(search, search->end);
    search->at = offset_of(search, search->start);
    return true;
}

void sre_end(sre_search *search) {
    PyBuffer_Release(&search->view);
    if (search->encoded != NULL) {
        PyObject *subject = last.subject, *encoded = last.encoded;
        last = (__typeof__(last)){Py_NewRef(search->subject), search->encoded, search->known_index,
                                  search->known_offset};
        Py_XDECREF(subject);
        Py_XDECREF(encoded);
    }
}

static PyObject *new_match(sre_search *search, const int64_t *registers) {
    Py_ssize_t count = 2 * (search->pattern->groups + 1);
    sre_match *match = PyObject_NewVar(sre_match, &sre_match_type, count);
    if (match != NULL) {
        *match = (sre_match){
            match->ob_base, Py_NewRef(search->pattern),  Py_NewRef(search->subject), search->start,
            search->end,    (Py_ssize_t)registers[count]};
        for (Py_ssize_t index = 0; index < count; index++) {
            bool is_set = registers[index & ~1] >= 0 && registers[index | 1] >= 0;
            match->marks[index] = is_set ? index_of(search, (Py_ssize_t)registers[index]) : -1;
        }
    }
    return (PyObject *)match;
}

PyObject *sre_next(sre_search *search, int mode) {
    enum { FEW = 64 };
    if (search->is_over) {
        return Py_None;
    }
    int64_t count = post_re_registers(search->pattern->program), few[FEW], outcome;
    int64_t *registers = count <= FEW ? few : PyMem_New(int64_t, (size_t)count);
    do {
        outcome = registers == NULL
                      ? POST_RE_NO_MEMORY
                      : post_re_match(
                            search->pattern->program, search->view.buf, search->at, search->limit,
                            mode | (search->must_advance ? POST_RE_MUST_ADVANCE : 0), registers);
    } while (outcome == POST_RE_INTERRUPTED && PyErr_CheckSignals() == 0);
    PyObject *match = outcome > 0                    ? new_match(search, registers)
                      : outcome == 0                 ? Py_None
                      : outcome == POST_RE_NO_MEMORY ? PyErr_NoMemory()
                                                     : NULL;
    search->is_over = outcome == 0;
    if (outcome > 0) {
        search->at = (Py_ssize_t)registers[1];
        search->must_advance = registers[0] == registers[1];
    }
    if (registers != few) {
        PyMem_Free(registers);
    }
    return match;
}

PyObject *sre_part(PyObject *subject, Py_ssize_t start, Py_ssize_t end) {
    Py_buffer view;
    if (PyUnicode_Check(subject)) {
        return PyUnicode_Substring(subject, start, end);
    }
    if (PyObject_GetBuffer(subject, &view, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    cpy_range range = cpy_clamp(start, end, view.len);
    PyObject *part = PyBytes_FromStringAndSize((char *)view.buf + range.start, range.count);
    PyBuffer_Release(&view);
    return part;
}
