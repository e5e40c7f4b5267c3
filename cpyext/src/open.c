/* `open`: files on the C library's streams. */
#define PY_SSIZE_T_CLEAN
#include "codec.h"
#include "text.h"

#include "post_descriptor.h"

typedef struct {
    PyObject ob_base;
    PyObject *name, *mode;
    PyObject *encoding, *errors; /* interned; null in binary mode */
    FILE *stream;                /* null once it is closed */
    bool readable, writable, is_writing, is_unbuffered, has_read_text;
    bool ends_at_returns, translates_returns;
} file_object;

#define FILE_OF(object) ((file_object *)(object))

PyObject *cpy_unsupported_operation(void) {
    static PyObject *type;
    if (type == NULL) {
        PyObject *bases = PyTuple_Pack(2, PyExc_OSError, PyExc_ValueError);
        type = bases == NULL ? NULL : PyErr_NewException("io.UnsupportedOperation", bases, NULL);
        Py_XDECREF(bases);
    }
    return type;
}

static FILE *stream_of(PyObject *self) {
    return FILE_OF(self)->stream != NULL
               ? FILE_OF(self)->stream
               : (FILE *)PyErr_Format(PyExc_ValueError, "I/O operation on closed file.");
}

/* C wants a seek between reading and writing. */
static FILE *stream_for(PyObject *self, bool writing) {
    file_object *file = FILE_OF(self);
    if (stream_of(self) == NULL) {
        return NULL;
    }
    if (!(writing ? file->writable : file->readable)) {
        return (FILE *)PyErr_Format(cpy_unsupported_operation(), file->encoding == NULL
                                                                     ? (writing ? "write" : "read")
                                                                 : writing ? "not writable"
                                                                           : "not readable");
    }
    /* CPython would write after the text that it has read ahead. */
    if (writing && file->has_read_text && ungetc(getc(file->stream), file->stream) != EOF) {
        return (FILE *)PyErr_Format(PyExc_NotImplementedError,
                                    "postc's open() needs a seek between reading text and writing");
    }
    file->has_read_text = !writing && file->encoding != NULL;
    if (file->is_writing != writing) {
        fseeko(file->stream, 0, SEEK_CUR);
        file->is_writing = writing;
    }
    clearerr(file->stream);
    return file->stream;
}

static PyObject *none_or_errno(bool succeeded) {
    return succeeded ? Py_None : PyErr_SetFromErrno(PyExc_OSError);
}

static int peek(FILE *stream) { return ungetc(getc(stream), stream); }

/* The limit counts characters in text, where every encoding but UTF-8 has one byte to each. */
static PyObject *read_some(PyObject *self, Py_ssize_t limit, bool one_line) {
    file_object *file = FILE_OF(self);
    FILE *stream = stream_for(self, false);
    if (stream == NULL) {
        return NULL;
    }
    bool is_utf8 = file->encoding != NULL &&
                   cpy_core_codec(PyUnicode_AsUTF8(file->encoding)) == cpy_core_codec(NULL);
    post_writer writer;
    post_writer_start(&writer);
    for (int byte; limit != 0 && (byte = getc(stream)) != EOF; limit -= limit > 0) {
        if (byte == '\r' && file->translates_returns) {
            byte = peek(stream) == '\n' ? getc(stream) : '\n';
        }
        post_writer_byte(&writer, byte);
        while (is_utf8 && byte >= 0xC0 && post_utf8_continues((uint8_t)peek(stream))) {
            post_writer_byte(&writer, getc(stream));
        }
        if (one_line &&
            (byte == '\n' || (byte == '\r' && file->ends_at_returns && peek(stream) != '\n'))) {
            break;
        }
    }
    PyObject *data = cpy_writer_finish_bytes(&writer, none_or_errno(!ferror(stream)));
    if (data != NULL && file->encoding != NULL) {
        Py_SETREF(data, PyUnicode_FromEncodedObject(data, PyUnicode_AsUTF8(file->encoding),
                                                    PyUnicode_AsUTF8(file->errors)));
    }
    return data;
}

static PyObject *read_as_asked(PyObject *self, PyObject *args, bool one_line) {
    Py_ssize_t limit = -1;
    return PyArg_ParseTuple(args, one_line ? "|O&:readline" : "|O&:read",
                            _Py_convert_optional_to_ssize_t, &limit)
               ? read_some(self, limit, one_line)
               : NULL;
}

