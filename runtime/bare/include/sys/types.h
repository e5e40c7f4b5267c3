/* The types that Python.h takes from POSIX. */
#ifndef POST_BARE_SYS_TYPES_H
#define POST_BARE_SYS_TYPES_H

#include <stddef.h>

typedef ptrdiff_t ssize_t;

#endif
