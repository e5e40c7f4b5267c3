/* What becomes of an allocation that its caller cannot do without. */
#include "post_io.h"
#include "post_memory.h"
#include "post_platform.h"

bool post_ran_out_of_memory;

void post_out_of_memory(void) {
    static const char message[] = "MemoryError\n";
    post_ran_out_of_memory = true;
    post_stream_rescue_all();
    post_platform_write_error(message, sizeof message - 1);
    post_platform_exit(1);
}

void *post_alloc_slow(size_t size) {
    void *block = post_try_alloc(size);
    if (block == NULL) {
        post_out_of_memory();
    }
    return block;
}
