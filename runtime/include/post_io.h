/* Buffered streams over file descriptors. Arguments are borrowed and results owned. An integer
 * result below zero is a negated errno. */
#ifndef POST_IO_H
#define POST_IO_H

#include "post_core.h"

/* Bits of post_file_open's `access`. */
enum {
    POST_OPEN_READ = 1,
    POST_OPEN_WRITE = 2,
    POST_OPEN_CREATE = 4,
    POST_OPEN_TRUNCATE = 8,
    POST_OPEN_APPEND = 16,
    POST_OPEN_EXCLUSIVE = 32,
};

/* Bits of a flush policy: `line_buffering` and `write_through`. */
enum { POST_FLUSH_LINES = 1, POST_WRITE_THROUGH = 2 };

/* What a write returns when it has written nothing, and it is not the system's fault. */
enum { POST_WRITE_CLOSED = 1, POST_WRITE_SURROGATE };

/* An error's number may have Windows's own code above the errno, which is in the bits below this.
 */
enum { POST_WINDOWS_ERROR_SHIFT = 16 };

extern const post_type post_stream_type;

/* Returns a descriptor. `path` is a bytes object. */
int64_t post_file_open(const post_object *path, int64_t access);
/* A new file that only its owner can use. Windows cannot remove one that is open, so there it goes
 * when it is closed, if it `is_fleeting`. */
int64_t post_file_create_private(const post_object *path, bool is_fleeting);
int64_t post_file_close(int64_t descriptor);
/* Zero if the descriptor is open and is not a directory. */
int64_t post_file_check(int64_t descriptor);
/* The system's text for an error. On Linux it is glibc's, with every C library. */
post_object *post_error_text(int64_t code);
post_object *post_write_error_text(int64_t code);

/* What PYTHONUNBUFFERED asks of standard output and error. */
bool post_output_is_unbuffered(void);

/* The stream is flushed when it dies or the program ends, and closes a descriptor that it owns. */
post_object *post_stream_new(int64_t descriptor, bool owned);
/* Standard input, output or error, which are immortal. */
post_object *post_stream_standard(int64_t descriptor);
/* -1 once the stream is closed. */
int64_t post_stream_descriptor(const post_object *object);
bool post_stream_is_owned(const post_object *object);
bool post_stream_is_terminal(const post_object *object);
int64_t post_stream_flush_policy(post_object *object);
void post_stream_set_flush_policy(post_object *object, int64_t policy);

/* The text layer. `data` is any object whose items are bytes. */
int64_t post_stream_write(post_object *object, const post_object *data, int64_t size);
int64_t post_stream_write_text(post_object *object, const post_object *text);
/* Whether that treats surrogates as "surrogateescape" does. At first only standard output's does.
 */
void post_stream_set_escapes(post_object *object, bool escapes);
/* Of both layers. */
int64_t post_stream_flush(post_object *object);
int64_t post_stream_close(post_object *object);
/* For the end of a program: flushes every stream and frees the standard ones' buffers. Returns
 * standard output's result; the failures of other streams are reported on standard error. */
int64_t post_stream_flush_all(void);
/* Writes what is waiting, for a program that is ending at any point, even in a signal's handler. */
void post_stream_rescue_all(void);

/* The binary layer. A size of zero is for no buffer, and one below zero for the file's own. */
int64_t post_stream_set_buffer(post_object *object, int64_t size, bool is_writable);
int64_t post_stream_buffer_size(post_object *object);
int64_t post_stream_write_binary(post_object *object, const post_object *data, int64_t size);
int64_t post_stream_flush_binary(post_object *object);
int64_t post_stream_seek(post_object *object, int64_t offset, int64_t whence);
int64_t post_stream_tell(post_object *object);
/* The stream is flushed. */
int64_t post_stream_truncate(post_object *object, int64_t size);
/* A guess, which is zero for a pipe. */
int64_t post_stream_size_left(post_object *object);

/* How many bytes are read ahead. */
int64_t post_stream_available(const post_object *object);
/* When none are, these read once, into the buffer or past it. They return how much came. */
int64_t post_stream_fill(post_object *object);
int64_t post_stream_read(post_object *object, post_object *bytes);
/* When some are, these use no more than that. The line's size is zero if its end is not there. */
int64_t post_stream_line_size(const post_object *object);
post_object *post_stream_peek(const post_object *object, int64_t size);
post_object *post_stream_take(post_object *object, int64_t size);

int64_t post_argument_count(void);
post_object *post_argument(int64_t index);

#endif
