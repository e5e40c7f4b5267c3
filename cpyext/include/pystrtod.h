/* C strings: numbers to and from text, and portable forms of C library functions. */
#ifndef Py_PYSTRTOD_H
#define Py_PYSTRTOD_H

#define Py_DTSF_SIGN 0x01
#define Py_DTSF_ADD_DOT_0 0x02
#define Py_DTSF_ALT 0x04
#define Py_DTST_FINITE 0
#define Py_DTST_INFINITE 1
#define Py_DTST_NAN 2

double PyOS_string_to_double(const char *text, char **end, PyObject *overflow_error);
char *PyOS_double_to_string(double value, char style, int precision, int flags, int *kind);
int PyOS_snprintf(char *target, size_t size, const char *format, ...);
int PyOS_vsnprintf(char *target, size_t size, const char *format, va_list arguments);
int PyOS_strnicmp(const char *a, const char *b, Py_ssize_t size);
int PyOS_stricmp(const char *a, const char *b);

#define Py_DTSF_NO_NEG_0 0x08
#define PyOS_mystricmp PyOS_stricmp
#define PyOS_mystrnicmp PyOS_strnicmp

#endif
