/* Writing to the program's standard streams. */
#ifndef Py_SYSMODULE_H
#define Py_SYSMODULE_H

void PySys_WriteStdout(const char *format, ...);
void PySys_WriteStderr(const char *format, ...);
void PySys_FormatStdout(const char *format, ...);
void PySys_FormatStderr(const char *format, ...);

#endif
