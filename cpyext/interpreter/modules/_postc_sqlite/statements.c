/* Values, statements and blobs. A handle keeps its database alive, if only as SQLite's zombie. */
#include "sqlite.h"

bool cpy_sqlite_read(PyObject *object, cpy_sqlite_value *value) {
    *value = (cpy_sqlite_value){.kind = object == Py_None ? SQLITE_NULL : 0};
    if (PyLong_Check(object)) {
        int overflows;
        value->kind = SQLITE_INTEGER;
        value->integer = PyLong_AsLongLongAndOverflow(object, &overflows);
        return !overflows || PyErr_Format(PyExc_OverflowError,
                                          "Python int too large to convert to SQLite INTEGER");
    }
    if (PyFloat_Check(object)) {
        value->kind = SQLITE_FLOAT;
        value->real = PyFloat_AS_DOUBLE(object);
    } else if (PyUnicode_Check(object)) {
        value->kind = SQLITE_TEXT;
        return (value->bytes.buf = (void *)PyUnicode_AsUTF8AndSize(object, &value->bytes.len));
    } else if (PyObject_CheckBuffer(object)) {
        value->kind = SQLITE_BLOB;
        return PyObject_GetBuffer(object, &value->bytes, PyBUF_SIMPLE) == 0;
    }
    return true;
}

static PyObject *bytes_of(sqlite3_value *value) {
    const char *data = sqlite3_value_type(value) == SQLITE_TEXT
                           ? (const char *)sqlite3_value_text(value)
                           : sqlite3_value_blob(value);
    return PyBytes_FromStringAndSize(data ?: "", data == NULL ? 0 : sqlite3_value_bytes(value));
}

PyObject *cpy_sqlite_object(sqlite3_value *value) {
    switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return PyLong_FromLongLong(sqlite3_value_int64(value));
    case SQLITE_FLOAT:
        return PyFloat_FromDouble(sqlite3_value_double(value));
    case SQLITE_TEXT: {
        const char *text = (const char *)sqlite3_value_text(value);
        return text == NULL ? PyErr_NoMemory()
                            : PyUnicode_FromStringAndSize(text, sqlite3_value_bytes(value));
    }
    case SQLITE_BLOB:
        return bytes_of(value);
    default:
        return Py_None;
    }
}

typedef struct {
    PyObject ob_base;
    PyObject *owner;
    void *handle;
} part;
#define PART(object) ((part *)(object))
#define HANDLE (PART(self)->handle)

static PyObject *failure(PyObject *self, int code) {
    return cpy_sqlite_error(DATABASE(PART(self)->owner)->handle, code);
}

/* Binds a tuple's items. Gives the index of the first that SQLite has no form for, or None. */
static PyObject *statement_bind(PyObject *self, PyObject *values) {
    for (int at = 1; at <= PyTuple_Size(values); at++) {
        cpy_sqlite_value it;
        if (!cpy_sqlite_read(PyTuple_GET_ITEM(values, at - 1), &it) || it.kind == 0) {
            return it.kind == 0 ? PyLong_FromLong(at - 1) : NULL;
        }
        const char *data = it.bytes.buf ?: "";
        sqlite3_uint64 size = (sqlite3_uint64)it.bytes.len;
        int code = it.kind == SQLITE_INTEGER ? sqlite3_bind_int64(HANDLE, at, it.integer)
                   : it.kind == SQLITE_FLOAT ? sqlite3_bind_double(HANDLE, at, it.real)
                   : it.kind == SQLITE_TEXT
                       ? sqlite3_bind_text64(HANDLE, at, data, size, SQLITE_TRANSIENT, SQLITE_UTF8)
                   : it.kind == SQLITE_BLOB
                       ? sqlite3_bind_blob64(HANDLE, at, data, size, SQLITE_TRANSIENT)
                       : sqlite3_bind_null(HANDLE, at);
        PyBuffer_Release(&it.bytes);
        if (code != SQLITE_OK) {
            return failure(self, code);
        }
    }
    Py_RETURN_NONE;
}

/* Whether there is a row. If not, it is reset. */
static PyObject *statement_step(PyObject *self, PyObject *Py_UNUSED(args)) {
    int code = HANDLE == NULL ? SQLITE_DONE : WAITING(sqlite3_step(HANDLE));
    if (code == SQLITE_ROW) {
        Py_RETURN_TRUE;
    }
    PyObject *result = code == SQLITE_DONE ? Py_False : failure(self, code);
    WAITING(sqlite3_reset(HANDLE));
    return result;
}

static PyObject *statement_reset(PyObject *self, PyObject *Py_UNUSED(args)) {
    WAITING(sqlite3_reset(HANDLE));
    Py_RETURN_NONE;
}

