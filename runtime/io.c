/* Buffered streams. A buffer holds either bytes read ahead, data[start..end], or bytes waiting to
 * be written, data[0..pending]; never both. It is allocated on first use. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define _FILE_OFFSET_BITS 64
#include "post_io.h"

#include "post_descriptor.h"
#include "post_interrupts.h"
#include "post_platform.h"
#include "post_text.h"

enum { BUFFER_SIZE = 8192, FLUSH_LINES_ON_TERMINAL = -1 };

typedef struct stream {
    post_object header;
    uint8_t *data;
    size_t capacity, start, end, pending;
    int descriptor;
    int flush_policy;
    bool owned;
    bool escapes;                /* text is written with "surrogateescape" */
    volatile bool is_flushing;   /* so `pending` may be out of date */
    struct stream *next, **link; /* among the files that are alive */
} stream;

static stream standard[] = {
    {.header = {0, &post_stream_type}, .descriptor = STDIN_FILENO},
    {.header = {0, &post_stream_type},
     .descriptor = STDOUT_FILENO,
     .flush_policy = FLUSH_LINES_ON_TERMINAL,
     .escapes = true},
    {.header = {0, &post_stream_type},
     .descriptor = STDERR_FILENO,
     .flush_policy = POST_FLUSH_LINES},
};

/* A library may open files on several threads at once. */
static stream *files;
static int files_locked;

static void lock_files(void) {
    while (__atomic_exchange_n(&files_locked, 1, __ATOMIC_ACQUIRE)) {
    }
}

static void unlock_files(void) { __atomic_store_n(&files_locked, 0, __ATOMIC_RELEASE); }

static int64_t result_of(int64_t value) { return value < 0 ? -errno : value; }

int64_t post_file_open(const post_object *path, int64_t access) {
    int flags = 0;
    if (access & POST_OPEN_WRITE) {
        flags |= access & POST_OPEN_READ ? O_RDWR : O_WRONLY;
    } else {
        flags |= O_RDONLY;
    }
    flags |= access & POST_OPEN_CREATE ? O_CREAT : 0;
    flags |= access & POST_OPEN_TRUNCATE ? O_TRUNC : 0;
    flags |= access & POST_OPEN_APPEND ? O_APPEND : 0;
    flags |= access & POST_OPEN_EXCLUSIVE ? O_EXCL : 0;
    int64_t descriptor;
    do {
        descriptor =
            result_of(post_descriptor_open((const char *)post_bytes_data(path), flags, 0666));
    } while (descriptor == -EINTR);
    if (descriptor < 0) {
        return descriptor;
    }
    int64_t problem = post_file_check(descriptor);
    if (problem < 0) {
        post_descriptor_close((int)descriptor);
        return problem;
    }
    return descriptor;
}

int64_t post_file_check(int64_t descriptor) {
    return descriptor != (int)descriptor ? -EBADF
                                         : result_of(post_descriptor_check((int)descriptor));
}

/* The errors of write(2). Every program links these, and few need the C library's whole table. */
POST_COLD static const char *write_error_text(int code) {
#if defined(_WIN32) || defined(__APPLE__)
    return strerror(code);
#else
    switch (code) {
    case EPERM:
        return "Operation not permitted";
    case EIO:
        return "Input/output error";
    case EBADF:
        return "Bad file descriptor";
    case EAGAIN:
        return "Resource temporarily unavailable";
    case EINVAL:
        return "Invalid argument";
    case EFBIG:
        return "File too large";
    case ENOSPC:
        return "No space left on device";
    case EPIPE:
        return "Broken pipe";
    case ECONNRESET:
        return "Connection reset by peer";
    case EDQUOT:
        return "Disk quota exceeded";
    default:
        return "Write failed";
    }
#endif
}

POST_COLD post_object *post_write_error_text(int64_t code) {
    const char *text = write_error_text((int)code);
    return post_str_from_utf8(text, strlen(text));
}

static void report_lost_output(int64_t result) {
    static const char opening[] = "Exception ignored while closing a file: OSError: ";
    if (result < 0) {
        const char *reason = write_error_text((int)-result);
        post_platform_write_error(opening, sizeof opening - 1);
        post_platform_write_error(reason, strlen(reason));
        post_platform_write_error("\n", 1);
    }
}

