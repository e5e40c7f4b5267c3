/* Ctrl-C. It ends an executable at once, with its output written, unless the program has code to
 * run first. Then it waits to be raised as KeyboardInterrupt. A library leaves it to its host. */
#ifndef POST_INTERRUPTS_H
#define POST_INTERRUPTS_H

#include "post_core.h"

extern volatile int post_interrupt_is_pending;

/* Whether one was waiting. The caller raises it. */
bool post_take_interrupt(void);
/* From now on one waits: until the next if `patiently`, and otherwise for a second at most. */
void post_defer_interrupts(bool patiently);
/* The program is ending because of a KeyboardInterrupt. */
void post_note_uncaught_interrupt(void);

/* `main` calls these round the program. */
void post_start_interrupts(void);
void post_finish_interrupts(void);

#endif
