/* The C library's, and what WASI lacks: local time is universal, and CPU time is elapsed time. */
#ifndef POST_WASI_TIME_H
#define POST_WASI_TIME_H

#include_next <time.h>

#define CLOCK_PROCESS_CPUTIME_ID CLOCK_MONOTONIC
#define tzset() ((void)0)
#define tm_gmtoff __tm_gmtoff
#define tm_zone __tm_zone

#endif
