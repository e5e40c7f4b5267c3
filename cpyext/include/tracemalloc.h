/* Extensions include this by name. Python.h declares what it stands for. */
#include "Python.h"
