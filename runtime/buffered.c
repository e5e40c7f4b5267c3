/* The binary layer of a stream: a window on the file, through which it is both read and written. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define _FILE_OFFSET_BITS 64
#include "stream.h"

#include "post_descriptor.h"
#include "post_interrupts.h"
#include "post_io.h"
#include "post_text.h"

enum { DEFAULT_SIZE = 8192, UNREAD = -1 };

/* Positions count from the start of `data`. */
typedef struct window {
    binary_layer layer;
    bool is_writable;
    int64_t size;
    int64_t position;               /* where the program is */
    int64_t system_position;        /* where the descriptor is */
    int64_t known_end;              /* of the bytes that can be read, or UNREAD */
    int64_t dirty_start, dirty_end; /* of those that the file lacks */
    uint8_t data[];
} window;

static window *window_of(const void *object) { return (window *)((const stream *)object)->binary; }

static bool is_dirty(const window *view) { return view->dirty_end > view->dirty_start; }

static int64_t available(const window *view) {
    return view->known_end == UNREAD ? 0 : view->known_end - view->position;
}

/* How far the descriptor is ahead of the program. */
static int64_t lead(const window *view) {
    return view->known_end == UNREAD && !is_dirty(view) ? 0
                                                        : view->system_position - view->position;
}

static int64_t move_back(stream *self, int64_t distance) {
    int64_t result =
        distance == 0 ? 0
                      : post_outcome(post_descriptor_seek(self->descriptor, -distance, SEEK_CUR));
    window_of(self)->system_position -= result < 0 ? 0 : distance;
    return result < 0 ? result : 0;
}

static int64_t write_back(stream *self) {
    window *view = window_of(self);
    if (!is_dirty(view)) {
        return 0;
    }
    post_postpone_interrupts();
    int64_t result = move_back(self, view->system_position - view->dirty_start);
    if (result == 0) {
        size_t left = (size_t)(view->dirty_end - view->dirty_start);
        result = post_write_all(self, view->data + view->dirty_start, &left);
        view->system_position = view->dirty_start = view->dirty_end - (int64_t)left;
    }
    post_resume_interrupts();
    return result;
}

/* Leaves the window empty, and the descriptor where the program is. */
static int64_t vacate(stream *self) {
    window *view = window_of(self);
    int64_t result = write_back(self);
    result = result < 0 ? result : move_back(self, lead(view));
    view->known_end = result < 0 ? view->known_end : UNREAD;
    return result;
}

static int64_t flush(stream *self) { return window_of(self)->is_writable ? vacate(self) : 0; }

static int64_t write_through_window(stream *self, const uint8_t *data, size_t size) {
    window *view = window_of(self);
    if (view->known_end == UNREAD && !is_dirty(view)) {
        view->position = view->system_position = 0;
    }
    if ((int64_t)size > view->size - view->position) {
        int64_t result = vacate(self);
        if (result < 0 || (int64_t)size > view->size) {
            return result < 0 ? result : post_write_all(self, data, &size);
        }
        view->position = view->system_position = 0;
    }
    post_postpone_interrupts();
    int64_t start = view->position, end = start + (int64_t)size;
    post_move(view->data + start, data, size);
    if (!is_dirty(view)) {
        view->dirty_start = view->dirty_end = start;
    }
    view->dirty_start = start < view->dirty_start ? start : view->dirty_start;
    view->dirty_end = end > view->dirty_end ? end : view->dirty_end;
    view->known_end = view->known_end != UNREAD && end > view->known_end ? end : view->known_end;
    view->position = end;
    post_resume_interrupts();
    return 0;
}

static void discard(stream *self) {
    window *view = window_of(self);
    self->binary = NULL;
    post_free(view, sizeof *view + (size_t)view->size);
}

static int64_t preferred_size(int descriptor) {
#ifndef _WIN32
    struct stat status;
    if (fstat(descriptor, &status) == 0 && status.st_blksize > 1) {
        return status.st_blksize;
    }
#endif
    (void)descriptor;
    return DEFAULT_SIZE;
}

int64_t post_stream_set_buffer(post_object *object, int64_t size, bool is_writable) {
    stream *self = (stream *)object;
    size = size < 0 ? preferred_size(self->descriptor) : size;
    window *view =
        (uint64_t)size > POST_BLOCK_MAX ? NULL : post_try_alloc(sizeof *view + (size_t)size);
    if (view == NULL) {
        return -ENOMEM;
    }
    *view = (window){
        .layer = {write_through_window, flush, discard},
        .is_writable = is_writable,
        .size = size,
        .known_end = UNREAD,
    };
    self->is_raw = size == 0;
    __atomic_signal_fence(__ATOMIC_RELEASE);
    self->binary = &view->layer;
    return 0;
}

