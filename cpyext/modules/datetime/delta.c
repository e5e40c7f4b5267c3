/* timedelta. Its microseconds need more than 64 bits, so products and quotients go through int. */
#include "moment.h"

#define DELTA(object) ((PyDateTime_Delta *)(object))
enum { DAYS_MAX = 999999999 };

PyObject *cpy_delta_new(PyTypeObject *type, int64_t days, int64_t seconds, int64_t microseconds) {
    seconds += floor_divide(microseconds, SECOND);
    days += floor_divide(seconds, DAY_SECONDS);
    if (days != (int)days) {
        return PyErr_Format(PyExc_OverflowError, "Python int too large to convert to C int");
    }
    if (llabs(days) > DAYS_MAX) {
        return PyErr_Format(PyExc_OverflowError, "days=%d; must have magnitude <= %d", (int)days,
                            DAYS_MAX);
    }
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        *DELTA(self) =
            (PyDateTime_Delta){*self, -1, (int)days, (int)floor_modulo(seconds, DAY_SECONDS),
                               (int)floor_modulo(microseconds, SECOND)};
    }
    return self;
}

int64_t cpy_delta_length(PyObject *self) {
    int days = Py_MAX(-2 * ORDINAL_MAX, Py_MIN(DELTA(self)->days, 2 * ORDINAL_MAX));
    return days * DAY + DELTA(self)->seconds * SECOND + DELTA(self)->microseconds;
}

static PyObject *to_int(PyObject *self) {
    PyObject *days =
        cpy_apply(PyNumber_Multiply, PyLong_FromLong(DELTA(self)->days), PyLong_FromLongLong(DAY));
    return cpy_apply(
        PyNumber_Add, days,
        PyLong_FromLongLong(DELTA(self)->seconds * SECOND + DELTA(self)->microseconds));
}

/* Takes over `microseconds`, which may be null. */
static PyObject *from_int(PyTypeObject *type, PyObject *microseconds) {
    PyObject *parts = cpy_apply(PyNumber_Divmod, microseconds, PyLong_FromLongLong(DAY));
    int days = parts == NULL ? -1 : _PyLong_AsInt(PyTuple_GET_ITEM(parts, 0));
    PyObject *self =
        days == -1 && PyErr_Occurred()
            ? NULL
            : cpy_delta_new(type, days, 0, PyLong_AsLongLong(PyTuple_GET_ITEM(parts, 1)));
    Py_XDECREF(parts);
    return self;
}

/* The nearest int to a quotient, or the even one of two. */
static PyObject *divide_rounding(PyObject *a, PyObject *b) {
    PyObject *parts = PyNumber_Divmod(a, b);
    if (parts == NULL) {
        return NULL;
    }
    PyObject *quotient = PyTuple_GET_ITEM(parts, 0), *rest = PyTuple_GET_ITEM(parts, 1);
    PyObject *excess = cpy_apply(PyNumber_Subtract, PyNumber_Add(rest, rest), Py_NewRef(b));
    int side = excess == NULL ? 0 : _PyLong_Sign(excess) * _PyLong_Sign(b);
    bool rounds_up = side > 0 || (side == 0 && PyLong_AsUnsignedLongMask(quotient) % 2 != 0);
    PyObject *result = excess == NULL ? NULL : PyNumber_Add(quotient, cpy_bool(rounds_up));
    Py_XDECREF(excess);
    Py_DECREF(parts);
    return result;
}

/* Adds the whole microseconds of `amount * unit` to `total`, which it takes over. */
static PyObject *accumulate(PyObject *total, PyObject *amount, int64_t unit, double *fractions) {
    if (PyFloat_Check(amount)) {
        double whole, more, fraction = modf(PyFloat_AS_DOUBLE(amount), &whole);
        amount = PyLong_FromDouble(whole);
        *fractions += modf(fraction * (double)unit, &more);
        total = cpy_apply(PyNumber_Add, total, amount == NULL ? NULL : PyLong_FromDouble(more));
    } else {
        Py_INCREF(amount);
    }
    return cpy_apply(PyNumber_Add, total,
                     cpy_apply(PyNumber_Multiply, amount, PyLong_FromLongLong(unit)));
}