static PyObject *file_read(PyObject *self, PyObject *args) {
    return read_as_asked(self, args, false);
}
static PyObject *file_readline(PyObject *self, PyObject *args) {
    return read_as_asked(self, args, true);
}
static PyObject *file_readlines(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PySequence_List(self);
}

static PyObject *file_next(PyObject *self) {
    PyObject *line = read_some(self, -1, true);
    if (line != NULL && cpy_text_of(line).length == 0) {
        Py_CLEAR(line);
    }
    return line;
}

static PyObject *file_readinto(PyObject *self, PyObject *args) {
    Py_buffer view;
    if (!PyArg_ParseTuple(args, "w*:readinto", &view)) {
        return NULL;
    }
    FILE *stream = stream_for(self, false);
    size_t size = stream == NULL ? 0 : fread(view.buf, 1, (size_t)view.len, stream);
    PyBuffer_Release(&view);
    return stream == NULL || !none_or_errno(!ferror(stream)) ? NULL : PyLong_FromSize_t(size);
}

static PyObject *file_write(PyObject *self, PyObject *data) {
    file_object *file = FILE_OF(self);
    if (file->encoding != NULL && !PyUnicode_Check(data)) {
        return PyErr_Format(PyExc_TypeError, "write() argument must be str, not %.50s",
                            cpy_type_name(data));
    }
    PyObject *bytes = file->translates_returns && CPY_IS_WINDOWS
                          ? PyUnicode_Replace(data, CPY_NAME("\n"), CPY_NAME("\r\n"), -1)
                          : Py_NewRef(data);
    if (bytes != NULL && file->encoding != NULL) {
        Py_SETREF(bytes, PyUnicode_AsEncodedString(bytes, PyUnicode_AsUTF8(file->encoding),
                                                   PyUnicode_AsUTF8(file->errors)));
    }
    Py_buffer view = {0};
    FILE *stream = bytes == NULL || PyObject_GetBuffer(bytes, &view, PyBUF_SIMPLE) < 0
                       ? NULL
                       : stream_for(self, true);
    bool written = stream != NULL && none_or_errno(fwrite(view.buf, 1, (size_t)view.len, stream) ==
                                                       (size_t)view.len &&
                                                   (!file->is_unbuffered || fflush(stream) == 0));
    PyBuffer_Release(&view);
    Py_XDECREF(bytes);
    return written
               ? PyLong_FromSsize_t(file->encoding == NULL ? view.len : PyUnicode_GET_LENGTH(data))
               : NULL;
}

static int write_one(PyObject *self, PyObject *data) { return cpy_status(file_write(self, data)); }
static PyObject *file_writelines(PyObject *self, PyObject *lines) {
    return cpy_none_or_error(cpy_for_each(lines, write_one, self));
}

static PyObject *position(FILE *stream) {
    off_t offset = ftello(stream);
    return none_or_errno(offset >= 0) ? PyLong_FromLongLong(offset) : NULL;
}

static PyObject *file_seek(PyObject *self, PyObject *args) {
    long long offset;
    int whence = SEEK_SET;
    FILE *stream = PyArg_ParseTuple(args, "L|i:seek", &offset, &whence) ? stream_of(self) : NULL;
    FILE_OF(self)->has_read_text = false;
    return stream != NULL && none_or_errno(fseeko(stream, (off_t)offset, whence) == 0)
               ? position(stream)
               : NULL;
}

static PyObject *file_close(PyObject *self, PyObject *Py_UNUSED(args)) {
    FILE *stream = FILE_OF(self)->stream;
    FILE_OF(self)->stream = NULL;
    return none_or_errno(stream == NULL || fclose(stream) == 0);
}

/* `result` uses `stream`, which is open. */
#define DEFINE_METHOD(name, result)                                                                \
    static PyObject *file_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                      \
        FILE *stream = stream_of(self);                                                            \
        return stream == NULL ? NULL : (result);                                                   \
    }

DEFINE_METHOD(enter, Py_NewRef(self))
DEFINE_METHOD(fileno, PyLong_FromLong(fileno(stream)))
DEFINE_METHOD(flush, none_or_errno(!FILE_OF(self)->is_writing || fflush(stream) == 0))
DEFINE_METHOD(isatty, cpy_bool(isatty(fileno(stream))))
DEFINE_METHOD(readable, cpy_bool(FILE_OF(self)->readable))
DEFINE_METHOD(seekable, cpy_bool(ftello(stream) >= 0))
DEFINE_METHOD(tell, position(stream))
DEFINE_METHOD(writable, cpy_bool(FILE_OF(self)->writable))

