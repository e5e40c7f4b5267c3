/* Ctrl-C, where it is a signal. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "post_interrupts.h"

#include "post_io.h"
#include "post_platform.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t was_received, is_uncaught;
static bool is_watched, is_patient;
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
    post_stream_rescue_all();
    post_platform_write_error(message, sizeof message - 1);
    kill(getpid(), number);
}

POST_COLD static void end_if_pending(int number) {
    (void)number;
    if (post_interrupt_is_pending) {
        handle(SIGINT, SIG_DFL, 0, NULL);
        report_and_end(SIGINT);
    }
}

POST_COLD static void defer(int number) {
    end_if_pending(number);
    post_interrupt_is_pending = was_received = true;
    if (!is_patient) {
        handle(SIGALRM, end_if_pending, 0, NULL);
        alarm(1);
    }
}

POST_COLD static void finish(void) {
    if (is_uncaught) {
        handle(SIGINT, SIG_DFL, 0, NULL);
        kill(getpid(), SIGINT);
    }
    end_if_pending(SIGINT);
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

POST_COLD void post_defer_interrupts(bool patiently) {
    is_patient = patiently;
    if (is_watched) {
        handle(SIGINT, defer, 0, NULL);
        at_end = finish;
    }
}

POST_COLD void post_finish_interrupts(void) {
    if (at_end != NULL) {
        at_end();
    }
}

void post_note_uncaught_interrupt(void) { is_uncaught = was_received; }
