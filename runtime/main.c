/* The entry point of an executable. Libraries leave this file out. */
#include "post_int.h"
#include "post_interrupts.h"
#include "post_memory.h"
#include "post_platform.h"

#ifdef POST_DEBUG
/* After the other destructors: extension modules may hold native values until theirs. */
__attribute__((destructor(101))) static void report_leaks(void) { post_report_leaks(); }
#endif

int main(int argc, char **argv) {
    post_argc = argc;
    post_argv = argv;
    post_platform_ignore_broken_pipes();
    post_set_stack_end(post_platform_stack_end());
#ifdef POST_HAS_HANDLES
    post_int_start(__builtin_frame_address(0));
#endif
    post_start_interrupts();
    int status = post_program();
    post_finish_interrupts();
    return status;
}
