/* A connection, and the module. */
#include "sqlite.h"

#define HANDLE (DATABASE(self)->handle)

PyObject *cpy_sqlite_error(sqlite3 *handle, int code) {
    bool is_latest = handle != NULL && sqlite3_errcode(handle) == (code & 0xFF);
    const char *text = is_latest ? sqlite3_errmsg(handle) : sqlite3_errstr(code);
    return cpy_interpreter->call("_postc.sqlite.errors", "raise_error", "iN",
                                 is_latest ? sqlite3_extended_errcode(handle) : code,
                                 PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace"));
}

/* `Database(path, is_uri, milliseconds)` */
static PyObject *database_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    const char *path;
    int is_uri, patience;
    PyObject *self =
        PyArg_ParseTuple(args, "ypi", &path, &is_uri, &patience) ? type->tp_alloc(type, 0) : NULL;
    if (self == NULL) {
        return NULL;
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | (is_uri ? SQLITE_OPEN_URI : 0);
    int code = WAITING(sqlite3_open_v2(path, &HANDLE, flags, NULL));
    if (cpy_sqlite_outcome(HANDLE, code ?: sqlite3_busy_timeout(HANDLE, patience)) == NULL) {
        Py_CLEAR(self);
    }
    return self;
}

static PyObject *database_close(PyObject *self, PyObject *Py_UNUSED(args)) {
    sqlite3 *handle = HANDLE;
    HANDLE = NULL;
    WAITING(sqlite3_close_v2(handle));
    Py_RETURN_NONE;
}

static int database_traverse(PyObject *self, visitproc visit, void *arg) {
    return cpy_visit_or_clear(&DATABASE(self)->authorizer, visit, arg)
               ?: cpy_visit_or_clear(&DATABASE(self)->progress, visit, arg)
                      ?: cpy_visit_or_clear(&DATABASE(self)->tracer, visit, arg);
}
static int database_clear(PyObject *self) { return database_traverse(self, NULL, NULL); }

static void database_dealloc(PyObject *self) {
    database_close(self, NULL);
    database_clear(self);
    cpy_free_object(self);
}

/* Gives the first statement in the bytes from an offset on, and the offset after it. */
static PyObject *database_prepare(PyObject *self, PyObject *args) {
    PyObject *text;
    Py_ssize_t start;
    if (!PyArg_ParseTuple(args, "Sn", &text, &start)) {
        return NULL;
    }
    sqlite3_stmt *statement;
    const char *first = PyBytes_AS_STRING(text), *rest;
    int code = WAITING(sqlite3_prepare_v2(HANDLE, first + start, -1, &statement, &rest));
    return code != SQLITE_OK ? cpy_sqlite_error(HANDLE, code)
                             : Py_BuildValue("Nn", cpy_sqlite_statement(self, statement),
                                             (Py_ssize_t)(rest - first));
}

static PyObject *database_open_blob(PyObject *self, PyObject *args) {
    const char *name, *table, *column;
    long long row;
    int writes;
    sqlite3_blob *blob;
    if (!PyArg_ParseTuple(args, "sssLp", &name, &table, &column, &row, &writes)) {
        return NULL;
    }
    int code = WAITING(sqlite3_blob_open(HANDLE, name, table, column, row, writes, &blob));
    return code == SQLITE_OK ? cpy_sqlite_blob(self, blob) : cpy_sqlite_error(HANDLE, code);
}

static PyObject *database_limit(PyObject *self, PyObject *args) {
    int category, limit;
    return PyArg_ParseTuple(args, "ii", &category, &limit)
               ? PyLong_FromLong(sqlite3_limit(HANDLE, category, limit))
               : NULL;
}

/* For the options that are switches. */
static PyObject *database_configure(PyObject *self, PyObject *args) {
    int option, wanted, state;
    return PyArg_ParseTuple(args, "ii", &option, &wanted) &&
                   cpy_sqlite_outcome(HANDLE, sqlite3_db_config(HANDLE, option, wanted, &state))
               ? cpy_bool(state)
               : NULL;
}

/* None if it cannot. */
static PyObject *database_serialize(PyObject *self, PyObject *args) {
    const char *name;
    sqlite3_int64 size = -1;
    if (!PyArg_ParseTuple(args, "s", &name)) {
        return NULL;
    }
    unsigned char *data = WAITING(sqlite3_serialize(HANDLE, name, &size, 0));
    PyObject *bytes =
        data == NULL ? Py_None : PyBytes_FromStringAndSize((char *)data, (Py_ssize_t)size);
    sqlite3_free(data);
    return bytes;
}

static PyObject *database_deserialize(PyObject *self, PyObject *args) {
    const char *name;
    PyObject *bytes;
    if (!PyArg_ParseTuple(args, "sS", &name, &bytes)) {
        return NULL;
    }
    Py_ssize_t size = Py_SIZE(bytes);
    unsigned char *copy = sqlite3_malloc64((sqlite3_uint64)size + 1);
    if (copy == NULL) {
        return PyErr_NoMemory();
    }
    memcpy(copy, PyBytes_AS_STRING(bytes), (size_t)size);
    unsigned flags = SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE;
    return cpy_sqlite_outcome(HANDLE,
                              WAITING(sqlite3_deserialize(HANDLE, name, copy, size, size, flags)));
}

/* `backup(target, name, pages, report)` calls `report(code, remaining, total)` after each step. */
static PyObject *database_backup(PyObject *self, PyObject *args) {
    PyObject *other, *report;
    const char *name;
    int pages, code;
    if (!PyArg_ParseTuple(args, "O!siO", Py_TYPE(self), &other, &name, &pages, &report)) {
        return NULL;
    }
    sqlite3 *target = DATABASE(other)->handle;
    sqlite3_backup *backup = WAITING(sqlite3_backup_init(target, "main", HANDLE, name));
    if (backup == NULL) {
        return cpy_sqlite_error(target, sqlite3_errcode(target));
    }
    bool is_reported;
    do {
        code = WAITING(sqlite3_backup_step(backup, pages));
        is_reported =
            cpy_status(PyObject_CallFunction(report, "iii", code, sqlite3_backup_remaining(backup),
                                             sqlite3_backup_pagecount(backup))) == 0;
    } while (is_reported && DATABASE(other)->handle != NULL &&
             (code == SQLITE_OK || code == SQLITE_BUSY || code == SQLITE_LOCKED));
    /* SQLite does not keep a closed target for the sake of its backup. */
    if (DATABASE(other)->handle == NULL) {
        return is_reported ? cpy_sqlite_error(NULL, SQLITE_MISUSE) : NULL;
    }
    code = WAITING(sqlite3_backup_finish(backup));
    return is_reported ? cpy_sqlite_outcome(target, code) : NULL;
}

#define DEFINE_QUESTION(name, result)                                                              \
    static PyObject *database_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                  \
        return HANDLE == NULL ? cpy_sqlite_error(NULL, SQLITE_MISUSE) : (result);                  \
    }