/* With `is_raw`, text is given as a tuple of its bytes. */
static PyObject *statement_row(PyObject *self, PyObject *is_raw) {
    sqlite3_mutex *mutex = sqlite3_db_mutex(sqlite3_db_handle(HANDLE));
    if (sqlite3_mutex_try(mutex) != SQLITE_OK) {
        WAITING((sqlite3_mutex_enter(mutex), 0));
    }
    PyObject *row = PyTuple_New(sqlite3_data_count(HANDLE));
    for (int at = 0; row != NULL && at < Py_SIZE(row); at++) {
        sqlite3_value *value = sqlite3_column_value(HANDLE, at);
        PyObject *item = is_raw == Py_True && sqlite3_value_type(value) == SQLITE_TEXT
                             ? Py_BuildValue("(N)", bytes_of(value))
                             : cpy_sqlite_object(value);
        if ((PyTuple_GET_ITEM(row, at) = item) == NULL) {
            Py_CLEAR(row);
        }
    }
    sqlite3_mutex_leave(mutex);
    return row;
}

/* A column as SQLite converts it to a blob. */
static PyObject *statement_bytes(PyObject *self, PyObject *index) {
    int at = (int)PyLong_AsLong(index);
    const char *data = sqlite3_column_blob(HANDLE, at);
    return data == NULL ? Py_None
                        : PyBytes_FromStringAndSize(data, sqlite3_column_bytes(HANDLE, at));
}

/* The name and the declared type of each. */
static PyObject *statement_columns(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *list = PyList_New(0);
    for (int at = 0; list != NULL && at < sqlite3_column_count(HANDLE); at++) {
        cpy_append_owned(&list, Py_BuildValue("zz", sqlite3_column_name(HANDLE, at),
                                              sqlite3_column_decltype(HANDLE, at)));
    }
    return list;
}

static PyObject *statement_parameters(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *list = PyList_New(0);
    for (int at = 1; list != NULL && at <= sqlite3_bind_parameter_count(HANDLE); at++) {
        cpy_append_owned(&list, Py_BuildValue("z", sqlite3_bind_parameter_name(HANDLE, at)));
    }
    return list;
}

static void statement_dealloc(PyObject *self) {
    WAITING(sqlite3_finalize(HANDLE));
    Py_DECREF(PART(self)->owner);
    cpy_free_object(self);
}

static PyObject *blob_size(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(sqlite3_blob_bytes(HANDLE));
}

/* `move(writes, buffer, offset)` */
static PyObject *blob_move(PyObject *self, PyObject *args) {
    int writes, offset;
    Py_buffer data;
    if (!PyArg_ParseTuple(args, "py*i", &writes, &data, &offset)) {
        return NULL;
    }
    int code = WAITING(writes ? sqlite3_blob_write(HANDLE, data.buf, (int)data.len, offset)
                              : sqlite3_blob_read(HANDLE, data.buf, (int)data.len, offset));
    PyBuffer_Release(&data);
    return code == SQLITE_OK ? Py_None : failure(self, code);
}

static void blob_dealloc(PyObject *self) {
    WAITING(sqlite3_blob_close(HANDLE));
    Py_DECREF(PART(self)->owner);
    cpy_free_object(self);
}

static PyMethodDef statement_methods[] = {
    CPY_METHOD("bind", statement_bind, METH_O),
    CPY_METHOD("bytes", statement_bytes, METH_O),
    CPY_METHOD("columns", statement_columns, METH_NOARGS),
    CPY_METHOD("parameters", statement_parameters, METH_NOARGS),
    CPY_METHOD("reset", statement_reset, METH_NOARGS),
    CPY_METHOD("row", statement_row, METH_O),
    CPY_METHOD("step", statement_step, METH_NOARGS),
    {0},
};
static PyMethodDef blob_methods[] = {
    CPY_METHOD("move", blob_move, METH_VARARGS), CPY_METHOD("size", blob_size, METH_NOARGS), {0}};

#define PART_TYPE(kind)                                                                            \
    {CPY_TYPE("_postc_sqlite." #kind, sizeof(part), Py_TPFLAGS_HAVE_GC),                           \
     .tp_dealloc = kind##_dealloc, .tp_traverse = cpy_traverse_first,                              \
     .tp_methods = kind##_methods}
static PyTypeObject statement_type = PART_TYPE(statement), blob_type = PART_TYPE(blob);

static PyObject *new_part(PyTypeObject *type, PyObject *owner, void *handle) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self == NULL) {
        (void)(type == &blob_type ? sqlite3_blob_close(handle) : sqlite3_finalize(handle));
    } else {
        *PART(self) = (part){*self, Py_NewRef(owner), handle};
    }
    return self;
}

PyObject *cpy_sqlite_statement(PyObject *owner, sqlite3_stmt *handle) {
    return new_part(&statement_type, owner, handle);
}
PyObject *cpy_sqlite_blob(PyObject *owner, sqlite3_blob *handle) {
    return new_part(&blob_type, owner, handle);
}