static void drop_buffer(stream *self) {
    if (self->data != NULL) {
        post_free(self->data, self->capacity);
    }
    self->data = NULL;
    self->capacity = self->start = self->end = self->pending = 0;
}

static void destroy(post_object *object) {
    stream *self = (stream *)object;
    lock_files();
    *self->link = self->next;
    if (self->next != NULL) {
        self->next->link = self->link;
    }
    unlock_files();
    report_lost_output(post_stream_close(object));
    post_free(self, sizeof *self);
}

const post_type post_stream_type = {
    .id = POST_ID_OPAQUE,
    .size = sizeof(stream),
    .destroy = destroy,
};

post_object *post_stream_new(int64_t descriptor, bool owned) {
    stream *self = post_alloc(sizeof *self);
    *self = (stream){
        .header = {1, &post_stream_type},
        .descriptor = (int)descriptor,
        .owned = owned,
        .link = &files,
    };
    lock_files();
    self->next = files;
    if (files != NULL) {
        files->link = &self->next;
    }
    files = self;
    unlock_files();
    return &self->header;
}

post_object *post_stream_standard(int64_t descriptor) { return &standard[descriptor].header; }

int64_t post_stream_descriptor(const post_object *object) {
    return ((const stream *)object)->descriptor;
}

bool post_stream_is_terminal(const post_object *object) {
    return post_descriptor_is_terminal(((const stream *)object)->descriptor);
}

int64_t post_stream_flush_policy(post_object *object) {
    stream *self = (stream *)object;
    if (self->flush_policy == FLUSH_LINES_ON_TERMINAL) {
        self->flush_policy = post_stream_is_terminal(object) ? POST_FLUSH_LINES : POST_FLUSH_NEVER;
    }
    return self->flush_policy;
}

void post_stream_set_flush_policy(post_object *object, int64_t policy) {
    ((stream *)object)->flush_policy = (int)policy;
}

/* Leaves in `*size` how much was not written. */
POST_SMALL static int64_t write_all(int descriptor, const uint8_t *data, size_t *size) {
    while (*size > 0) {
        int64_t written = result_of(post_descriptor_write(descriptor, data, *size));
        if (written >= 0) {
            data += written;
            *size -= (size_t)written;
        } else if (written != -EINTR) {
            return written;
        }
    }
    return 0;
}

POST_SMALL int64_t post_stream_flush(post_object *object) {
    stream *self = (stream *)object;
    size_t size = self->pending;
    self->is_flushing = true;
    int64_t result = write_all(self->descriptor, self->data, &self->pending);
    if (result < 0) {
        memmove(self->data, self->data + size - self->pending, self->pending);
    }
    __atomic_signal_fence(__ATOMIC_RELEASE);
    self->is_flushing = false;
    return result;
}

/* Gives back what was read ahead, so that the descriptor is where the program believes. */
static void unread(stream *self) {
    if (self->end > self->start) {
        post_descriptor_seek(self->descriptor, -(int64_t)(self->end - self->start), SEEK_CUR);
    }
    self->start = self->end = 0;
}

/* Keeps the bytes read ahead. */
static bool resize_buffer(stream *self, size_t capacity) {
    uint8_t *data = capacity <= POST_BLOCK_MAX ? post_try_alloc(capacity) : NULL;
    if (data == NULL) {
        return false;
    }
    size_t kept = self->end - self->start;
    if (kept > 0) {
        memcpy(data, self->data + self->start, kept);
    }
    drop_buffer(self);
    self->data = data;
    self->capacity = capacity;
    self->end = kept;
    return true;
}

