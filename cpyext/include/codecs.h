/* The registry of codecs and of their error handlers. */
#ifndef Py_CODECS_H
#define Py_CODECS_H

int PyCodec_Register(PyObject *search);
int PyCodec_Unregister(PyObject *search);
int PyCodec_KnownEncoding(const char *encoding);
PyObject *PyCodec_Encode(PyObject *object, const char *encoding, const char *errors);
PyObject *PyCodec_Decode(PyObject *object, const char *encoding, const char *errors);
PyObject *PyCodec_Encoder(const char *encoding);
PyObject *PyCodec_Decoder(const char *encoding);
PyObject *PyCodec_IncrementalEncoder(const char *encoding, const char *errors);
PyObject *PyCodec_IncrementalDecoder(const char *encoding, const char *errors);
PyObject *PyCodec_StreamReader(const char *encoding, PyObject *stream, const char *errors);
PyObject *PyCodec_StreamWriter(const char *encoding, PyObject *stream, const char *errors);

int PyCodec_RegisterError(const char *name, PyObject *handler);
PyObject *PyCodec_LookupError(const char *name);
PyObject *PyCodec_StrictErrors(PyObject *error);
PyObject *PyCodec_IgnoreErrors(PyObject *error);
PyObject *PyCodec_ReplaceErrors(PyObject *error);
PyObject *PyCodec_XMLCharRefReplaceErrors(PyObject *error);
PyObject *PyCodec_BackslashReplaceErrors(PyObject *error);

#ifndef Py_LIMITED_API
PyObject *_PyCodec_Lookup(const char *encoding);
#endif

#endif
