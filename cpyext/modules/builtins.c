/* `builtins`, which cpyext has for its own use. This file makes it importable. */
#include "stand_in.h"

PyObject *cpy_init_builtins(void) { return Py_XNewRef(cpy_builtins_module()); }