POST_SMALL __attribute__((noinline)) static int64_t write_slowly(stream *self, const uint8_t *data,
                                                                 size_t size) {
    if (self->descriptor < 0) {
        return POST_WRITE_CLOSED;
    }
    unread(self);
    if (self->data == NULL && !resize_buffer(self, BUFFER_SIZE)) {
        return write_all(self->descriptor, data, &size);
    }
    if (size > self->capacity - self->pending) {
        int64_t result = post_stream_flush(&self->header);
        if (result < 0) {
            /* CPython's standard output keeps only what fits a page, for the exit to fail on again.
             */
            if (self == &standard[STDOUT_FILENO] && self->pending > 4096) {
                self->pending = 0;
            }
            return result;
        }
        if (size > self->capacity) {
            return write_all(self->descriptor, data, &size);
        }
    }
    memcpy(self->data + self->pending, data, size);
    __atomic_signal_fence(__ATOMIC_RELEASE);
    self->pending += size;
    int64_t policy = post_stream_flush_policy(&self->header);
    bool due = policy == POST_FLUSH_ALWAYS;
    for (size_t at = 0; policy == POST_FLUSH_LINES && at < size; at++) {
        due |= data[at] == '\n' || data[at] == '\r';
    }
    return due ? post_stream_flush(&self->header) : 0;
}

int64_t post_stream_write(post_object *object, const post_object *data, int64_t size) {
    stream *self = (stream *)object;
    if (POST_UNLIKELY((size_t)size >= self->capacity - self->pending || self->end != 0 ||
                      self->flush_policy != POST_FLUSH_NEVER)) {
        return write_slowly(self, post_item_data(data), (size_t)size);
    }
    post_move(self->data + self->pending, post_item_data(data), (size_t)size);
    __atomic_signal_fence(__ATOMIC_RELEASE);
    self->pending += (size_t)size;
    return 0;
}

void post_stream_set_escapes(post_object *object, bool escapes) {
    ((stream *)object)->escapes = escapes;
}

/* U+DC80 to U+DCFF stand for the bytes that were no UTF-8. The first round only looks for others.
 */
POST_SMALL __attribute__((noinline)) static int64_t write_escaped(stream *self, const uint8_t *data,
                                                                  size_t size) {
    int64_t result = 0;
    for (int writes = false; writes <= true; writes++) {
        for (size_t at = 0; at < size && result == 0; at++) {
            uint8_t byte = data[at];
            if (byte == 0xED && data[at + 1] >= 0xA0) {
                if (!self->escapes || data[at + 1] >> 1 != 0xB2 >> 1) {
                    return POST_WRITE_SURROGATE;
                }
                byte = (uint8_t)(data[at + 1] << 6 | (data[at + 2] & 0x3F));
                at += 2;
            }
            result = writes ? write_slowly(self, &byte, 1) : 0;
        }
    }
    return result;
}

int64_t post_stream_write_text(post_object *object, const post_object *text) {
    int64_t size = post_str_size(text);
    if (!post_str_is_ascii(text) && post_str_find_surrogate(text, 0) < size) {
        return write_escaped((stream *)object, post_item_data(text), (size_t)size);
    }
    return post_stream_write(object, text, size);
}

POST_COLD int64_t post_stream_close(post_object *object) {
    stream *self = (stream *)object;
    if (self->descriptor < 0) {
        return 0;
    }
    int64_t result = post_stream_flush(object);
    if (self->owned && post_descriptor_close(self->descriptor) < 0 && errno != EINTR &&
        result == 0) {
        result = -errno;
    }
    self->descriptor = -1;
    drop_buffer(self);
    return result;
}

POST_SMALL static int64_t settle(stream *self) {
    int64_t result = post_stream_flush(&self->header);
    if (self->start == self->end || self->header.count == 0) {
        drop_buffer(self);
    }
    return result;
}

POST_COLD int64_t post_stream_flush_all(void) {
    lock_files();
    for (stream *file = files; file != NULL; file = file->next) {
        report_lost_output(settle(file));
    }
    unlock_files();
    int64_t result = settle(&standard[STDOUT_FILENO]);
    settle(&standard[STDERR_FILENO]);
    settle(&standard[STDIN_FILENO]);
    return result;
}

POST_COLD static void rescue(stream *self) {
    if (!self->is_flushing) {
        post_stream_flush(&self->header);
    }
}

POST_COLD void post_stream_rescue_all(void) {
    for (stream *file = files_locked ? NULL : files; file != NULL; file = file->next) {
        rescue(file);
    }
    rescue(&standard[STDOUT_FILENO]);
    rescue(&standard[STDERR_FILENO]);
}

