/* `uuid`: the UUID type and `uuid4`. */
#include "stand_in.h"

#include "post_platform.h"

enum { SIZE = 16 };
typedef struct {
    PyObject ob_base;
    unsigned char bytes[SIZE];
} uuid;
#define BYTES(object) (((uuid *)(object))->bytes)

static PyTypeObject uuid_type;

static int read_int(PyObject *self, PyObject *number) {
    if (!PyLong_Check(number)) {
        return cpy_fail(PyExc_TypeError, "an integer is required");
    }
    if (_PyLong_Sign(number) < 0 || _PyLong_NumBits(number) > 8 * SIZE) {
        return cpy_fail(PyExc_ValueError, "int is out of range (need a 128-bit value)");
    }
    return _PyLong_AsByteArray((PyLongObject *)number, BYTES(self), SIZE, 0, 0);
}

static int read_hex(PyObject *self, PyObject *given) {
    PyObject *text = Py_NewRef(given);
    static const char *const noise[] = {"urn:", "uuid:", "-"};
    for (size_t index = 0; text != NULL && index < Py_ARRAY_LENGTH(noise); index++) {
        Py_SETREF(text, PyObject_CallMethod(text, "replace", "ss", noise[index], ""));
    }
    Py_XSETREF(text, text == NULL ? NULL : PyObject_CallMethod(text, "strip", "s", "{}"));
    if (text != NULL) {
        Py_SETREF(text, PyObject_Size(text) != 2 * SIZE
                            ? PyErr_Format(PyExc_ValueError, "badly formed hexadecimal UUID string")
                            : PyObject_CallFunction((PyObject *)&PyLong_Type, "Oi", text, 16));
    }
    int status = text == NULL ? -1 : read_int(self, text);
    Py_XDECREF(text);
    return status;
}

/* Between the usual order and that with the first three fields little-endian. */
static void copy_swapped(unsigned char *to, const unsigned char *from, bool swaps) {
    for (int index = 0; index < SIZE; index++) {
        to[index] = from[!swaps || index >= 8 ? index : index < 4 ? 3 - index : index ^ 1];
    }
}

static int read_bytes(PyObject *self, PyObject *bytes, bool swaps) {
    Py_ssize_t size = PyBytes_Size(bytes);
    if (size != SIZE) {
        return size < 0 ? -1
                        : cpy_fail(PyExc_ValueError, "bytes%s is not a 16-char string",
                                   swaps ? "_le" : "");
    }
    copy_swapped(BYTES(self), (unsigned char *)PyBytes_AS_STRING(bytes), swaps);
    return 0;
}

static int set_version(PyObject *self, long version) {
    if (version < 1 || version > 5) {
        return PyErr_Occurred() ? -1 : cpy_fail(PyExc_ValueError, "illegal version number");
    }
    BYTES(self)[6] = (unsigned char)((BYTES(self)[6] & 0x0F) | version << 4);
    BYTES(self)[8] = (BYTES(self)[8] & 0x3F) | 0x80;
    return 0;
}

static int uuid_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *hex = Py_None, *bytes = Py_None, *swapped = Py_None, *fields = Py_None,
             *number = Py_None, *version = Py_None;
    if (!PyArg_ParseTupleAndKeywords(
            args, kwargs, "|OOOOOO:UUID",
            CPY_KEYWORDS("hex", "bytes", "bytes_le", "fields", "int", "version"), &hex, &bytes,
            &swapped, &fields, &number, &version)) {
        return -1;
    }
    if (fields != Py_None) {
        return cpy_fail(PyExc_NotImplementedError, "postc's UUID cannot be made from fields");
    }
    if ((hex != Py_None) + (bytes != Py_None) + (swapped != Py_None) + (number != Py_None) != 1) {
        return cpy_fail(PyExc_TypeError,
                        "one of the hex, bytes, bytes_le, fields, or int arguments must be given");
    }
    int status = hex != Py_None ? read_hex(self, hex)
                 : number != Py_None
                     ? read_int(self, number)
                     : read_bytes(self, bytes != Py_None ? bytes : swapped, bytes == Py_None);
    return status < 0 || version == Py_None ? status : set_version(self, PyLong_AsLong(version));
}

