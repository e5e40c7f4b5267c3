/* Ctrl-C, and a lack of memory for a small object. Each ends an executable at once, with its output
 * written, unless the program has code to run first. Then it waits for a poll to raise it. A
 * library leaves Ctrl-C to its host. */
#ifndef POST_INTERRUPTS_H
#define POST_INTERRUPTS_H

#include "post_core.h"

/* Bits of the flag. */
enum { POST_INTERRUPTED = 1, POST_SHORT_OF_MEMORY = 2, POST_SIGNALLED = 4, POST_LOCK_WANTED = 8 };

extern volatile int post_interrupt_is_pending;
/* Set on each thread but the main one. */
extern _Thread_local bool post_ignores_signals;

/* A poll. A backend may read the flag itself. */
bool post_has_interrupt(void);
/* Whether Ctrl-C was waiting. The caller raises it. */
bool post_take_interrupt(void);
bool post_is_short_of_memory(void);
/* Whether a long call should come back, for the calling thread to raise or to run a handler. */
bool post_is_interrupted(void);
/* The same for a call that cannot be taken up again, and so leaves a signal's handler waiting. */
POST_INLINE bool post_must_stop(void) {
#ifdef POST_HAS_THREADS
    if (post_ignores_signals) {
        return false;
    }
#endif
    return post_interrupt_is_pending & (POST_INTERRUPTED | POST_SHORT_OF_MEMORY);
}

/* Between these Ctrl-C waits for a poll. */
void post_defer_interrupts(void);
void post_stop_deferring_interrupts(void);
/* Between these, which nest, a stream is not fit to be flushed, so the end must wait. */
void post_postpone_interrupts(void);
void post_resume_interrupts(void);
/* The program is ending because of a KeyboardInterrupt. */
void post_note_uncaught_interrupt(void);

/* `main` calls these round the program. */
void post_start_interrupts(void);
void post_finish_interrupts(void);

/* Between these some memory is held back, which lets the program reach a poll when the rest is
 * gone. */
void post_keep_reserve(void);
void post_stop_keeping_reserve(void);
/* For the handlers of a MemoryError that is being raised. It is taken again when there is room. */
void post_release_reserve(void);
/* Spends the reserve, if there is one, and has the next poll raise. */
void post_run_short(void);
bool post_has_room(int64_t size);

#endif
