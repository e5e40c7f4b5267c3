/* Preloaded, this refuses one request for memory. FAILING_REQUEST is its number, from 1.
 *
 * With 0, none is refused. Standard error then gets the number of each request that comes from a
 * new chain of calls, and at last their count. After a crash it gets the chain that crashed.
 * A program's scaffolding can keep its own requests out: it writes `1` over FAILING_IS_PAUSED. */
#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

enum { DEPTH = 12, CHAIN_BITS = 24 };

static long requests, failing = -1;
static const char *is_paused = "0";
static bool is_seen[1 << CHAIN_BITS];

static void report_crash(int number) {
    void *frames[DEPTH];
    backtrace_symbols_fd(frames, backtrace(frames, DEPTH), 2);
    signal(number, SIG_DFL);
    raise(number);
}

/* The loader makes its own requests before this, and so does the first backtrace. */
__attribute__((constructor)) static void start(void) {
    void *frame;
    backtrace(&frame, 1);
    signal(SIGSEGV, report_crash);
    signal(SIGABRT, report_crash);
    failing = atol(getenv("FAILING_REQUEST"));
    is_paused = getenv("FAILING_IS_PAUSED");
    requests = 0;
}

__attribute__((destructor)) static void report(void) {
    if (failing == 0) {
        fprintf(stderr, "\nrequests %ld\n", requests);
    }
}

static void note_chain(void) {
    void *frames[DEPTH];
    uint64_t hash = 0;
    for (int at = backtrace(frames, DEPTH); at-- > 0;) {
        hash = (hash + (uintptr_t)frames[at]) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    bool *seen = &is_seen[hash >> (64 - CHAIN_BITS)];
    if (!*seen) {
        *seen = true;
        fprintf(stderr, "\nnew chain %ld\n", requests);
    }
}

static bool refuses(void) {
    if (*is_paused == '1') {
        return false;
    }
    requests++;
    if (failing == 0) {
        note_chain();
    }
    if (requests != failing) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) { return refuses() ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return refuses() ? NULL : __libc_calloc(count, size); }
void *realloc(void *memory, size_t size) { return refuses() ? NULL : __libc_realloc(memory, size); }
