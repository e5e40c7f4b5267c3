/* `_json`, on the runtime's reading and writing of JSON's strings. */
#ifndef CPY_JSON_H
#define CPY_JSON_H

#include "../../../modules/stand_in.h"

#include "post_json.h"

PyObject *cpy_json_scanstring(PyObject *module, PyObject *args);
PyObject *cpy_json_make_scanner(PyObject *module, PyObject *context);

#endif
