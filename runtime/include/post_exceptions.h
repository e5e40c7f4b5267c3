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

#endif