static PyObject *delta_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    static char *names[] = {"days",    "seconds", "microseconds", "milliseconds",
                            "minutes", "hours",   "weeks",        NULL};
    static const int64_t units[] = {DAY, SECOND, 1, 1000, 60 * SECOND, 3600 * SECOND, 7 * DAY};
    static const int smallest_first[] = {2, 3, 1, 4, 5, 0, 6};
    PyObject *given[7] = {0};
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|OOOOOOO:__new__", names, given, given + 1,
                                     given + 2, given + 3, given + 4, given + 5, given + 6)) {
        return NULL;
    }
    PyObject *total = PyLong_FromLong(0);
    double fractions = 0;
    for (size_t step = 0; total != NULL && step < Py_ARRAY_LENGTH(given); step++) {
        int index = smallest_first[step];
        if (given[index] != NULL && !PyLong_Check(given[index]) && !PyFloat_Check(given[index])) {
            Py_SETREF(total, PyErr_Format(PyExc_TypeError,
                                          "unsupported type for timedelta %s component: %s",
                                          names[index], cpy_type_name(given[index])));
        } else if (given[index] != NULL) {
            total = accumulate(total, given[index], units[index], &fractions);
        }
    }
    if (total == NULL) {
        return NULL;
    }
    /* A tie goes to the even total. */
    double odd =
        fabs(fmod(fractions, 1)) == 0.5 ? (double)(PyLong_AsUnsignedLongMask(total) % 2) : 0;
    return from_int(
        type, cpy_apply(PyNumber_Add, total, PyLong_FromDouble(nearbyint(fractions + odd) - odd)));
}

