/* `_random`: the Mersenne Twister, MT19937, seeded as CPython seeds it. */
#include "../../modules/stand_in.h"

enum { WORDS = 624, MIDDLE = 397 };

typedef struct {
    PyObject ob_base;
    uint32_t words[WORDS];
    int used;
} twister;

#define TWISTER(object) ((twister *)(object))

static uint32_t draw(twister *self) {
    for (int at = 0; self->used == WORDS && at < WORDS; at++) {
        uint32_t joined =
            (self->words[at] & 0x80000000) | (self->words[(at + 1) % WORDS] & 0x7FFFFFFF);
        self->words[at] =
            self->words[(at + MIDDLE) % WORDS] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF;
    }
    self->used %= WORDS;
    uint32_t word = self->words[self->used++];
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C5680;
    word ^= word << 15 & 0xEFC60000;
    return word ^ word >> 18;
}

/* `key` has `count` words, each with its lowest byte first. */
static void start(twister *self, const uint8_t *key, size_t count) {
    uint32_t *words = self->words, at = 1;
    for (words[0] = 19650218; at < WORDS; at++) {
        words[at] = 1812433253 * (words[at - 1] ^ words[at - 1] >> 30) + at;
    }
    at = 1;
    for (size_t turn = 0, keyed = Py_MAX(count, WORDS); turn < keyed + WORDS - 1; turn++) {
        const uint8_t *part = key + turn % count * 4;
        uint32_t mixed = words[at - 1] ^ words[at - 1] >> 30,
                 given = part[0] | part[1] << 8 | part[2] << 16 | (uint32_t)part[3] << 24;
        words[at] = turn < keyed ? (words[at] ^ mixed * 1664525) + given + (uint32_t)(turn % count)
                                 : (words[at] ^ mixed * 1566083941) - at;
        if (++at == WORDS) {
            words[0] = words[WORDS - 1];
            at = 1;
        }
    }
    words[0] = 0x80000000;
    self->used = WORDS;
}

/* As bytes for `start`. */
static PyObject *key_for(PyObject *seed) {
    if (seed == Py_None) {
        return cpy_interpreter->call("os", "urandom", "(i)", WORDS * 4);
    }
    Py_hash_t hash = PyLong_Check(seed) ? 0 : PyObject_Hash(seed);
    PyObject *number = hash == -1           ? NULL
                       : PyLong_Check(seed) ? PyLong_Type.tp_as_number->nb_absolute(seed)
                                            : PyLong_FromSize_t((size_t)hash);
    size_t words = number == NULL ? 0 : Py_MAX((_PyLong_NumBits(number) + 31) / 32, 1);
    Py_XSETREF(number, number == NULL
                           ? NULL
                           : PyObject_CallMethod(number, "to_bytes", "ns", words * 4, "little"));
    return number;
}

static PyObject *seed(PyObject *self, PyObject *args) {
    PyObject *given = Py_None;
    PyObject *key = PyArg_UnpackTuple(args, "seed", 0, 1, &given) ? key_for(given) : NULL;
    if (key != NULL) {
        start(TWISTER(self), (uint8_t *)PyBytes_AS_STRING(key), (size_t)Py_SIZE(key) / 4);
    }
    return cpy_none_or_error(cpy_status(key));
}

static int twister_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    if (Py_SIZE(args) > 1) {
        return cpy_fail(PyExc_TypeError, "Random() requires 0 or 1 argument");
    }
    return _PyArg_NoKeywords("Random", kwargs) ? cpy_status(seed(self, args)) : -1;
}

static PyObject *fraction(PyObject *self, PyObject *Py_UNUSED(args)) {
    double high = draw(TWISTER(self)) >> 5, low = draw(TWISTER(self)) >> 6;
    return PyFloat_FromDouble((high * 0x1p26 + low) * 0x1p-53);
}

static PyObject *some_bits(PyObject *self, PyObject *argument) {
    int count = _PyLong_AsInt(argument);
    if (count < 0) {
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_ValueError, "number of bits must be non-negative");
    }
    if (count <= 32) {
        return PyLong_FromUnsignedLong(count == 0 ? 0 : draw(TWISTER(self)) >> (32 - count));
    }
    size_t size = ((size_t)count + 31) / 32 * 4;
    uint8_t *bytes = PyMem_Malloc(size);
    for (size_t at = 0; bytes != NULL && at < size; count -= 32) {
        uint32_t word = draw(TWISTER(self)) >> (count < 32 ? 32 - count : 0);
        for (int shift = 0; shift < 32; shift += 8) {
            bytes[at++] = (uint8_t)(word >> shift);
        }
    }
    PyObject *number =
        bytes == NULL ? PyErr_NoMemory() : _PyLong_FromByteArray(bytes, size, true, false);
    PyMem_Free(bytes);
    return number;
}

static PyObject *get_state(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *state = PyList_New(0);
    for (int at = 0; at < WORDS; at++) {
        cpy_append_owned(&state, PyLong_FromUnsignedLong(TWISTER(self)->words[at]));
    }
    cpy_append_owned(&state, PyLong_FromLong(TWISTER(self)->used));
    return cpy_then(state, PyList_AsTuple);
}

static PyObject *set_state(PyObject *self, PyObject *state) {
    if (!PyTuple_Check(state) || Py_SIZE(state) != WORDS + 1) {
        return PyTuple_Check(state)
                   ? PyErr_Format(PyExc_ValueError, "state vector is the wrong size")
                   : PyErr_Format(PyExc_TypeError, "state vector must be a tuple");
    }
    uint32_t words[WORDS];
    for (int at = 0; at < WORDS && !PyErr_Occurred(); at++) {
        words[at] = (uint32_t)PyLong_AsUnsignedLong(PyTuple_GET_ITEM(state, at));
    }
    long used = PyErr_Occurred() ? -1 : PyLong_AsLong(PyTuple_GET_ITEM(state, WORDS));
    if (used < 0 || used > WORDS) {
        return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ValueError, "invalid state");
    }
    memcpy(TWISTER(self)->words, words, sizeof words);
    TWISTER(self)->used = (int)used;
    return Py_None;
}

static PyMethodDef methods[] = {
    CPY_METHOD("getrandbits", some_bits, METH_O), CPY_METHOD("getstate", get_state, METH_NOARGS),
    CPY_METHOD("random", fraction, METH_NOARGS),  CPY_METHOD("seed", seed, METH_VARARGS),
    CPY_METHOD("setstate", set_state, METH_O),    {0},
};

static PyTypeObject twister_type = {
    CPY_TYPE("_random.Random", sizeof(twister), Py_TPFLAGS_BASETYPE), .tp_dealloc = cpy_free_object,
    .tp_methods = methods, .tp_init = twister_init, .tp_new = PyType_GenericNew};

PyObject *cpy_init__random(void) {
    return cpy_with_types(cpy_stand_in("_random", NULL), CPY_TYPES(&twister_type));
}