static void file_dealloc(PyObject *self) {
    if (FILE_OF(self)->stream != NULL) {
        fclose(FILE_OF(self)->stream);
    }
    Py_XDECREF(FILE_OF(self)->name);
    cpy_free_object(self);
}

static PyObject *is_closed(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_bool(FILE_OF(self)->stream == NULL);
}

#define METHOD(name, flags) CPY_METHOD(#name, file_##name, flags)

/* Text files lack the first. */
static PyMethodDef methods[] = {
    METHOD(readinto, METH_VARARGS),
    CPY_METHOD("__enter__", file_enter, METH_NOARGS),
    CPY_METHOD("__exit__", file_close, METH_VARARGS),
    METHOD(close, METH_NOARGS),
    METHOD(fileno, METH_NOARGS),
    METHOD(flush, METH_NOARGS),
    METHOD(isatty, METH_NOARGS),
    METHOD(read, METH_VARARGS),
    METHOD(readable, METH_NOARGS),
    METHOD(readline, METH_VARARGS),
    METHOD(readlines, METH_NOARGS),
    METHOD(seek, METH_VARARGS),
    METHOD(seekable, METH_NOARGS),
    METHOD(tell, METH_NOARGS),
    METHOD(writable, METH_NOARGS),
    METHOD(write, METH_O),
    METHOD(writelines, METH_O),
    {0},
};
/* Binary files lack the first two. */
static PyMemberDef members[] = {
    CPY_FIELD("encoding", file_object, encoding, Py_READONLY),
    CPY_FIELD("errors", file_object, errors, Py_READONLY),
    CPY_FIELD("name", file_object, name, Py_READONLY),
    CPY_FIELD("mode", file_object, mode, Py_READONLY),
    {0},
};
static PyGetSetDef getset[] = {CPY_GETTER("closed", is_closed), {0}};

#define FILE_TYPE(name, is_text)                                                                   \
    {CPY_TYPE(name, sizeof(file_object), 0),                                                       \
     .tp_dealloc = file_dealloc,                                                                   \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = file_next,                                                                     \
     .tp_methods = methods + (is_text),                                                            \
     .tp_members = members + ((is_text) ? 0 : 2),                                                  \
     .tp_getset = getset}

/* The binary ones are indexed by whether they read, plus two if they write. */
static PyTypeObject types[] = {
    FILE_TYPE("_io.TextIOWrapper", true),
    FILE_TYPE("_io.BufferedReader", false),
    FILE_TYPE("_io.BufferedWriter", false),
    FILE_TYPE("_io.BufferedRandom", false),
};

/* The letter among "rwxa", or zero. */
static char read_mode(const char *mode) {
    const char *access = strpbrk(mode, "rwxa");
    bool is_valid = mode[strspn(mode, "rwxabt+")] == 0;
    for (const char *at = mode; *at != 0; at++) {
        is_valid &= strchr(at + 1, *at) == NULL;
    }
    const char *problem =
        !is_valid                                ? "invalid mode: '%s'"
        : strchr(mode, 'b') && strchr(mode, 't') ? "can't have text and binary mode at once"
        : access == NULL
            ? "Must have exactly one of create/read/write/append mode and at most one plus"
        : strpbrk(access + 1, "rwxa") ? "must have exactly one of create/read/write/append mode"
                                      : NULL;
    return problem == NULL ? *access : (PyErr_Format(PyExc_ValueError, problem, mode), 0);
}

/* Lines are found among the bytes, so the encoding must keep ASCII as it is. */
static bool suits_text(const char *encoding, const char *newline) {
    PyObject *sample = PyUnicode_AsEncodedString(CPY_NAME("+\\\n"), encoding, NULL);
    bool suits = sample != NULL && Py_SIZE(sample) == 3 &&
                 (newline == NULL || *newline == 0 || strcmp(newline, "\n") == 0);
    return cpy_status(sample) == 0 &&
           (suits ||
            PyErr_Format(PyExc_NotImplementedError, "postc's open() takes UTF-8 or a single-byte "
                                                    "encoding, and None, '' or '\\n' as newline"));
}