static PyObject *combine(PyObject *a, PyObject *b, int sign) {
    if (!IS_DELTA(a) || !IS_DELTA(b)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    return cpy_delta_new(&cpy_delta_type, DELTA(a)->days + sign * DELTA(b)->days,
                         DELTA(a)->seconds + sign * DELTA(b)->seconds,
                         DELTA(a)->microseconds + sign * DELTA(b)->microseconds);
}

static PyObject *with_sign(PyObject *self, int sign) {
    return cpy_delta_new(&cpy_delta_type, sign * DELTA(self)->days, sign * DELTA(self)->seconds,
                         sign * DELTA(self)->microseconds);
}

static PyObject *delta_add(PyObject *a, PyObject *b) { return combine(a, b, 1); }
static PyObject *delta_subtract(PyObject *a, PyObject *b) { return combine(a, b, -1); }
static PyObject *delta_negative(PyObject *self) { return with_sign(self, -1); }
static PyObject *delta_positive(PyObject *self) { return with_sign(self, 1); }
static PyObject *delta_absolute(PyObject *self) {
    return with_sign(self, DELTA(self)->days < 0 ? -1 : 1);
}
static int delta_bool(PyObject *self) { return cpy_delta_length(self) != 0; }

static PyObject *scaled(PyObject *self, PyObject *factor, bool divides) {
    if (!IS_DELTA(self) || !(PyLong_Check(factor) || PyFloat_Check(factor))) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    PyObject *ratio = PyLong_Check(factor) ? Py_BuildValue("Oi", factor, 1)
                                           : PyObject_CallMethod(factor, "as_integer_ratio", NULL);
    PyObject *above, *below, *result = NULL;
    if (ratio != NULL && PyArg_Parse(ratio, "(O!O!)", &PyLong_Type, &above, &PyLong_Type, &below)) {
        result = cpy_apply(PyNumber_Multiply, to_int(self), Py_NewRef(divides ? below : above));
        result = cpy_apply(divide_rounding, result, Py_NewRef(divides ? above : below));
    }
    Py_XDECREF(ratio);
    return from_int(&cpy_delta_type, result);
}

static PyObject *delta_multiply(PyObject *a, PyObject *b) {
    return IS_DELTA(a) ? scaled(a, b, false) : scaled(b, a, false);
}

static PyObject *delta_true_divide(PyObject *a, PyObject *b) {
    return IS_DELTA(a) && IS_DELTA(b) ? cpy_apply(PyNumber_TrueDivide, to_int(a), to_int(b))
                                      : scaled(a, b, true);
}

static PyObject *delta_floor_divide(PyObject *a, PyObject *b) {
    if (IS_DELTA(a) && PyLong_Check(b)) {
        return from_int(&cpy_delta_type, cpy_apply(PyNumber_FloorDivide, to_int(a), Py_NewRef(b)));
    }
    return IS_DELTA(a) && IS_DELTA(b) ? cpy_apply(PyNumber_FloorDivide, to_int(a), to_int(b))
                                      : Py_NotImplemented;
}

static PyObject *delta_remainder(PyObject *a, PyObject *b) {
    return IS_DELTA(a) && IS_DELTA(b)
               ? from_int(&cpy_delta_type, cpy_apply(PyNumber_Remainder, to_int(a), to_int(b)))
               : Py_NotImplemented;
}

static PyObject *delta_divmod(PyObject *a, PyObject *b) {
    PyObject *quotient = IS_DELTA(b) ? delta_floor_divide(a, b) : Py_NotImplemented;
    return quotient == NULL || quotient == Py_NotImplemented
               ? quotient
               : cpy_pair(quotient, delta_remainder(a, b));
}

static PyObject *fields(PyObject *self) {
    return Py_BuildValue("iii", DELTA(self)->days, DELTA(self)->seconds, DELTA(self)->microseconds);
}

static PyObject *delta_compare(PyObject *a, PyObject *b, int op) {
    if (!IS_DELTA(b)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    int64_t gap = DELTA(a)->days != DELTA(b)->days ? DELTA(a)->days - DELTA(b)->days
                                                   : cpy_delta_length(a) - cpy_delta_length(b);
    return cpy_ordering((gap > 0) - (gap < 0), op);
}

static Py_hash_t delta_hash(PyObject *self) { return cpy_hash_owned(fields(self)); }

static PyObject *delta_repr(PyObject *self) {
    const char *names[] = {"days", "seconds", "microseconds"};
    int values[] = {DELTA(self)->days, DELTA(self)->seconds, DELTA(self)->microseconds}, size = 0;
    char text[80] = "0";
    for (int index = 0; index < 3; index++) {
        if (values[index] != 0) {
            size += snprintf(text + size, sizeof text - (size_t)size, "%s%s=%d", size ? ", " : "",
                             names[index], values[index]);
        }
    }
    return PyUnicode_FromFormat("%s(%s)", cpy_type_name(self), text);
}

static PyObject *delta_str(PyObject *self) {
    int days = DELTA(self)->days, seconds = DELTA(self)->seconds;
    char before[32] = "";
    if (days != 0) {
        snprintf(before, sizeof before, "%d day%s, ", days, abs(days) == 1 ? "" : "s");
    }
    return PyUnicode_FromFormat(
        DELTA(self)->microseconds ? "%s%d:%02d:%02d.%06d" : "%s%d:%02d:%02d", before,
        seconds / 3600, seconds / 60 % 60, seconds % 60, DELTA(self)->microseconds);
}

static PyObject *delta_total_seconds(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_apply(PyNumber_TrueDivide, to_int(self), PyLong_FromLong(SECOND));
}

static PyObject *delta_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("ON", Py_TYPE(self), fields(self));
}

static PyNumberMethods delta_as_number = {
    .nb_add = delta_add,
    .nb_subtract = delta_subtract,
    .nb_multiply = delta_multiply,
    .nb_remainder = delta_remainder,
    .nb_divmod = delta_divmod,
    .nb_negative = delta_negative,
    .nb_positive = delta_positive,
    .nb_absolute = delta_absolute,
    .nb_bool = delta_bool,
    .nb_floor_divide = delta_floor_divide,
    .nb_true_divide = delta_true_divide,
};

#define DELTA_FIELD(name) {#name, Py_T_INT, offsetof(PyDateTime_Delta, name), Py_READONLY, NULL}
static PyMemberDef delta_members[] = {
    DELTA_FIELD(days), DELTA_FIELD(seconds), DELTA_FIELD(microseconds), {0}};

static PyMethodDef delta_methods[] = {
    CPY_METHOD("total_seconds", delta_total_seconds, METH_NOARGS),
    CPY_METHOD("__reduce__", delta_reduce, METH_NOARGS),
    {0},
};

PyTypeObject cpy_delta_type = {
    CPY_TYPE("datetime.timedelta", sizeof(PyDateTime_Delta), Py_TPFLAGS_BASETYPE),
    .tp_repr = delta_repr,
    .tp_as_number = &delta_as_number,
    .tp_hash = delta_hash,
    .tp_str = delta_str,
    .tp_richcompare = delta_compare,
    .tp_methods = delta_methods,
    .tp_members = delta_members,
    .tp_new = delta_new,
};
