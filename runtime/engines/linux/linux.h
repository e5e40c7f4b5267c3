/* What the wrappers of Linux's calls share. It comes before any other header. */
#ifndef POST_ENGINE_LINUX_H
#define POST_ENGINE_LINUX_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define _FILE_OFFSET_BITS 64
#include "post_linux.h"

#include "post_descriptor.h"
#include "post_text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

_Static_assert(O_CREAT == 0100 && O_NONBLOCK == 04000 && EAGAIN == 11,
               "the library has the numbers that most of Linux's processors share");

static inline size_t size_of(const post_object *bytes) { return (size_t)post_bytes_size(bytes); }

static inline int64_t *fields_of(const post_object *fields) {
    return (void *)post_item_data(fields);
}

static inline int64_t store_pair(int result, const int *pair, post_object *fields) {
    if (result >= 0) {
        fields_of(fields)[0] = pair[0];
        fields_of(fields)[1] = pair[1];
    }
    return post_outcome(result);
}

#endif
