/* The parts of the `collections` module. */
#ifndef CPY_COLLECTIONS_H
#define CPY_COLLECTIONS_H

#include "../abstract_classes.h"

extern PyTypeObject cpy_deque_type, cpy_defaultdict_type, cpy_ordered_dict_type;
PyObject *cpy_namedtuple(PyObject *module, PyObject *args, PyObject *kwargs);

#endif
