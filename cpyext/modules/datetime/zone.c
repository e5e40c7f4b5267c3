/* tzinfo, and timezone: a fixed offset. */
#include "moment.h"

#define ABSTRACT(name)                                                                             \
    static PyObject *tzinfo_##name(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(at)) {           \
        return PyErr_Format(PyExc_NotImplementedError, "a tzinfo subclass must implement %s()",    \
                            #name);                                                                \
    }
ABSTRACT(tzname)
ABSTRACT(utcoffset)
ABSTRACT(dst)

static bool check_fromutc(PyObject *self, PyObject *at) {
    if (!IS_DATETIME(at)) {
        return PyErr_Format(PyExc_TypeError, "fromutc: argument must be a datetime");
    }
    return cpy_moment(at).zone == self ||
           PyErr_Format(PyExc_ValueError, "fromutc: dt.tzinfo is not self");
}

static PyObject *required(PyObject *offset, const char *problem) {
    return offset == Py_None ? PyErr_Format(PyExc_ValueError, "fromutc: %s", problem) : offset;
}

static PyObject *tzinfo_fromutc(PyObject *self, PyObject *at) {
    PyObject *offset = !check_fromutc(self, at) ? NULL
                                                : required(cpy_moment_utcoffset(at, NULL),
                                                           "non-None utcoffset() result required");
    PyObject *dst = offset == NULL
                        ? NULL
                        : required(cpy_moment_dst(at, NULL), "non-None dst() result required");
    PyObject *standard =
        cpy_apply(cpy_moment_add, Py_NewRef(at), cpy_apply(PyNumber_Subtract, offset, dst));
    dst = standard == NULL ? NULL
                           : required(cpy_moment_dst(standard, NULL),
                                      "tz.dst() gave inconsistent results; cannot convert");
    return cpy_apply(cpy_moment_add, standard, dst);
}

static PyObject *tzinfo_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *getter;
    int found = cpy_optional_attribute(self, "__getinitargs__", &getter);
    PyObject *args = found < 0 ? NULL : found ? PyObject_CallNoArgs(getter) : PyTuple_New(0);
    Py_XDECREF(getter);
    return args == NULL ? NULL
                        : Py_BuildValue("ONN", Py_TYPE(self), args,
                                        PyObject_CallMethod(self, "__getstate__", NULL));
}

static PyMethodDef tzinfo_methods[] = {
    CPY_METHOD("tzname", tzinfo_tzname, METH_O),
    CPY_METHOD("utcoffset", tzinfo_utcoffset, METH_O),
    CPY_METHOD("dst", tzinfo_dst, METH_O),
    CPY_METHOD("fromutc", tzinfo_fromutc, METH_O),
    CPY_METHOD("__reduce__", tzinfo_reduce, METH_NOARGS),
    {0},
};

PyTypeObject cpy_tzinfo_type = {
    CPY_TYPE("datetime.tzinfo", sizeof(PyDateTime_TZInfo), Py_TPFLAGS_BASETYPE),
    .tp_methods = tzinfo_methods,
    .tp_new = PyType_GenericNew,
};

typedef struct {
    PyObject ob_base;
    PyObject *offset, *name; /* the name may be null */
} fixed_zone;
#define ZONE(object) ((fixed_zone *)(object))

static PyDateTime_Delta no_offset = {CPY_STATIC(&cpy_delta_type), -1, 0, 0, 0};
static fixed_zone utc = {CPY_STATIC(&cpy_timezone_type), &no_offset.ob_base, NULL};
PyObject *const cpy_utc = &utc.ob_base;

PyObject *cpy_timezone_new(PyObject *offset, PyObject *name) {
    if (name == NULL && cpy_delta_length(offset) == 0) {
        return cpy_utc;
    }
    if (llabs(cpy_delta_length(offset)) >= DAY) {
        return PyErr_Format(PyExc_ValueError,
                            "offset must be a timedelta strictly between -timedelta(hours=24) and "
                            "timedelta(hours=24), not %R.",
                            offset);
    }
    fixed_zone *self = PyObject_New(fixed_zone, &cpy_timezone_type);
    if (self != NULL) {
        *self = (fixed_zone){self->ob_base, Py_NewRef(offset), Py_XNewRef(name)};
    }
    return (PyObject *)self;
}