DEFINE_QUESTION(changes, PyLong_FromLongLong(sqlite3_changes64(HANDLE)))
DEFINE_QUESTION(in_transaction, cpy_bool(!sqlite3_get_autocommit(HANDLE)))
DEFINE_QUESTION(interrupt, (sqlite3_interrupt(HANDLE), Py_None))
DEFINE_QUESTION(last_row, PyLong_FromLongLong(sqlite3_last_insert_rowid(HANDLE)))
DEFINE_QUESTION(total_changes, PyLong_FromLongLong(sqlite3_total_changes64(HANDLE)))

static PyMethodDef database_methods[] = {
    CPY_METHOD("backup", database_backup, METH_VARARGS),
    CPY_METHOD("changes", database_changes, METH_NOARGS),
    CPY_METHOD("close", database_close, METH_NOARGS),
    CPY_METHOD("collate", cpy_sqlite_collate, METH_VARARGS),
    CPY_METHOD("configure", database_configure, METH_VARARGS),
    CPY_METHOD("define", cpy_sqlite_define, METH_VARARGS),
    CPY_METHOD("deserialize", database_deserialize, METH_VARARGS),
    CPY_METHOD("in_transaction", database_in_transaction, METH_NOARGS),
    CPY_METHOD("interrupt", database_interrupt, METH_NOARGS),
    CPY_METHOD("last_row", database_last_row, METH_NOARGS),
    CPY_METHOD("limit", database_limit, METH_VARARGS),
    CPY_METHOD("open_blob", database_open_blob, METH_VARARGS),
    CPY_METHOD("prepare", database_prepare, METH_VARARGS),
    CPY_METHOD("serialize", database_serialize, METH_VARARGS),
    CPY_METHOD("set_authorizer", cpy_sqlite_set_authorizer, METH_VARARGS),
    CPY_METHOD("set_progress", cpy_sqlite_set_progress, METH_VARARGS),
    CPY_METHOD("set_tracer", cpy_sqlite_set_tracer, METH_VARARGS),
    CPY_METHOD("total_changes", database_total_changes, METH_NOARGS),
    {0},
};

static PyTypeObject database_type = {
    CPY_TYPE("_postc_sqlite.Database", sizeof(database), Py_TPFLAGS_HAVE_GC),
    .tp_dealloc = database_dealloc,
    CPY_COLLECTABLE(database_traverse, database_clear),
    .tp_methods = database_methods,
    .tp_new = database_new,
};

static PyObject *is_complete(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *text;
    return PyArg_ParseTuple(args, "s:complete_statement", &text) ? cpy_bool(sqlite3_complete(text))
                                                                 : NULL;
}

static PyObject *show_errors(PyObject *Py_UNUSED(module), PyObject *flag) {
    cpy_sqlite_shows_errors = flag == Py_True;
    Py_RETURN_NONE;
}

PyObject *cpy_init__postc_sqlite(void) {
    static PyMethodDef functions[] = {CPY_METHOD("is_complete", is_complete, METH_VARARGS),
                                      CPY_METHOD("show_errors", show_errors, METH_O),
                                      {0}};
    return cpy_with_names(
        cpy_with_types(cpy_stand_in("_postc_sqlite", functions), CPY_TYPES(&database_type)),
        Py_BuildValue("{ss}", "version", sqlite3_libversion()));
}
