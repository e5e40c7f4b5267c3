/* A stream has CPython's two layers, since a program can see where each keeps its bytes. Text waits
 * in the upper one, and passes to the binary one or, while there is none, to the descriptor. */
#ifndef POST_STREAM_H
#define POST_STREAM_H

#include "post_core.h"

typedef struct stream stream;

/* What io.c knows of buffered.c, which a program that only prints does not link. */
typedef struct binary_layer {
    int64_t (*write)(stream *, const uint8_t *data, size_t size);
    int64_t (*flush)(stream *);
    void (*discard)(stream *);
} binary_layer;

struct stream {
    post_object header;
    uint8_t *text; /* allocated on first use */
    uint32_t capacity, pending;
    int descriptor;
    uint8_t flush_policy;
    bool owned;
    bool escapes; /* text is written with "surrogateescape" */
    binary_layer *binary;
    stream *next, **link; /* among the files that are alive */
};

/* Leaves in `*size` how much was not written. */
int64_t post_write_all(int descriptor, const uint8_t *data, size_t *size);

#endif
