/* The iterators that built-in names make. */
#ifndef Py_ENUMOBJECT_H
#define Py_ENUMOBJECT_H

extern PyTypeObject PyEnum_Type, PyReversed_Type, PyFilter_Type, PyMap_Type, PyZip_Type;

#endif
