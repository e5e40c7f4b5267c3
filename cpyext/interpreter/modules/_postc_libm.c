/* The C library's functions as they are: an infinity or a nan is a result, not an error. */
#include "../../modules/stand_in.h"

#define FUNCTIONS(X)                                                                               \
    X(asinh, "d", asinh(a))                                                                        \
    X(atan2, "dd", atan2(a, b))                                                                    \
    X(copysign, "dd", copysign(a, b))                                                              \
    X(cos, "d", cos(a))                                                                            \
    X(cosh, "d", cosh(a))                                                                          \
    X(divide, "dd", (a) / (b))                                                                     \
    X(exp, "d", exp(a))                                                                            \
    X(hypot, "dd", hypot(a, b))                                                                    \
    X(ldexp, "dd", ldexp(a, (int)b))                                                               \
    X(log, "d", log(a))                                                                            \
    X(log1p, "d", log1p(a))                                                                        \
    X(sin, "d", sin(a))                                                                            \
    X(sinh, "d", sinh(a))                                                                          \
    X(sqrt, "d", sqrt(a))                                                                          \
    X(tan, "d", tan(a))                                                                            \
    X(tanh, "d", tanh(a))

#define DEFINE(name, format, result)                                                               \
    static PyObject *call_##name(PyObject *Py_UNUSED(module), PyObject *args) {                    \
        double a, b;                                                                               \
        return PyArg_ParseTuple(args, format, &a, &b) ? PyFloat_FromDouble(result) : NULL;         \
    }
#define LIST(name, format, result) CPY_METHOD(#name, call_##name, METH_VARARGS),

FUNCTIONS(DEFINE)

PyObject *cpy_init__postc_libm(void) {
    static PyMethodDef functions[] = {FUNCTIONS(LIST){0}};
    return cpy_stand_in("_postc_libm", functions);
}
