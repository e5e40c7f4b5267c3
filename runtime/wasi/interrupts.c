/* WASI has no signals. */
#include "post_interrupts.h"

void post_defer_interrupts(bool patiently) { (void)patiently; }
void post_note_uncaught_interrupt(void) {}
void post_start_interrupts(void) {}
void post_finish_interrupts(void) {}
