/* The entry point of an executable. */
#include "system.h"

#include "post_int.h"
#include "post_interrupts.h"
#include "post_memory.h"
#include "post_platform.h"

#include <corecrt_startup.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#ifdef POST_DEBUG
/* After the other destructors: extension modules may hold native values until theirs. */
__attribute__((destructor(101))) static void report_leaks(void) { post_report_leaks(); }
#endif

/* The arguments that `main` is given are in the system's code page, which loses characters. */
int main(void) {
    _configure_wide_argv(_crt_argv_unexpanded_arguments);
    post_argv = calloc((size_t)__argc + 1, sizeof *post_argv);
    for (; post_argv != NULL && post_argc < __argc; post_argc++) {
        post_argv[post_argc] = post_narrow_copy(__wargv[post_argc]);
    }
    /* As CPython does, which shows in what an extension prints. */
    for (int descriptor = 0; descriptor < 3; descriptor++) {
        _setmode(descriptor, _O_BINARY);
    }
    post_set_stack_end(post_platform_stack_end());
#ifdef POST_HAS_HANDLES
    post_int_start(__builtin_frame_address(0));
#endif
    post_start_interrupts();
    return post_program();
}
