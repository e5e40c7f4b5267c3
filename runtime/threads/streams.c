/* Threads that share a stream. One that calls the system lets go of the global lock, and the others
 * queue until it is back. Between such calls the global lock keeps them out. */
#ifndef POST_HAS_THREADS
#define POST_HAS_THREADS
#endif
#include "threads.h"

#include "../stream.h"
#include "post_clock.h"
#include "post_descriptor.h"

enum { MOST_NAPS = 1000 };

POST_PER_THREAD unsigned post_stream_keeps_lock;

static unsigned writers;

static void announce(stream *self) {
    if (self->served != self->tickets) {
        int code = errno;
        self->changes++;
        post_announce_change(&self->changes, true);
        errno = code;
    }
}

void post_stream_queue(stream *self) {
    /* The rest of a line goes first, so that what one `print` writes stays together. */
    bool is_in_line = self->pending != 0 ? self->text[self->pending - 1] != '\n' : self->was_cut;
    if (post_stream_keeps_lock != 0 || (is_in_line && !self->is_busy)) {
        return;
    }
    for (uint32_t ticket = self->tickets++; self->is_busy || ticket != self->served;) {
        uint32_t seen = self->changes;
        bool was_held = post_lock_pause();
        post_await_change(&self->changes, seen, -1);
        post_lock_resume(was_held);
    }
    self->served++;
    announce(self);
}

/* With no buffer to guard, one thread may read while another writes or closes. */
int64_t post_stream_transfer(stream *self, uint8_t *data, size_t size, bool writes) {
    int descriptor = self->descriptor;
    bool lets_go = post_stream_keeps_lock == 0 && post_lock_is_held();
    bool guards = lets_go && (!self->is_raw || self->pending != 0);
    if (lets_go) {
        self->is_busy |= guards;
        self->was_cut = self->pending != 0 && self->pending == self->capacity &&
                        self->text[self->pending - 1] != '\n';
        writers += writes;
        post_lock_release();
    }
    int64_t result = writes ? post_descriptor_write(descriptor, data, size)
                            : post_descriptor_read(descriptor, data, size);
    if (lets_go) {
        post_lock_take();
        writers -= writes;
    }
    if (guards) {
        self->is_busy = false;
        announce(self);
    }
    return result;
}

static void block(stream *self) { self->tickets++; }

void post_stream_await_writes(void) {
    post_stream_each(block);
    for (int naps = 0; writers != 0 && naps < MOST_NAPS; naps++) {
        post_lock_release();
        post_clock_sleep(POST_MILLISECOND);
        post_lock_take();
    }
}

/* The system may still be using the buffers of one that is busy, so those are left to it. */
static void abandon(stream *self) {
    if (self->is_busy) {
        self->text = NULL;
        self->binary = NULL;
        self->capacity = self->pending = 0;
    }
    self->is_busy = false;
    self->served = self->tickets;
}

void post_stream_abandon_calls(void) {
    post_stream_each(abandon);
    writers = 0;
}
