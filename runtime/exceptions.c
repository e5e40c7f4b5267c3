/* Tracebacks and the exception being handled. */
#include "post_exceptions.h"

#include "post_text.h"

/* The sites that an exception has passed, innermost first. Its items are the capacity. */
typedef struct trace {
    post_items items;
    int64_t used;
    const post_site *sites[];
} trace;

static const post_type trace_type = {
    .id = POST_ID_OPAQUE,
    .size = offsetof(trace, sites),
    .item_size = sizeof(post_site *),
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
            post_release(error->trace);
        }
        larger->used = used;
        frames = larger;
        error->trace = &larger->items.header;
    }
    frames->sites[frames->used++] = site;
}

typedef struct printer {
    post_writer text;
    const post_site *previous;
    uint64_t run;   /* how often `previous` has come in a row */
    uint64_t lines; /* written so far */
} printer;

static void write_count(printer *out, const char *before, uint64_t count, const char *after) {
    post_writer_text(&out->text, before);
    post_writer_decimal(&out->text, count);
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
