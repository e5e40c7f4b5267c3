/* The C library's, with messages for the numbers of our errno.h. */
#ifndef POST_WASI_STRING_H
#define POST_WASI_STRING_H

#define strerror post_wasi_strerror
#include_next <string.h>

#endif
