/* float. */
#ifndef Py_FLOATOBJECT_H
#define Py_FLOATOBJECT_H

extern PyTypeObject PyFloat_Type;
#define PyFloat_Check(object) _Py_EXTENDS((object), Float)
#define PyFloat_CheckExact(object) Py_IS_TYPE((object), &PyFloat_Type)
#define Py_RETURN_NAN return PyFloat_FromDouble(Py_NAN)
#define Py_RETURN_INF(sign) return PyFloat_FromDouble(copysign(Py_HUGE_VAL, (sign)))

PyObject *PyFloat_FromDouble(double value);
PyObject *PyFloat_FromString(PyObject *text);
double PyFloat_AsDouble(PyObject *object);
double PyFloat_GetMax(void);
double PyFloat_GetMin(void);

PyObject *PyFloat_GetInfo(void);

#ifndef Py_LIMITED_API
typedef struct {
    PyObject ob_base;
    double ob_fval;
} PyFloatObject;

#define PyFloat_AS_DOUBLE(object) (((PyFloatObject *)(object))->ob_fval)

int PyFloat_Pack2(double value, char *bytes, int little_endian);
int PyFloat_Pack4(double value, char *bytes, int little_endian);
int PyFloat_Pack8(double value, char *bytes, int little_endian);
double PyFloat_Unpack2(const char *bytes, int little_endian);
double PyFloat_Unpack4(const char *bytes, int little_endian);
double PyFloat_Unpack8(const char *bytes, int little_endian);
#endif

#endif
