/* Tracebacks and the exception being handled. */
#include "post_exceptions.h"

#include "post_io.h"
#include "post_text.h"

/* The sites that an exception has passed, innermost first. Its items are the capacity. */
typedef struct trace {
    post_items items;
    post_object *locals; /* null, or a `kept` */
    int64_t used;
    const post_site *sites[];
} trace;

static const post_type trace_type = {
    .id = POST_ID_OPAQUE | POST_IS_PASSIVE,
    .size = offsetof(trace, sites),
    .item_size = sizeof(post_site *),
    .ref_count = 1,
    .ref_offsets = (const uint32_t[]){offsetof(trace, locals)},
};

/* The variables of the frames that an exception has left. They fill it from the end, since the
 * last item is the first to die. */
typedef struct kept {
    post_items items;
    int64_t used;
    post_object *values[];
} kept;

static const post_type kept_type = {
    .id = POST_ID_OPAQUE | POST_IS_PASSIVE | POST_DIES_IN_ORDER,
    .size = offsetof(kept, values),
    .item_size = sizeof(post_object *),
    .item_ref_count = 1,
    .ref_offsets = (const uint32_t[]){0},
};

enum { FIRST_CAPACITY = 4, REPEATS_SHOWN = 3, OUTER_LINES_SHOWN = 1000, INNER_SITES_SHOWN = 10 };

POST_SMALL void post_trace(const post_site *site) {
    post_exception *error = (post_exception *)post_current()->pending;
    if (error == NULL || error->header.count == 0) {
        return;
    }
    trace *frames = (trace *)error->trace;
    if (frames == NULL || frames->used == frames->items.count || post_is_shared(error->trace)) {
        int64_t used = frames == NULL ? 0 : frames->used;
        trace *larger = (trace *)post_new_items(&trace_type, FIRST_CAPACITY + 2 * used);
        if (larger == NULL) {
            return; /* a shorter traceback is better than none */
        }
        if (frames != NULL) {
            memcpy(larger->sites, frames->sites, (size_t)used * sizeof site);
            larger->locals = post_retained(frames->locals);
            post_release(error->trace);
        }
        larger->used = used;
        frames = larger;
        error->trace = &larger->items.header;
    }
    frames->sites[frames->used++] = site;
}

POST_COLD void post_trace_keep(post_object *value) {
    trace *frames = (trace *)((post_exception *)post_current()->pending)->trace;
    if (value == NULL || value->count == 0 || frames == NULL) {
        return;
    }
    kept *locals = (kept *)frames->locals;
    if (locals == NULL || locals->used == locals->items.count || post_is_shared(frames->locals)) {
        int64_t used = locals == NULL ? 0 : locals->used, count = FIRST_CAPACITY + 2 * used;
        post_object *larger = post_new_items(&kept_type, count);
        if (larger == NULL) {
            return;
        }
        if (locals != NULL) {
            post_copy_items(larger, count - used, frames->locals, locals->items.count - used, used,
                            sizeof value);
            post_release(frames->locals);
        }
        locals = (kept *)(frames->locals = larger);
        locals->used = used;
    }
    locals->values[locals->items.count - ++locals->used] = post_retained(value);
}

int64_t post_trace_size(const post_object *error) {
    const trace *frames = (const trace *)((const post_exception *)error)->trace;
    return frames == NULL ? 0 : frames->used;
}

int64_t post_trace_site(const post_object *error, int64_t index) {
    const trace *frames = (const trace *)((const post_exception *)error)->trace;
    bool is_there = index >= 0 && index < post_trace_size(error);
    return is_there ? (int64_t)(uintptr_t)frames->sites[index] : 0;
}

typedef struct printer {
    post_writer text;
    const post_site *previous;
    uint64_t run;   /* how often `previous` has come in a row */
    uint64_t lines; /* written so far */
} printer;

static void write_count(printer *out, const char *before, uint64_t count, const char *after) {
    post_writer_text(&out->text, before);
    /* Not the fast way, whose tables would be in every program. */
    char digits[POST_DECIMAL_MAX + 1], *first = digits + POST_DECIMAL_MAX;
    *first = '\0';
    do {
        *--first = (char)('0' + count % 10);
    } while ((count /= 10) != 0);
    post_writer_text(&out->text, first);
    post_writer_text(&out->text, after);
}

static void end_run(printer *out) {
    if (out->run > REPEATS_SHOWN) {
        uint64_t hidden = out->run - REPEATS_SHOWN;
        write_count(out, "  [Previous line repeated ", hidden,
                    hidden == 1 ? " more time]\n" : " more times]\n");
    }
    out->run = 0;
}

