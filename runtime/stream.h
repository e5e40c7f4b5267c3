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
    bool is_raw;  /* the binary layer has no room */
    binary_layer *binary;
    stream *next, **link; /* among the files that are alive */
#ifdef POST_HAS_THREADS
    bool is_busy;                      /* a thread has given the system one of its buffers */
    bool was_cut;                      /* the text filled up in the middle of a line */
    uint32_t tickets, served, changes; /* of the threads that wait for that to end */
#endif
};

/* Leaves in `*size` how much was not written. */
int64_t post_write_all(stream *self, const uint8_t *data, size_t *size);

#ifdef POST_HAS_THREADS

/* While it is not zero, the calling thread lets no other run. */
extern _Thread_local unsigned post_stream_keeps_lock;

void post_stream_queue(stream *self);
int64_t post_stream_transfer(stream *self, uint8_t *data, size_t size, bool writes);
void post_stream_each(void (*visit)(stream *));

/* Comes before any use of the buffers that may lead to a call of the system. */
POST_INLINE stream *in_turn(post_object *object) {
    stream *self = (stream *)object;
    if (POST_UNLIKELY(self->is_busy || self->served != self->tickets)) {
        post_stream_queue(self);
    }
    return self;
}

#define IS_BUSY(self) ((self)->is_busy)
#define KEEP_LOCK(change) (post_stream_keeps_lock += (unsigned)(change))
#define READ(self, data, size) post_stream_transfer(self, data, size, false)
#define WRITE(self, data, size) post_stream_transfer(self, (uint8_t *)(data), size, true)

#else

POST_INLINE stream *in_turn(post_object *object) { return (stream *)object; }

#define IS_BUSY(self) false
#define KEEP_LOCK(change) ((void)0)
#define READ(self, data, size) post_descriptor_read((self)->descriptor, data, size)
#define WRITE(self, data, size) post_descriptor_write((self)->descriptor, data, size)

#endif

#endif
