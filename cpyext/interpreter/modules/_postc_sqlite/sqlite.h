/* SQLite's handles as objects. ../../python/_sqlite3.py builds the DB-API on them. */
#ifndef CPY_SQLITE_H
#define CPY_SQLITE_H

#include "../primitives.h"

#include <sqlite3.h>

typedef struct {
    PyObject ob_base;
    sqlite3 *handle; /* null once it is closed */
    PyObject *authorizer, *progress, *tracer;
} database;
#define DATABASE(object) ((database *)(object))

/* Raises the last error on `handle`, or else the one that `code` stands for. Gives null. */
PyObject *cpy_sqlite_error(sqlite3 *handle, int code);
static inline PyObject *cpy_sqlite_outcome(sqlite3 *handle, int code) {
    return code == SQLITE_OK ? Py_None : cpy_sqlite_error(handle, code);
}

/* statements.c. Each takes over the handle. */
PyObject *cpy_sqlite_statement(PyObject *owner, sqlite3_stmt *handle);
PyObject *cpy_sqlite_blob(PyObject *owner, sqlite3_blob *handle);

/* What an object is to SQLite. */
typedef struct {
    int kind; /* zero if it has no such form */
    long long integer;
    double real;
    Py_buffer bytes;
} cpy_sqlite_value;
bool cpy_sqlite_read(PyObject *object, cpy_sqlite_value *value);
PyObject *cpy_sqlite_object(sqlite3_value *value);

/* callbacks.c: methods of an open database. */
extern bool cpy_sqlite_shows_errors;
PyObject *cpy_sqlite_define(PyObject *self, PyObject *args);
PyObject *cpy_sqlite_collate(PyObject *self, PyObject *args);
PyObject *cpy_sqlite_set_authorizer(PyObject *self, PyObject *args);
PyObject *cpy_sqlite_set_progress(PyObject *self, PyObject *args);
PyObject *cpy_sqlite_set_tracer(PyObject *self, PyObject *args);

#endif
