/* `_sre`: the Python face of the runtime's regular expressions. */
#ifndef CPY_SRE_H
#define CPY_SRE_H

#include "../../interpreter.h"

#include "post_re.h"

typedef struct {
    PyObject ob_base;
    PyObject *source, *numbers, *names; /* a dict of the groups' names, and a tuple of them */
    PyObject *weakrefs;
    post_object *program;
    Py_ssize_t groups;
    int flags;
} sre_pattern;

typedef struct {
    PyVarObject ob_base;
    PyObject *pattern, *subject;
    Py_ssize_t start, end, last_group;
    Py_ssize_t marks[]; /* each group's two ends, or -1 */
} sre_match;

/* A run of searches through one subject. Offsets count its bytes, which for a str are UTF-8. */
typedef struct {
    sre_pattern *pattern;
    PyObject *subject;
    PyObject *encoded; /* null unless indexes differ from offsets */
    Py_buffer view;
    Py_ssize_t start, end; /* indexes */
    Py_ssize_t at, limit;  /* offsets */
    bool must_advance, is_over;
    Py_ssize_t known_index, known_offset; /* the last that were converted */
} sre_search;

/* search.c. One that has begun must be ended. */
bool sre_begin(sre_search *search, PyObject *pattern, PyObject *subject, Py_ssize_t start,
               Py_ssize_t end);
void sre_end(sre_search *search);
/* The next match, or None. `mode` is the engine's. */
PyObject *sre_next(sre_search *search, int mode);
/* Of a str a str, and of any buffer bytes. */
PyObject *sre_part(PyObject *subject, Py_ssize_t start, Py_ssize_t end);

/* match.c */
extern PyTypeObject sre_match_type;
PyObject *sre_group(PyObject *match, Py_ssize_t group, PyObject *absent);
PyObject *sre_groups(PyObject *match, PyObject *absent);
/* A replacement's texts and the numbers of groups, in turn. */
PyObject *sre_template(PyObject *pattern, PyObject *text);
PyObject *sre_expand(PyObject *match, PyObject *template);
/* Takes over the list. */
PyObject *sre_join(PyObject *subject, PyObject *parts);

/* pattern.c */
extern PyTypeObject sre_pattern_type;

#endif
