/* The files that are embedded in the program, each deflated alone. */
#include "interpreter.h"

#include "post_zlib.h"
#include "zlib.h"

/* The driver generates these. The files are in order of their paths. */
extern const struct post_embedded_file {
    const char *path;
    uint32_t start, stored_size, size;
} post_embedded_files[];
extern const size_t post_embedded_count;
extern const char post_embedded_data[];

static int by_path(const void *path, const void *file) {
    return strcmp(path, ((const struct post_embedded_file *)file)->path);
}

static const struct post_embedded_file *find(const char *path) {
    return bsearch(path, post_embedded_files, post_embedded_count, sizeof *post_embedded_files,
                   by_path);
}

bool cpy_is_embedded(const char *path) { return find(path) != NULL; }

PyObject *cpy_read_embedded(const char *path) {
    const struct post_embedded_file *file = find(path);
    PyObject *bytes = file == NULL ? Py_None : PyBytes_FromStringAndSize(NULL, file->size);
    if (file == NULL || bytes == NULL) {
        return bytes;
    }
    z_stream stream = {.next_in = (Bytef *)post_embedded_data + file->start,
                       .avail_in = file->stored_size,
                       .next_out = (Bytef *)PyBytes_AS_STRING(bytes),
                       .avail_out = file->size,
                       .zalloc = post_zlib_allocate,
                       .zfree = post_zlib_free};
    bool is_whole =
        inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!is_whole) {
        Py_SETREF(bytes, PyErr_NoMemory());
    }
    return bytes;
}

PyObject *cpy_embedded_paths(void) {
    PyObject *sizes = PyDict_New();
    for (size_t index = 0; sizes != NULL && index < post_embedded_count; index++) {
        const struct post_embedded_file *file = &post_embedded_files[index];
        if (cpy_set_owned(sizes, file->path, PyLong_FromSize_t(file->size)) < 0) {
            Py_CLEAR(sizes);
        }
    }
    return sizes;
}
