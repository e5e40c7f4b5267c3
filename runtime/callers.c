/* The lines that led to a call, for the programs that ask: see src/passes/callers.rs. */
#include "post_exceptions.h"

#include "post_text.h"

/* A ring, so it has the innermost however deep the calls go. */
enum { KEPT = 128 };

static POST_PER_THREAD struct {
    size_t depth;
    const post_site *sites[KEPT];
} own;

const post_site *post_enter_site(const post_site *site) {
    const post_site **place = &own.sites[own.depth++ % KEPT], *hidden = *place;
    *place = site;
    return hidden;
}

void post_leave_site(const post_site *hidden) { own.sites[--own.depth % KEPT] = hidden; }

int64_t post_site_above(int64_t level) {
    bool is_known = level >= 0 && level < KEPT && (uint64_t)level < own.depth;
    return is_known ? (int64_t)(uintptr_t)own.sites[(own.depth - 1 - (size_t)level) % KEPT] : 0;
}

int64_t post_calling_site(void) { return post_site_above(0); }

static const post_site *site_at(int64_t address) { return (const post_site *)(uintptr_t)address; }

static post_object *str_of(const char *text) { return post_str_from_utf8(text, strlen(text)); }

post_object *post_site_file(int64_t site) { return str_of(site_at(site)->file); }

post_object *post_site_function(int64_t site) { return str_of(site_at(site)->function); }

int64_t post_site_line(int64_t site) { return site_at(site)->line; }