/* A standard stream gets its window when it first needs one. */
static int64_t prepare(post_object *object) {
    stream *self = in_turn(object);
    if (POST_LIKELY(self->binary != NULL)) {
        return 0;
    }
    if (self->descriptor < 0) {
        return -EBADF; /* another thread has closed it */
    }
    bool is_output = self->descriptor != STDIN_FILENO;
    return post_stream_set_buffer(object, is_output && post_output_is_unbuffered() ? 0 : -1,
                                  is_output);
}

int64_t post_stream_buffer_size(post_object *object) {
    int64_t result = prepare(object);
    return result < 0 ? result : window_of(object)->size;
}

int64_t post_stream_write_binary(post_object *object, const post_object *data, int64_t size) {
    int64_t result = prepare(object);
    return result < 0 ? result
                      : write_through_window((stream *)object, post_item_data(data), (size_t)size);
}

int64_t post_stream_flush_binary(post_object *object) {
    stream *self = in_turn(object);
    return self->binary == NULL ? 0 : flush(self);
}

static int64_t position_of(const stream *self) {
    int64_t position = post_outcome(post_descriptor_seek(self->descriptor, 0, SEEK_CUR));
    return position < 0 || self->binary == NULL ? position : position - lead(window_of(self));
}

int64_t post_stream_tell(post_object *object) { return position_of(in_turn(object)); }

int64_t post_stream_seek(post_object *object, int64_t offset, int64_t whence) {
    stream *self = (stream *)object;
    int64_t result = prepare(object), distance;
    if (result < 0) {
        return result;
    }
    window *view = window_of(self);
    if (whence <= SEEK_CUR && available(view) > 0) {
        int64_t here = position_of(self);
        if (here >= 0 &&
            !__builtin_sub_overflow(offset, whence == SEEK_SET ? here : 0, &distance) &&
            distance >= -view->position && distance <= available(view)) {
            view->position += distance;
            return here + distance;
        }
    }
    if ((result = write_back(self)) < 0) {
        return result;
    }
    if (__builtin_sub_overflow(offset, whence == SEEK_CUR ? lead(view) : 0, &offset)) {
        return -EINVAL;
    }
    result = post_outcome(post_descriptor_seek(self->descriptor, offset, (int)whence));
    view->known_end = result < 0 ? view->known_end : UNREAD;
    return result;
}

int64_t post_stream_truncate(post_object *object, int64_t size) {
    return post_outcome(post_descriptor_truncate(((stream *)object)->descriptor, size));
}

int64_t post_stream_size_left(post_object *object) {
    struct stat status;
    int64_t position = position_of((stream *)object);
    bool is_known = position >= 0 && fstat(((stream *)object)->descriptor, &status) == 0;
    return is_known && status.st_size > position ? status.st_size - position : 0;
}

static int64_t read_once(stream *self, uint8_t *data, int64_t size) {
    int64_t result = vacate(self);
    if (result < 0) {
        return result;
    }
    for (result = -EINTR; result == -EINTR && !post_is_interrupted();) {
        result = post_outcome(READ(self, data, (size_t)size));
    }
    return result;
}

int64_t post_stream_read(post_object *object, post_object *bytes) {
    int64_t result = prepare(object);
    if (result < 0) {
        return result;
    }
    /* Another thread may have read ahead while this one waited. */
    window *view = window_of(object);
    int64_t size = post_bytes_size(bytes), ahead = available(view) < size ? available(view) : size;
    if (ahead > 0) {
        post_move(post_bytes_data(bytes), view->data + view->position, (size_t)ahead);
        view->position += ahead;
        return ahead;
    }
    return read_once((stream *)object, post_bytes_data(bytes), size);
}

int64_t post_stream_fill(post_object *object) {
    int64_t result = prepare(object);
    if (result < 0) {
        return result;
    }
    window *view = window_of(object);
    if (available(view) > 0) {
        return available(view);
    }
    if ((result = read_once((stream *)object, view->data, view->size)) > 0) {
        view->position = 0;
        view->system_position = view->known_end = result;
    }
    return result;
}

int64_t post_stream_available(const post_object *object) {
    return window_of(object) == NULL ? 0 : available(window_of(object));
}

int64_t post_stream_line_size(const post_object *object) {
    const window *view = window_of(object);
    const uint8_t *next = view->data + view->position;
    return post_memory_find_either(next, (size_t)available(view), '\n', '\n') + 1;
}

post_object *post_stream_peek(const post_object *object, int64_t size) {
    const window *view = window_of(object);
    return post_bytes_from_memory(view->data + view->position, (size_t)size);
}

post_object *post_stream_take(post_object *object, int64_t size) {
    post_object *bytes = post_stream_peek(object, size);
    window_of(object)->position += size;
    return bytes;
}
