/* The entry point of an executable. Libraries leave this file out. */
#include "post_memory.h"
#include "post_platform.h"

int main(int argc, char **argv) {
    post_argc = argc;
    post_argv = argv;
    post_platform_ignore_broken_pipes();
    post_set_stack_end(post_platform_stack_end());
    int status = post_program();
    post_report_leaks();
    return status;
}
