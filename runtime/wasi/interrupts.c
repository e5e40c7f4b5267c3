/* WASI has no signals. */
#include "post_interrupts.h"

void post_defer_interrupts(void) {}
void post_stop_deferring_interrupts(void) {}
void post_postpone_interrupts(void) {}
void post_resume_interrupts(void) {}
void post_note_uncaught_interrupt(void) {}
void post_start_interrupts(void) {}
void post_finish_interrupts(void) {}
