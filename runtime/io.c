/* Streams: their lives, and the text that waits to be written. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define _FILE_OFFSET_BITS 64
#include "post_io.h"

#include "post_descriptor.h"
#include "post_interrupts.h"
#include "post_platform.h"
#include "post_text.h"
#include "stream.h"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#elif defined(_WIN32)
#include <stdlib.h>
#endif

enum { CHUNK_SIZE = 8192, PAGE = 4096, POLICY_UNKNOWN = 4 };

static stream standard[] = {
    {.header = {0, &post_stream_type}, .descriptor = STDIN_FILENO, .flush_policy = POLICY_UNKNOWN},
    {.header = {0, &post_stream_type},
     .descriptor = STDOUT_FILENO,
     .flush_policy = POLICY_UNKNOWN,
     .escapes = true},
    {.header = {0, &post_stream_type}, .descriptor = STDERR_FILENO, .flush_policy = POLICY_UNKNOWN},
};

/* A library may open files on several threads at once. */
static stream *files;
static int files_locked;

static void lock_files(void) {
    while (__atomic_exchange_n(&files_locked, 1, __ATOMIC_ACQUIRE)) {
    }
}

static void unlock_files(void) { __atomic_store_n(&files_locked, 0, __ATOMIC_RELEASE); }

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
    int64_t descriptor = -EINTR;
    while (descriptor == -EINTR && !post_must_stop()) {
        descriptor =
            post_outcome(post_descriptor_open((const char *)post_bytes_data(path), flags, 0666));
    }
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

int64_t post_file_create_private(const post_object *path, bool is_fleeting) {
    int flags = O_RDWR | O_CREAT | O_EXCL;
#ifdef _WIN32
    flags |= is_fleeting ? O_TEMPORARY : 0;
#endif
    (void)is_fleeting;
    return post_outcome(post_descriptor_open(post_bytes_text(path), flags, 0600));
}

int64_t post_file_close(int64_t descriptor) {
    return post_outcome(post_descriptor_close((int)descriptor));
}

