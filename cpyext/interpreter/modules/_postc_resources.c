/* A process's use of resources, and its limits. Each call fails with a negated errno. */
#include "primitives.h"

#include "post_descriptor.h"

#include <sys/resource.h>
#include <sys/syscall.h>

static int64_t microseconds(struct timeval span) {
    return (int64_t)span.tv_sec * 1000000 + span.tv_usec;
}

/* The fields are in the order of Python's. */
static int64_t usage(int64_t who, post_object *fields) {
    struct rusage it;
    if (getrusage((int)who, &it) < 0) {
        return -errno;
    }
    int64_t found[] = {microseconds(it.ru_utime),
                       microseconds(it.ru_stime),
                       it.ru_maxrss,
                       it.ru_ixrss,
                       it.ru_idrss,
                       it.ru_isrss,
                       it.ru_minflt,
                       it.ru_majflt,
                       it.ru_nswap,
                       it.ru_inblock,
                       it.ru_oublock,
                       it.ru_msgsnd,
                       it.ru_msgrcv,
                       it.ru_nsignals,
                       it.ru_nvcsw,
                       it.ru_nivcsw};
    memcpy(post_item_data(fields), found, sizeof found);
    return 0;
}

/* Each is two words, in which no limit is -1. `wanted` may be null. */
static int64_t limits(int64_t process, int64_t resource, post_object *wanted, post_object *before) {
    return post_outcome(syscall(SYS_prlimit64, (int)process, (int)resource,
                                wanted == NULL ? NULL : post_item_data(wanted),
                                post_item_data(before)));
}

#define PRIMITIVES(X)                                                                              \
    X(limits, "iioo", limits(I(0), I(1), O(2), O(3)))                                              \
    X(page_size, "", sysconf(_SC_PAGESIZE))                                                        \
    X(usage, "io", usage(I(0), O(1)))

DEFINE_PRIMITIVES(_postc_resources, PRIMITIVES)
