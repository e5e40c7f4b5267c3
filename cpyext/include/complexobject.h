/* complex. */
#ifndef Py_COMPLEXOBJECT_H
#define Py_COMPLEXOBJECT_H

extern PyTypeObject PyComplex_Type;
#define PyComplex_Check(object) PyObject_TypeCheck((object), &PyComplex_Type)
#define PyComplex_CheckExact(object) Py_IS_TYPE((object), &PyComplex_Type)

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
#endif

#endif