static bool same_line(const post_site *a, const post_site *b) {
    return a->line == b->line && strcmp(a->file, b->file) == 0 &&
           strcmp(a->function, b->function) == 0;
}

/* Recurses only as deep as calls were inlined. */
POST_COLD static void write_site(printer *out, const post_site *site) {
    if (site->caller != NULL) {
        write_site(out, site->caller);
    }
    if (out->previous != NULL && !same_line(site, out->previous)) {
        end_run(out);
    }
    out->previous = site;
    if (++out->run <= REPEATS_SHOWN) {
        post_writer_text(&out->text, "  File \"");
        post_writer_text(&out->text, site->file);
        write_count(out, "\", line ", site->line, ", in ");
        post_writer_text(&out->text, site->function);
        post_writer_text(&out->text, "\n");
        out->lines++;
    }
}

POST_COLD post_object *post_traceback_text(const post_object *error) {
    const trace *frames = (const trace *)((const post_exception *)error)->trace;
    printer out = {.previous = NULL};
    post_writer_start(&out.text);
    for (int64_t left = frames == NULL ? 0 : frames->used; left > 0; left--) {
        /* Mutual recursion goes far deeper than under CPython, and has no runs to collapse. */
        if (out.lines >= OUTER_LINES_SHOWN && left > INNER_SITES_SHOWN) {
            end_run(&out);
            write_count(&out, "  [", (uint64_t)(left - INNER_SITES_SHOWN), " more not shown]\n");
            left = INNER_SITES_SHOWN;
        }
        write_site(&out, frames->sites[left - 1]);
    }
    end_run(&out);
    return post_writer_finish(&out.text);
}

post_object *post_swap_handled(post_object *error) {
    post_object *previous = post_current()->handled;
    post_current()->handled = post_retained(error);
    return previous;
}

post_object *post_current_handled(void) { return post_retained(post_current()->handled); }

POST_COLD static void write_escape(post_writer *out, const uint8_t *surrogate) {
    unsigned point = 0xD000u | (surrogate[1] & 0x3Fu) << 6 | (surrogate[2] & 0x3Fu);
    char escape[] = "\\u0000";
    for (char *digit = escape + 5; point != 0; point >>= 4) {
        *digit-- = "0123456789abcdef"[point & 0xF];
    }
    post_writer_text(out, escape);
}

POST_COLD post_object *post_escape_surrogates(const post_object *text) {
    post_writer out;
    post_writer_start(&out);
    for (int64_t at = 0, size = post_str_size(text), end; at < size; at = end + 3) {
        end = post_str_find_surrogate(text, at);
        post_writer_add(&out, post_str_data(text) + at, (size_t)(end - at));
        if (end < size) {
            write_escape(&out, post_str_data(text) + end);
        }
    }
    return post_writer_finish(&out);
}

POST_COLD static void write_unencodable(printer *out, const post_object *text) {
    /* Those that stand for bytes could have been written. */
    int64_t first = post_str_find_surrogate(text, 0), last;
    for (int64_t at = first; at < post_str_size(text); at = post_str_find_surrogate(text, at + 3)) {
        if (!post_surrogate_is_byte(post_str_data(text) + at)) {
            first = at;
            break;
        }
    }
    last = first;
    while (last + 3 < post_str_size(text) && post_str_find_surrogate(text, last + 3) == last + 3) {
        last += 3;
    }
    uint64_t start = post_utf8_count(post_str_data(text), (size_t)first);
    post_writer_text(&out->text, "UnicodeEncodeError: 'utf-8' codec can't encode character");
    if (last == first) {
        post_writer_text(&out->text, " '");
        write_escape(&out->text, post_str_data(text) + first);
        write_count(out, "' in position ", start, "");
    } else {
        write_count(out, "s in position ", start, "");
        write_count(out, "-", start + (uint64_t)(last - first) / 3, "");
    }
    post_writer_text(&out->text, ": surrogates not allowed");
}

POST_COLD post_object *post_unwritten_summary(int64_t result, const post_object *text,
                                              const post_object *error_class) {
    printer out;
    post_writer_start(&out.text);
    if (result == POST_WRITE_SURROGATE) {
        write_unencodable(&out, text);
    } else if (result == POST_WRITE_CLOSED) {
        post_writer_text(&out.text, "ValueError: I/O operation on closed file.");
    } else {
        post_object *reason = post_write_error_text(-result);
        post_writer_text(&out.text, (const char *)post_str_data(error_class));
        write_count(&out, ": [Errno ", (uint64_t)-result, "] ");
        post_writer_text(&out.text, (const char *)post_str_data(reason));
        post_release(reason);
    }
    return post_writer_finish(&out.text);
}
