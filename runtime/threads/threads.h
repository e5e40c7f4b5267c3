/* What the files of this folder share. */
#ifndef POST_THREADS_PARTS_H
#define POST_THREADS_PARTS_H

#include "post_threads.h"

enum { POST_MILLISECOND = 1000000 };

/* waiting.c. Waits while the word is `seen`, or less long. Below zero is no limit. */
void post_await_change(uint32_t *word, uint32_t seen, int64_t nanoseconds);
void post_announce_change(uint32_t *word, bool to_all);

/* lock.c. Makes the calling thread the main one, and the only one that the lock knows. */
void post_lock_adopt(void);
/* After the second, a thread that has called the first waits for ever in place of taking it. */
void post_lock_accept_closing(void);
void post_lock_close(void);

/* streams.c. Gives the writes that are under way some time to end, and lets none begin. */
void post_stream_await_writes(void);
/* Frees the streams of the threads that will never run again. */
void post_stream_abandon_calls(void);

#endif