static PyObject *as_text(PyObject *self, const char *format, bool dashes) {
    char text[2 * SIZE + 5], *end = text;
    for (int index = 0; index < SIZE; index++) {
        end +=
            sprintf(end, dashes && index >= 4 && index <= 10 && index % 2 == 0 ? "-%02x" : "%02x",
                    BYTES(self)[index]);
    }
    return PyUnicode_FromFormat(format, text);
}

static PyObject *uuid_str(PyObject *self) { return as_text(self, "%s", true); }
static PyObject *uuid_hex(PyObject *self, void *Py_UNUSED(context)) {
    return as_text(self, "%s", false);
}
static PyObject *uuid_urn(PyObject *self, void *Py_UNUSED(context)) {
    return as_text(self, "urn:uuid:%s", true);
}
static PyObject *uuid_repr(PyObject *self) {
    return PyUnicode_FromFormat("%s('%S')", _PyType_Name(Py_TYPE(self)), self);
}
static PyObject *uuid_int(PyObject *self) { return _PyLong_FromByteArray(BYTES(self), SIZE, 0, 0); }
static PyObject *uuid_get_int(PyObject *self, void *Py_UNUSED(context)) { return uuid_int(self); }
static Py_hash_t uuid_hash(PyObject *self) { return cpy_hash_owned(uuid_int(self)); }

static PyObject *uuid_bytes(PyObject *self, void *swaps) {
    unsigned char bytes[SIZE];
    copy_swapped(bytes, BYTES(self), swaps != NULL);
    return PyBytes_FromStringAndSize((char *)bytes, SIZE);
}

static PyObject *uuid_version(PyObject *self, void *Py_UNUSED(context)) {
    return (BYTES(self)[8] & 0xC0) == 0x80 ? PyLong_FromLong(BYTES(self)[6] >> 4) : Py_None;
}

static PyObject *uuid_compare(PyObject *a, PyObject *b, int op) {
    return PyObject_TypeCheck(b, &uuid_type) ? cpy_ordering(memcmp(BYTES(a), BYTES(b), SIZE), op)
                                             : Py_NotImplemented;
}

static PyObject *uuid_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O(N)", Py_TYPE(self), uuid_str(self));
}

static PyObject *uuid4(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyObject *self = PyType_GenericAlloc(&uuid_type, 0);
    if (self != NULL &&
        (post_platform_random(BYTES(self), SIZE) != SIZE || set_version(self, 4) < 0)) {
        Py_SETREF(self, PyErr_SetFromErrno(PyExc_OSError));
    }
    return self;
}

static PyGetSetDef uuid_getset[] = {
    CPY_GETTER("bytes", uuid_bytes),
    {"bytes_le", uuid_bytes, NULL, NULL, &uuid_type},
    CPY_GETTER("hex", uuid_hex),
    CPY_GETTER("int", uuid_get_int),
    CPY_GETTER("urn", uuid_urn),
    CPY_GETTER("version", uuid_version),
    {0},
};
static PyMethodDef uuid_methods[] = {CPY_METHOD("__reduce__", uuid_reduce, METH_NOARGS), {0}};
static PyNumberMethods uuid_as_number = {.nb_int = uuid_int};

static PyTypeObject uuid_type = {
    CPY_TYPE("uuid.UUID", sizeof(uuid), Py_TPFLAGS_BASETYPE),
    .tp_repr = uuid_repr,
    .tp_as_number = &uuid_as_number,
    .tp_hash = uuid_hash,
    .tp_str = uuid_str,
    .tp_richcompare = uuid_compare,
    .tp_methods = uuid_methods,
    .tp_getset = uuid_getset,
    .tp_init = uuid_init,
    .tp_new = PyType_GenericNew,
};

PyObject *cpy_init_uuid(void) {
    static PyMethodDef functions[] = {CPY_METHOD("uuid4", uuid4, METH_NOARGS), {0}};
    return cpy_with_types(cpy_stand_in("uuid", functions), CPY_TYPES(&uuid_type));
}
