/* range. */
#ifndef Py_RANGEOBJECT_H
#define Py_RANGEOBJECT_H

extern PyTypeObject PyRange_Type, PyRangeIter_Type, PyLongRangeIter_Type;

#define PyRange_Check(object) Py_IS_TYPE((object), &PyRange_Type)

#endif
