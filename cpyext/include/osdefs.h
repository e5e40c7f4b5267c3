/* How the system spells paths. */
#ifndef Py_OSDEFS_H
#define Py_OSDEFS_H

#include <limits.h>

#define SEP L'/'
#define DELIM L':'
#ifndef MAXPATHLEN
#define MAXPATHLEN PATH_MAX
#endif

#endif
