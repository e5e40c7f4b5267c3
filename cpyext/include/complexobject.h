/* complex. */
#ifndef Py_COMPLEXOBJECT_H
#define Py_COMPLEXOBJECT_H

extern PyTypeObject PyComplex_Type;
#define PyComplex_Check(object) _Py_EXTENDS((object), Complex)
#define PyComplex_CheckExact(object) _Py_IS_JUST((object), Complex)

PyObject *PyComplex_FromDoubles(double real, double imag);
double PyComplex_RealAsDouble(PyObject *object);
double PyComplex_ImagAsDouble(PyObject *object);

#ifndef Py_LIMITED_API
typedef struct {
    double real, imag;
} Py_complex;

typedef struct {
    PyObject ob_base;
    Py_complex cval;
} PyComplexObject;

PyObject *PyComplex_FromCComplex(Py_complex value);
Py_complex PyComplex_AsCComplex(PyObject *object);

Py_complex _Py_c_sum(Py_complex a, Py_complex b);
Py_complex _Py_c_diff(Py_complex a, Py_complex b);
Py_complex _Py_c_neg(Py_complex a);
Py_complex _Py_c_prod(Py_complex a, Py_complex b);
Py_complex _Py_c_quot(Py_complex a, Py_complex b);
Py_complex _Py_c_pow(Py_complex a, Py_complex b);
double _Py_c_abs(Py_complex a);
#endif

#endif
