/* Ctrl-C on Windows, where a handler has a thread of its own. */
#include "system.h"

#include "post_interrupts.h"
#include "post_io.h"
#include "post_platform.h"

static volatile bool is_watched, is_deferred, is_ending;
/* Held while a stream is not fit to be flushed. */
static CRITICAL_SECTION streams;

/* Unless it returns true, the system ends the program. */
static BOOL WINAPI handle(DWORD event) {
    static const char message[] = "KeyboardInterrupt\r\n";
    if (event == CTRL_C_EVENT && is_deferred) {
        __atomic_fetch_or(&post_interrupt_is_pending, POST_INTERRUPTED, __ATOMIC_RELAXED);
        return true;
    }
    if (event == CTRL_C_EVENT && !is_ending) {
        is_ending = true;
        EnterCriticalSection(&streams);
        post_stream_rescue_all();
        post_platform_write_error(message, sizeof message - 1);
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    }
    return false;
}

void post_start_interrupts(void) {
    InitializeCriticalSection(&streams);
    is_watched = true;
    SetConsoleCtrlHandler(handle, true);
}

void post_defer_interrupts(void) { is_deferred = true; }
void post_stop_deferring_interrupts(void) { is_deferred = false; }

void post_postpone_interrupts(void) {
    if (is_watched) {
        EnterCriticalSection(&streams);
    }
}

void post_resume_interrupts(void) {
    if (is_watched) {
        LeaveCriticalSection(&streams);
    }
}

/* The exit status says it all. */
void post_note_uncaught_interrupt(void) {}
void post_finish_interrupts(void) {}
