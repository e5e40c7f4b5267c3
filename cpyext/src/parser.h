/* The state of one call to a PyArg_Parse function. */
#ifndef CPY_PARSER_H
#define CPY_PARSER_H

#include "internal.h"

typedef int (*cpy_converter)(PyObject *, void *);

/* Undoes a conversion, by calling the function with a null object. */
typedef struct cpy_undo {
    struct cpy_undo *earlier;
    cpy_converter function;
    void *target;
} cpy_undo;

enum { CPY_NESTING_MAX = 32 };

typedef struct {
    const char *at;      /* the next unit of the format */
    const char *name;    /* what follows a colon, or null */
    const char *message; /* what follows a semicolon, or null */
    char **names;        /* null unless errors give an argument's name in place of its number */
    va_list targets;
    bool sized; /* `#` units are allowed */
    cpy_undo *undo;
    /* Which argument is being converted, from one, then which item of each nested sequence. */
    int depth;
    Py_ssize_t path[CPY_NESTING_MAX];
} cpy_parser;

/* Converts by the next unit. With a null argument it only steps over the unit and its targets. */
bool cpy_parse_unit(cpy_parser *parser, PyObject *argument);
/* Sets `name` and `message`. */
void cpy_read_ending(cpy_parser *parser);
const char *cpy_group_end(const char *format);

/* Where the unit at `at` ends. */
POST_INLINE const char *cpy_unit_end(const char *at) {
    if (*at == '(') {
        return cpy_group_end(at);
    }
    at += 1 + (at[0] == 'e' && at[1] != 0);
    return at + (*at == '#' || *at == '*' || *at == '!' || *at == '&');
}

#endif