int64_t post_file_check(int64_t descriptor) {
    return descriptor != (int)descriptor ? -EBADF
                                         : post_outcome(post_descriptor_check((int)descriptor));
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

POST_SMALL static void drop_buffers(stream *self) {
    self->pending = 0;
    if (self->text != NULL) {
        post_free(self->text, CHUNK_SIZE);
    }
    self->text = NULL;
    self->capacity = 0;
    if (self->binary != NULL) {
        self->binary->discard(self);
    }
}

static void destroy(post_object *object) {
    stream *self = (stream *)object;
    lock_files();
    *self->link = self->next;
    if (self->next != NULL) {
        self->next->link = self->link;
    }
    unlock_files();
    KEEP_LOCK(1); /* the passes take it that no other thread runs in a release */
    report_lost_output(post_stream_close(object));
    KEEP_LOCK(-1);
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

bool post_stream_is_owned(const post_object *object) { return ((const stream *)object)->owned; }

bool post_stream_is_terminal(const post_object *object) {
    return post_descriptor_is_terminal(((const stream *)object)->descriptor);
}

/* Without getenv, which would add to every program. */
POST_COLD bool post_output_is_unbuffered(void) {
    static const char name[] = "PYTHONUNBUFFERED=";
    for (char **entry = environ; entry != NULL && *entry != NULL; entry++) {
        const char *value = *entry, *wanted = name;
        for (; *wanted != 0 && *value == *wanted; value++, wanted++) {
        }
        if (*wanted == 0) {
            return value[*value == '0'] != 0;
        }
    }
    return false;
}

POST_SMALL int64_t post_stream_flush_policy(post_object *object) {
    stream *self = (stream *)object;
    if (self->flush_policy == POLICY_UNKNOWN) {
        self->flush_policy = post_output_is_unbuffered() ? POST_WRITE_THROUGH
                             : self->descriptor == STDERR_FILENO || post_stream_is_terminal(object)
                                 ? POST_FLUSH_LINES
                                 : 0;
    }
    return self->flush_policy;
}

void post_stream_set_flush_policy(post_object *object, int64_t policy) {
    ((stream *)object)->flush_policy = (uint8_t)policy;
}

POST_SMALL int64_t post_write_all(stream *self, const uint8_t *data, size_t *size) {
    /* Ctrl-C stops only a write that it cuts short, so that closing a file loses nothing. */
    for (bool is_first = true; *size > 0; is_first = false) {
        int64_t written =
            !is_first && post_must_stop() ? -EINTR : post_outcome(WRITE(self, data, *size));
        if (written >= 0) {
            data += written;
            *size -= (size_t)written;
        } else if (written != -EINTR || post_must_stop()) {
            return written;
        }
    }
    return 0;
}

POST_SMALL static int64_t pass_down(stream *self, const uint8_t *data, size_t size) {
    return self->binary != NULL ? self->binary->write(self, data, size)
                                : post_write_all(self, data, &size);
}

POST_SMALL static int64_t drain(stream *self) {
    post_postpone_interrupts();
    int64_t result = self->pending == 0 ? 0 : pass_down(self, self->text, self->pending);
    /* What fits a page is written whole or not at all. CPython keeps it, for the exit to try. */
    if (result == 0 || self->binary != NULL || self->pending > PAGE) {
        self->pending = 0;
    }
    post_resume_interrupts();
    return result;
}

POST_SMALL __attribute__((noinline)) static int64_t flush(stream *self) {
    int64_t result = drain(self);
    return result < 0 || self->binary == NULL ? result : self->binary->flush(self);
}

POST_SMALL int64_t post_stream_flush(post_object *object) { return flush(in_turn(object)); }

POST_SMALL __attribute__((noinline)) static int64_t write_slowly(stream *self, const uint8_t *data,
                                                                 size_t size) {
    if (self->descriptor < 0) {
        return POST_WRITE_CLOSED;
    }
    if (self->text == NULL && (self->text = post_try_alloc(CHUNK_SIZE)) != NULL) {
        self->capacity = CHUNK_SIZE;
    }
    int64_t result = size > self->capacity - self->pending ? drain(self) : 0;
    if (result < 0) {
        return result;
    }
    if (size >= self->capacity) {
        result = pass_down(self, data, size);
    } else {
        memcpy(self->text + self->pending, data, size);
        __atomic_signal_fence(__ATOMIC_RELEASE);
        self->pending += (uint32_t)size;
    }
    int64_t policy = post_stream_flush_policy(&self->header);
    for (size_t at = 0; result == 0 && (policy & POST_FLUSH_LINES) && at < size; at++) {
        if (data[at] == '\n' || data[at] == '\r') {
            return flush(self);
        }
    }
    bool is_due = (policy & POST_WRITE_THROUGH) || self->pending == self->capacity;
    return result == 0 && is_due ? drain(self) : result;
}

int64_t post_stream_write(post_object *object, const post_object *data, int64_t size) {
    stream *self = in_turn(object);
    if (POST_UNLIKELY((size_t)size >= self->capacity - self->pending || self->flush_policy != 0)) {
        return write_slowly(self, post_item_data(data), (size_t)size);
    }
    post_move(self->text + self->pending, post_item_data(data), (size_t)size);
    __atomic_signal_fence(__ATOMIC_RELEASE);
    self->pending += (uint32_t)size;
    return 0;
}

void post_stream_set_escapes(post_object *object, bool escapes) {
    ((stream *)object)->escapes = escapes;
}

/* The first round only looks for a surrogate that cannot be written. */
POST_SMALL __attribute__((noinline)) static int64_t write_escaped(stream *self, const uint8_t *data,
                                                                  size_t size) {
    int64_t result = 0;
    for (int writes = false; writes <= true; writes++) {
        for (size_t at = 0; at < size && result == 0; at++) {
            uint8_t byte = data[at];
            if (byte == 0xED && data[at + 1] >= 0xA0) {
                if (!self->escapes || !post_surrogate_is_byte(data + at)) {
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
        return write_escaped(in_turn(object), post_item_data(text), (size_t)size);
    }
    return post_stream_write(object, text, size);
}

POST_COLD int64_t post_stream_close(post_object *object) {
    stream *self = in_turn(object);
    if (self->descriptor < 0) {
        return 0;
    }
    int64_t result = flush(self);
    if (self->owned && post_descriptor_close(self->descriptor) < 0 && errno != EINTR &&
        result == 0) {
        result = -errno;
    }
    self->descriptor = -1;
    drop_buffers(self);
    return result;
}

POST_SMALL static int64_t settle(stream *self) {
    if (IS_BUSY(self)) {
        return 0;
    }
    int64_t result = flush(self);
    if (self->header.count == 0) {
        drop_buffers(self);
    }
    return result;
}

POST_COLD int64_t post_stream_flush_all(void) {
    KEEP_LOCK(1);
    lock_files();
    for (stream *file = files; file != NULL; file = file->next) {
        report_lost_output(settle(file));
    }
    unlock_files();
    int64_t result = settle(&standard[STDOUT_FILENO]);
    settle(&standard[STDERR_FILENO]);
    settle(&standard[STDIN_FILENO]);
    KEEP_LOCK(-1);
    return result;
}

POST_INLINE void rescue(stream *self) {
    if (!IS_BUSY(self)) {
        flush(self);
    }
}

POST_COLD void post_stream_rescue_all(void) {
    KEEP_LOCK(1);
    for (stream *file = files_locked ? NULL : files; file != NULL; file = file->next) {
        rescue(file);
    }
    rescue(&standard[STDOUT_FILENO]);
    rescue(&standard[STDERR_FILENO]);
    KEEP_LOCK(-1);
}

#ifdef POST_HAS_THREADS
void post_stream_each(void (*visit)(stream *)) {
    for (stream *file = files; file != NULL; file = file->next) {
        visit(file);
    }
    for (size_t at = 0; at < sizeof standard / sizeof *standard; at++) {
        visit(&standard[at]);
    }
}
#endif

/* For a library, and for a program that ends without returning. */
__attribute__((destructor)) static void flush_at_exit(void) { post_stream_flush_all(); }

int64_t post_argument_count(void) { return post_argc; }

post_object *post_argument(int64_t index) {
    return post_str_from_system(post_argv[index], strlen(post_argv[index]));
}
