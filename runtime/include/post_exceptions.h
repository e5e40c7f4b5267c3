/* Tracebacks and the exception being handled. Arguments are borrowed and results owned. */
#ifndef POST_EXCEPTIONS_H
#define POST_EXCEPTIONS_H

#include "post_core.h"

/* The `File` lines of a traceback, outermost first. */
post_object *post_traceback_text(const post_object *error);
/* Makes `error` the exception being handled and returns the one before. Either may be null. */
post_object *post_swap_handled(post_object *error);
post_object *post_current_handled(void);
/* The text with each lone surrogate as an escape. */
post_object *post_escape_surrogates(const post_object *text);
/* The last line of the report of a write of `text` that gave `result`. */
post_object *post_unwritten_summary(int64_t result, const post_object *text,
                                    const post_object *error_class);
/* The pending exception keeps a variable of a frame that it leaves, as a traceback does. */
void post_trace_keep(post_object *value);

/* A site is given as its address, and as zero where there is none. An exception's count from the
 * innermost. */
int64_t post_trace_size(const post_object *error);
int64_t post_trace_site(const post_object *error, int64_t index);
post_object *post_site_file(int64_t site);
post_object *post_site_function(int64_t site);
int64_t post_site_line(int64_t site);
/* The program's line that called the library, and those that led there. */
int64_t post_calling_site(void);
int64_t post_site_above(int64_t level);
/* The compiler puts these round a call that may ask. The second is given what the first returned.
 */
const post_site *post_enter_site(const post_site *site);
void post_leave_site(const post_site *hidden);

#endif
