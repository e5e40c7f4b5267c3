/* Objects that act as files, and the encoding of file names. */
#ifndef Py_FILEOBJECT_H
#define Py_FILEOBJECT_H

#define PY_STDIOTEXTMODE "b"

extern const char *Py_FileSystemDefaultEncoding, *Py_FileSystemDefaultEncodeErrors;
extern int Py_HasFileSystemDefaultEncoding, Py_UTF8Mode;

PyObject *PyFile_FromFd(int descriptor, const char *name, const char *mode, int buffering,
                        const char *encoding, const char *errors, const char *newline, int close);
PyObject *PyFile_GetLine(PyObject *file, int limit);
int PyFile_WriteObject(PyObject *object, PyObject *file, int flags);
int PyFile_WriteString(const char *text, PyObject *file);
int PyObject_AsFileDescriptor(PyObject *object);
wchar_t *Py_DecodeLocale(const char *text, size_t *length);
char *Py_EncodeLocale(const wchar_t *text, size_t *error_index);

#ifndef Py_LIMITED_API
FILE *_Py_fopen_obj(PyObject *path, const char *mode);
#endif

#endif
