/* The platform layer for bare metal: one thread, and the firmware's hook for both output streams.
 */
#include "../library/library.h"
#include "bare.h"
#include "post_io.h"
#include "post_platform.h"
#include "post_text.h"

enum { LINUX_EIO = 5 };

static void (*write_hook)(const char *text, size_t size);
static uintptr_t stack_end;

void post_library_start(void *heap, size_t heap_size, void (*write)(const char *, size_t),
                        const void *stack_limit) {
    post_heap_start(heap, heap_size);
    write_hook = write;
    stack_end = (uintptr_t)stack_limit;
}

void post_platform_write_error(const char *text, size_t size) {
    if (write_hook != NULL && size != 0) {
        write_hook(text, size);
    }
}

void post_platform_exit(int status) {
    (void)status;
    __builtin_trap();
}

void post_thread_stack(uintptr_t *low, uintptr_t *high) {
    *low = stack_end;
    *high = stack_end == 0 ? 0 : UINTPTR_MAX;
}

void post_library_lock(void) {}
void post_library_unlock(void) {}
void post_at_thread_exit(void (*clean_up)(void)) { (void)clean_up; }

/* The standard streams have no buffer and no state. */
const post_type post_stream_type = {.id = POST_ID_OPAQUE, .size = sizeof(post_object)};
static const post_object standard[] = {
    {0, &post_stream_type}, {0, &post_stream_type}, {0, &post_stream_type}};

post_object *post_stream_standard(int64_t descriptor) {
    return (post_object *)&standard[descriptor];
}
int64_t post_stream_descriptor(const post_object *object) { return object - standard; }

int64_t post_stream_write(post_object *object, const post_object *data, int64_t size) {
    if (object == &standard[0]) {
        return -LINUX_EIO;
    }
    post_platform_write_error((const char *)post_item_data(data), (size_t)size);
    return 0;
}

int64_t post_stream_write_text(post_object *object, const post_object *text) {
    size_t size = (size_t)post_str_size(text);
    if (post_utf8_valid_prefix(post_item_data(text), size) < size) {
        return POST_WRITE_SURROGATE;
    }
    return post_stream_write(object, text, (int64_t)size);
}

int64_t post_stream_flush(post_object *object) {
    (void)object;
    return 0;
}

int64_t post_stream_write_binary(post_object *object, const post_object *data, int64_t size) {
    return post_stream_write(object, data, size);
}

int64_t post_stream_flush_binary(post_object *object) { return post_stream_flush(object); }

bool post_output_is_unbuffered(void) { return false; }

int64_t post_stream_flush_all(void) { return 0; }

/* The messages would take flash, and nothing here sets errno but an extension. */
post_object *post_error_text(int64_t code) {
    post_writer text;
    post_writer_start(&text);
    post_writer_text(&text, "Error ");
    post_writer_decimal(&text, (uint64_t)code);
    return post_writer_finish(&text);
}

post_object *post_write_error_text(int64_t code) {
    static const char text[] = "Input/output error";
    (void)code;
    return post_str_from_utf8(text, sizeof text - 1);
}
