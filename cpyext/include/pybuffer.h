/* The buffer protocol. */
#ifndef Py_PYBUFFER_H
#define Py_PYBUFFER_H

struct bufferinfo {
    void *buf;
    PyObject *obj;
    Py_ssize_t len;
    Py_ssize_t itemsize;
    int readonly;
    int ndim;
    char *format;
    Py_ssize_t *shape, *strides, *suboffsets;
    void *internal;
};

#define PyBUF_MAX_NDIM 64
#define PyBUF_SIMPLE 0
#define PyBUF_WRITABLE 0x0001
#define PyBUF_WRITEABLE PyBUF_WRITABLE
#define PyBUF_FORMAT 0x0004
#define PyBUF_ND 0x0008
#define PyBUF_STRIDES (0x0010 | PyBUF_ND)
#define PyBUF_C_CONTIGUOUS (0x0020 | PyBUF_STRIDES)
#define PyBUF_F_CONTIGUOUS (0x0040 | PyBUF_STRIDES)
#define PyBUF_ANY_CONTIGUOUS (0x0080 | PyBUF_STRIDES)
#define PyBUF_INDIRECT (0x0100 | PyBUF_STRIDES)
#define PyBUF_CONTIG_RO PyBUF_ND
#define PyBUF_STRIDED_RO PyBUF_STRIDES
#define PyBUF_RECORDS_RO (PyBUF_STRIDES | PyBUF_FORMAT)
#define PyBUF_FULL_RO (PyBUF_INDIRECT | PyBUF_FORMAT)
#define PyBUF_CONTIG (PyBUF_CONTIG_RO | PyBUF_WRITABLE)
#define PyBUF_STRIDED (PyBUF_STRIDED_RO | PyBUF_WRITABLE)
#define PyBUF_RECORDS (PyBUF_RECORDS_RO | PyBUF_WRITABLE)
#define PyBUF_FULL (PyBUF_FULL_RO | PyBUF_WRITABLE)
#define PyBUF_READ 0x100
#define PyBUF_WRITE 0x200

int PyObject_CheckBuffer(PyObject *object);
int PyObject_GetBuffer(PyObject *object, Py_buffer *view, int flags);
void PyBuffer_Release(Py_buffer *view);
int PyBuffer_FillInfo(Py_buffer *view, PyObject *owner, void *data, Py_ssize_t size, int readonly,
                      int flags);
int PyBuffer_IsContiguous(const Py_buffer *view, char order);
void *PyBuffer_GetPointer(const Py_buffer *view, const Py_ssize_t *indices);
int PyBuffer_ToContiguous(void *target, const Py_buffer *view, Py_ssize_t size, char order);
int PyBuffer_FromContiguous(const Py_buffer *view, const void *source, Py_ssize_t size, char order);
void PyBuffer_FillContiguousStrides(int rank, Py_ssize_t *shape, Py_ssize_t *strides, int item_size,
                                    char order);

Py_ssize_t PyBuffer_SizeFromFormat(const char *format);
int PyObject_CopyData(PyObject *target, PyObject *source);

/* The protocol before Py_buffer. */
int PyObject_CheckReadBuffer(PyObject *object);
int PyObject_AsReadBuffer(PyObject *object, const void **data, Py_ssize_t *size);
int PyObject_AsCharBuffer(PyObject *object, const char **data, Py_ssize_t *size);
int PyObject_AsWriteBuffer(PyObject *object, void **data, Py_ssize_t *size);

#endif
