/* Ctrl-C, where it is a signal. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "post_interrupts.h"

#include "post_io.h"
#include "post_platform.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t was_received, is_uncaught, is_postponed;
static POST_PER_THREAD volatile sig_atomic_t postponements;
static bool is_watched;
/* Volatile, so that only a program that defers has the code. */
static void (*volatile at_end)(void);

/* With no SA_RESTART, a read or a sleep returns. */
POST_COLD static void handle(int number, void (*handler)(int), int flags,
                             struct sigaction *previous) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_NODEFER | flags};
    sigaction(number, &action, previous);
}

/* A shell stops its script only if the signal itself ended the program. */
POST_COLD static void report_and_end(int number) {
    static const char message[] = "KeyboardInterrupt\n";
    post_interrupt_is_pending = is_postponed = postponements != 0;
    if (is_postponed) {
        return;
    }
    post_stream_rescue_all();
    post_platform_write_error(message, sizeof message - 1);
    kill(getpid(), number);
}

void post_postpone_interrupts(void) { postponements++; }

POST_SMALL void post_resume_interrupts(void) {
    if (--postponements == 0 && POST_UNLIKELY(is_postponed)) {
        report_and_end(SIGINT);
    }
}

POST_COLD static void defer(int number) {
    (void)number;
    was_received = true;
    __atomic_fetch_or(&post_interrupt_is_pending, POST_INTERRUPTED, __ATOMIC_RELAXED);
}

POST_COLD static void finish(void) {
    if (is_uncaught) {
        handle(SIGINT, SIG_DFL, 0, NULL);
        kill(getpid(), SIGINT);
    }
}

POST_COLD void post_start_interrupts(void) {
    struct sigaction previous;
    handle(SIGINT, report_and_end, SA_RESETHAND, &previous);
    /* A shell starts a background job so. */
    is_watched = previous.sa_handler != SIG_IGN;
    if (!is_watched) {
        sigaction(SIGINT, &previous, NULL);
    }
}

POST_COLD void post_defer_interrupts(void) {
    if (is_watched) {
        handle(SIGINT, defer, 0, NULL);
        at_end = finish;
    }
}

POST_COLD void post_stop_deferring_interrupts(void) {
    if (is_watched) {
        handle(SIGINT, report_and_end, SA_RESETHAND, NULL);
    }
    if (post_take_interrupt() && is_watched) {
        kill(getpid(), SIGINT);
    }
}

POST_COLD void post_finish_interrupts(void) {
    if (at_end != NULL) {
        at_end();
    }
}

void post_note_uncaught_interrupt(void) { is_uncaught = was_received; }
