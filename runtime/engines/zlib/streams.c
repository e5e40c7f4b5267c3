#include "post_zlib.h"

#include "post_text.h"

#include <zlib.h>

/* It comes before a block, and keeps that aligned. */
typedef struct prefix {
    _Alignas(16) size_t size;
} prefix;

void *post_zlib_allocate(void *opaque, unsigned count, unsigned size) {
    (void)opaque;
    size_t whole = sizeof(prefix) + (size_t)count * size;
    prefix *block = post_try_alloc(whole);
    if (block == NULL) {
        return NULL;
    }
    block->size = whole;
    return block + 1;
}

void post_zlib_free(void *opaque, void *block) {
    (void)opaque;
    prefix *whole = (prefix *)block - 1;
    post_free(whole, whole->size);
}

typedef struct stream {
    post_object header;
    int64_t taken, made;
    z_stream z;
} stream;

static stream *stream_of(const post_object *object) { return (stream *)object; }

/* The functions come through pointers, so that a program which only inflates has no `deflate`. */
typedef struct direction {
    int (*run)(z_stream *, int flush);
    int (*end)(z_stream *);
    int (*copy)(z_stream *to, z_stream *from);
    int (*set_dictionary)(z_stream *, const Bytef *, uInt size);
} direction;

static const direction DEFLATING = {deflate, deflateEnd, deflateCopy, deflateSetDictionary};
static const direction INFLATING = {inflate, inflateEnd, inflateCopy, inflateSetDictionary};

static const direction *direction_of(const post_object *object) {
    return stream_of(object)->z.opaque;
}

void post_zlib_end(post_object *object) {
    if (direction_of(object) != NULL) {
        direction_of(object)->end(&stream_of(object)->z);
    }
}

static void destroy(post_object *object) {
    post_zlib_end(object);
    post_free(object, sizeof(stream));
}

const post_type post_zlib_type = {.id = POST_ID_OPAQUE, .size = sizeof(stream), .destroy = destroy};

post_object *post_zlib_new(void) {
    stream *self = post_alloc(sizeof *self);
    *self = (stream){.header = {1, &post_zlib_type},
                     .z = {.zalloc = post_zlib_allocate, .zfree = post_zlib_free}};
    return &self->header;
}

static z_stream *directed(post_object *object, const direction *wanted) {
    stream_of(object)->z.opaque = (void *)wanted;
    return &stream_of(object)->z;
}

int32_t post_zlib_begin_deflate(post_object *object, int32_t level, int32_t method, int32_t window,
                                int32_t memory, int32_t strategy) {
    return deflateInit2(directed(object, &DEFLATING), level, method, window, memory, strategy);
}

int32_t post_zlib_begin_inflate(post_object *object, int32_t window) {
    return inflateInit2(directed(object, &INFLATING), window);
}

int32_t post_zlib_begin_copy(post_object *object, post_object *original) {
    int status = direction_of(original)->copy(&stream_of(object)->z, &stream_of(original)->z);
    /* A copy that failed may still refer to the original's state. */
    if (status != Z_OK) {
        stream_of(object)->z.opaque = NULL;
    }
    return status;
}

static uInt at_most_one_call(int64_t size) { return size > UINT32_MAX ? UINT32_MAX : (uInt)size; }

int32_t post_zlib_set_dictionary(post_object *object, const post_object *data, int64_t size) {
    return direction_of(object)->set_dictionary(&stream_of(object)->z, post_item_data(data),
                                                at_most_one_call(size));
}

int32_t post_zlib_run(post_object *object, const post_object *data, int64_t start, int64_t end,
                      post_object *output, int64_t at, int64_t room, int32_t flush) {
    stream *self = stream_of(object);
    uInt given = at_most_one_call(end - start), space = at_most_one_call(room);
    self->z.next_in = post_item_data(data) + start, self->z.avail_in = given;
    self->z.next_out = post_item_data(output) + at, self->z.avail_out = space;
    int status = direction_of(object)->run(&self->z, given < end - start ? Z_NO_FLUSH : flush);
    self->taken = given - self->z.avail_in;
    self->made = space - self->z.avail_out;
    return status;
}

static post_object *text(const char *ascii) { return post_str_from_utf8(ascii, strlen(ascii)); }

post_object *post_zlib_message(const post_object *object) {
    const char *message = stream_of(object)->z.msg;
    return message == NULL ? NULL : text(message);
}

post_object *post_zlib_version(void) { return text(ZLIB_VERSION); }