/* For a library, and for a program that ends without returning. */
__attribute__((destructor)) static void flush_at_exit(void) { post_stream_flush_all(); }

int64_t post_stream_seek(post_object *object, int64_t offset, int64_t whence) {
    stream *self = (stream *)object;
    int64_t result = post_stream_flush(object);
    if (result < 0) {
        return result;
    }
    int64_t ahead = whence == SEEK_CUR ? post_stream_available(object) : 0;
    if (__builtin_sub_overflow(offset, ahead, &offset)) {
        return -EINVAL;
    }
    result = result_of(post_descriptor_seek(self->descriptor, offset, (int)whence));
    if (result >= 0) {
        self->start = self->end = 0;
    }
    return result;
}

int64_t post_stream_tell(post_object *object) {
    stream *self = (stream *)object;
    int64_t position = result_of(post_descriptor_seek(self->descriptor, 0, SEEK_CUR));
    if (position < 0) {
        return position;
    }
    return position + (int64_t)self->pending - post_stream_available(object);
}

int64_t post_stream_truncate(post_object *object, int64_t size) {
    stream *self = (stream *)object;
    int64_t result = post_stream_flush(object);
    if (result < 0) {
        return result;
    }
    unread(self);
    return result_of(post_descriptor_truncate(self->descriptor, size));
}

int64_t post_stream_fill(post_object *object) {
    stream *self = (stream *)object;
    int64_t result = post_stream_flush(object);
    if (result < 0) {
        return result;
    }
    size_t kept = self->end - self->start;
    size_t capacity = self->capacity;
    if (kept == capacity || (kept == 0 && capacity > BUFFER_SIZE)) {
        if (!resize_buffer(self, kept == 0 ? BUFFER_SIZE : 2 * capacity)) {
            return -ENOMEM;
        }
    } else if (self->start > 0) {
        memmove(self->data, self->data + self->start, kept);
        self->start = 0;
        self->end = kept;
    }
    for (result = -EINTR; result == -EINTR && !post_interrupt_is_pending;) {
        result = result_of(
            post_descriptor_read(self->descriptor, self->data + kept, self->capacity - kept));
    }
    if (result > 0) {
        self->end += (size_t)result;
    }
    return result;
}

int64_t post_stream_available(const post_object *object) {
    const stream *self = (const stream *)object;
    return (int64_t)(self->end - self->start);
}

int64_t post_stream_byte(const post_object *object, int64_t offset) {
    const stream *self = (const stream *)object;
    return self->data[self->start + (size_t)offset];
}

int64_t post_stream_find_line_end(const post_object *object, int64_t offset, bool returns_too) {
    const stream *self = (const stream *)object;
    size_t size = self->end - self->start - (size_t)offset;
    if (size == 0) {
        return -1;
    }
    const uint8_t *from = self->data + self->start + offset;
    ptrdiff_t found = post_memory_find_either(from, size, '\n', returns_too ? '\r' : '\n');
    return found < 0 ? -1 : offset + found;
}

/* The next `size` bytes. An empty run needs no buffer. */
static const uint8_t *upcoming(const stream *self, int64_t size) {
    return size == 0 ? (const uint8_t *)"" : self->data + self->start;
}

post_object *post_stream_take_bytes(post_object *object, int64_t size) {
    stream *self = (stream *)object;
    post_object *bytes = post_bytes_from_memory(upcoming(self, size), (size_t)size);
    self->start += (size_t)size;
    return bytes;
}

post_object *post_stream_take_text(post_object *object, int64_t size) {
    stream *self = (stream *)object;
    const uint8_t *data = upcoming(self, size);
    if (post_utf8_valid_prefix(data, (size_t)size) < (size_t)size) {
        return NULL;
    }
    self->start += (size_t)size;
    return post_str_from_utf8((const char *)data, (size_t)size);
}

int64_t post_argument_count(void) { return post_argc; }

post_object *post_argument(int64_t index) {
    return post_str_from_system(post_argv[index], strlen(post_argv[index]));
}
