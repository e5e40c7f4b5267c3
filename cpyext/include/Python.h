/* The Python 3.12 C API, as far as postc implements it: whatever is declared here exists.
 * See docs/cpyext.md. */
#ifndef Py_PYTHON_H
#define Py_PYTHON_H

#include "patchlevel.h"
#include "pyconfig.h"

/* Extensions count on these being included. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <wchar.h>
#if __STDC_HOSTED__
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#endif

#include "pymacro.h"
#include "pyport.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each of the rest may use what this one defines, and no other. */
#include "object.h"

#include "abstract.h"
#include "boolobject.h"
#include "bytearrayobject.h"
#include "bytesobject.h"
#include "ceval.h"
#include "classobject.h"
#include "codecs.h"
#include "complexobject.h"
#include "contextobject.h"
#include "descrobject.h"
#include "dictobject.h"
#include "enumobject.h"
#include "fileobject.h"
#include "floatobject.h"
#include "genericaliasobject.h"
#include "import.h"
#include "iterobject.h"
#include "listobject.h"
#include "longobject.h"
#include "memoryobject.h"
#include "methodobject.h"
#include "modsupport.h"
#include "moduleobject.h"
#include "objimpl.h"
#include "pybuffer.h"
#include "pycapsule.h"
#include "pyerrors.h"
#include "pylifecycle.h"
#include "pymem.h"
#include "pystate.h"
#include "pystrtod.h"
#include "pythread.h"
#include "rangeobject.h"
#include "setobject.h"
#include "sliceobject.h"
#include "structseq.h"
#include "sysmodule.h"
#include "tupleobject.h"
#include "typeslots.h"
#include "unicodeobject.h"
#include "warnings.h"
#include "weakrefobject.h"

#ifdef __cplusplus
}
#endif

#endif