PyObject *cpy_timezone_at(int64_t offset, PyObject *name) {
    PyObject *delta = cpy_delta(offset),
             *self = delta == NULL ? NULL : cpy_timezone_new(delta, name);
    Py_XDECREF(delta);
    Py_XDECREF(name);
    return self;
}

static PyObject *zone_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *offset, *name = NULL;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "O!|U:timezone",
                                       CPY_KEYWORDS("offset", "name"), &cpy_delta_type, &offset,
                                       &name)
               ? cpy_timezone_new(offset, name)
               : NULL;
}

static void zone_dealloc(PyObject *self) {
    Py_DECREF(ZONE(self)->offset);
    Py_XDECREF(ZONE(self)->name);
    cpy_free_object(self);
}

static PyObject *zone_repr(PyObject *self) {
    const char *format = self == cpy_utc            ? "%s.utc"
                         : ZONE(self)->name == NULL ? "%s(%R)"
                                                    : "%s(%R, %R)";
    return PyUnicode_FromFormat(format, cpy_type_name(self), ZONE(self)->offset, ZONE(self)->name);
}

static PyObject *zone_str(PyObject *self) {
    if (ZONE(self)->name != NULL) {
        return Py_NewRef(ZONE(self)->name);
    }
    post_writer writer;
    post_writer_start(&writer);
    post_writer_text(&writer, "UTC");
    cpy_write_offset(&writer, self == cpy_utc ? NO_OFFSET : cpy_delta_length(ZONE(self)->offset),
                     ":");
    return cpy_writer_finish(&writer, true);
}

static Py_hash_t zone_hash(PyObject *self) { return PyObject_Hash(ZONE(self)->offset); }

static PyObject *zone_compare(PyObject *a, PyObject *b, int op) {
    return (op == Py_EQ || op == Py_NE) && Py_IS_TYPE(b, &cpy_timezone_type)
               ? PyObject_RichCompare(ZONE(a)->offset, ZONE(b)->offset, op)
               : Py_NotImplemented;
}

static bool check_argument(const char *method, PyObject *at) {
    return at == Py_None || IS_DATETIME(at) ||
           PyErr_Format(PyExc_TypeError,
                        "%s(dt) argument must be a datetime instance or None, not %.200s", method,
                        cpy_type_name(at));
}

static PyObject *zone_tzname(PyObject *self, PyObject *at) {
    return check_argument("tzname", at) ? zone_str(self) : NULL;
}
static PyObject *zone_utcoffset(PyObject *self, PyObject *at) {
    return check_argument("utcoffset", at) ? Py_NewRef(ZONE(self)->offset) : NULL;
}
static PyObject *zone_dst(PyObject *Py_UNUSED(self), PyObject *at) {
    return check_argument("dst", at) ? Py_None : NULL;
}
static PyObject *zone_fromutc(PyObject *self, PyObject *at) {
    return check_fromutc(self, at) ? cpy_moment_add(at, ZONE(self)->offset) : NULL;
}
static PyObject *zone_arguments(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyTuple_Pack(ZONE(self)->name == NULL ? 1 : 2, ZONE(self)->offset, ZONE(self)->name);
}

static PyMethodDef zone_methods[] = {
    CPY_METHOD("tzname", zone_tzname, METH_O),
    CPY_METHOD("utcoffset", zone_utcoffset, METH_O),
    CPY_METHOD("dst", zone_dst, METH_O),
    CPY_METHOD("fromutc", zone_fromutc, METH_O),
    CPY_METHOD("__getinitargs__", zone_arguments, METH_NOARGS),
    {0},
};

PyTypeObject cpy_timezone_type = {
    CPY_SUBTYPE("datetime.timezone", sizeof(fixed_zone), 0, &cpy_tzinfo_type),
    .tp_dealloc = zone_dealloc,
    .tp_repr = zone_repr,
    .tp_hash = zone_hash,
    .tp_str = zone_str,
    .tp_richcompare = zone_compare,
    .tp_methods = zone_methods,
    .tp_new = zone_new,
};
