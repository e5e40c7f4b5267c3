/* The attributes of `sys`, and writing to the program's standard streams. */
#ifndef Py_SYSMODULE_H
#define Py_SYSMODULE_H

PyObject *PySys_GetObject(const char *name);
int PySys_SetObject(const char *name, PyObject *value);
PyObject *PySys_GetXOptions(void);

void PySys_WriteStdout(const char *format, ...);
void PySys_WriteStderr(const char *format, ...);
void PySys_FormatStdout(const char *format, ...);
void PySys_FormatStderr(const char *format, ...);

#ifndef Py_LIMITED_API
/* No hook can be added, so nothing hears of an event. */
static inline int PySys_Audit(const char *Py_UNUSED(event), const char *Py_UNUSED(format), ...) {
    return 0;
}
#endif

#endif