/* A descriptor that the caller keeps is duplicated. */
static FILE *open_stream(PyObject *name, char access, bool updates, bool closes) {
    PyObject *path = NULL;
    int descriptor = PyLong_Check(name) ? _PyLong_AsInt(name) : PyUnicode_FSConverter(name, &path);
    if (PyErr_Occurred() || descriptor < 0) {
        return PyErr_Occurred()
                   ? NULL
                   : (FILE *)PyErr_Format(PyExc_ValueError, "negative file descriptor");
    }
    int flags = (updates         ? O_RDWR
                 : access == 'r' ? O_RDONLY
                                 : O_WRONLY) |
                (access == 'r' ? 0
                               : O_CREAT | (access == 'w'   ? O_TRUNC
                                            : access == 'x' ? O_EXCL
                                                            : O_APPEND));
    descriptor = path != NULL ? post_descriptor_open(PyBytes_AS_STRING(path), flags, 0666)
                 : closes     ? descriptor
                              : dup(descriptor);
    char mode[] = {access == 'x' ? 'w' : access, 'b', updates ? '+' : 0, 0};
    bool is_file = descriptor >= 0 && post_descriptor_check(descriptor) == 0;
    FILE *stream = is_file ? fdopen(descriptor, mode) : NULL;
    if (stream == NULL) {
        PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, path != NULL ? name : NULL);
        if (descriptor >= 0 && (path != NULL || !closes)) {
            close(descriptor);
        }
    } else if (access == 'a') {
        fseeko(stream, 0, SEEK_END);
    }
    Py_XDECREF(path);
    return stream;
}

PyObject *cpy_open(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    PyObject *name;
    const char *mode = "r", *encoding = NULL, *errors = NULL, *newline = NULL;
    int buffering = -1, closes = true;
    char access = cpy_parse_named(args, kwargs, "O|sizzzp:open",
                                  CPY_KEYWORDS("file", "mode", "buffering", "encoding", "errors",
                                               "newline", "closefd"),
                                  &name, &mode, &buffering, &encoding, &errors, &newline, &closes)
                      ? read_mode(mode)
                      : 0;
    bool is_text = strchr(mode, 'b') == NULL, updates = strchr(mode, '+') != NULL;
    if (access != 0 && !is_text && (encoding != NULL || errors != NULL || newline != NULL)) {
        return PyErr_Format(PyExc_ValueError, "binary mode doesn't take %s argument",
                            encoding != NULL ? "an encoding"
                            : errors != NULL ? "an errors"
                                             : "a newline");
    }
    bool readable = access == 'r' || updates, writable = access != 'r' || updates;
    file_object *file =
        access == 0 || (is_text && !suits_text(encoding, newline))
            ? NULL
            : FILE_OF(PyType_GenericAlloc(&types[is_text ? 0 : readable + 2 * writable], 0));
    if (file == NULL) {
        return NULL;
    }
    *file = (file_object){
        .ob_base = file->ob_base,
        .name = Py_NewRef(name),
        .mode = PyUnicode_InternFromString(mode),
        .encoding =
            is_text ? PyUnicode_InternFromString(encoding != NULL ? encoding : "utf-8") : NULL,
        .errors = is_text ? PyUnicode_InternFromString(errors != NULL ? errors : "strict") : NULL,
        .readable = readable,
        .writable = writable,
        .is_writing = !readable,
        .is_unbuffered = buffering == 0 || buffering == 1,
        .ends_at_returns = newline != NULL && *newline == 0,
        .translates_returns = is_text && newline == NULL,
    };
    if (PyErr_Occurred() || (file->stream = open_stream(name, access, updates, closes)) == NULL) {
        Py_CLEAR(file);
    } else if (buffering == 0) {
        setvbuf(file->stream, NULL, _IONBF, 0);
    }
    return (PyObject *)file;
}

PyObject *PyFile_FromFd(int descriptor, const char *Py_UNUSED(name), const char *mode,
                        int buffering, const char *encoding, const char *errors,
                        const char *newline, int closes) {
    PyObject *result =
        Py_BuildValue("isisssi", descriptor, mode, buffering, encoding, errors, newline, closes);
    Py_XSETREF(result, result == NULL ? NULL : cpy_open(NULL, result, NULL));
    return result;
}
