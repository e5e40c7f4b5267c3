/* Only formatting exists. The rest is declared so that code which is never reached compiles. */
#ifndef POST_BARE_STDIO_H
#define POST_BARE_STDIO_H

#include <stdarg.h>
#include <stddef.h>

int snprintf(char *target, size_t size, const char *format, ...);
int vsnprintf(char *target, size_t size, const char *format, va_list arguments);
int sprintf(char *target, const char *format, ...);

typedef struct post_no_file FILE;
extern FILE *stdin, *stdout, *stderr;
#define EOF (-1)
int printf(const char *format, ...);
int fprintf(FILE *file, const char *format, ...);
int fputs(const char *text, FILE *file);
int putc(int byte, FILE *file), getc(FILE *file), fflush(FILE *file), fclose(FILE *file);
FILE *fopen(const char *path, const char *mode);
size_t fread(void *data, size_t size, size_t count, FILE *file);
size_t fwrite(const void *data, size_t size, size_t count, FILE *file);

#endif
