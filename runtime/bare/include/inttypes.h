/* The formats of the sized integers. */
#ifndef POST_BARE_INTTYPES_H
#define POST_BARE_INTTYPES_H

#include <stdint.h>

/* gcc's int32_t is a long here, and clang's an int. */
#ifdef __clang__
#define POST_PRI32 ""
#else
#define POST_PRI32 "l"
#endif
#define PRId32 POST_PRI32 "d"
#define PRIu32 POST_PRI32 "u"
#define PRIx32 POST_PRI32 "x"
#define PRIX32 POST_PRI32 "X"
#define PRId64                                                                                     \
    "ll"                                                                                           \
    "d"
#define PRIu64                                                                                     \
    "ll"                                                                                           \
    "u"
#define PRIx64                                                                                     \
    "ll"                                                                                           \
    "x"
#define PRIX64                                                                                     \
    "ll"                                                                                           \
    "X"

#endif
