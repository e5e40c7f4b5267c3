/* What the parts of the runtime for Windows share. Its text is UTF-16, and ours is UTF-8 in which a
 * lone surrogate has its three-byte form. */
#ifndef POST_WINDOWS_SYSTEM_H
#define POST_WINDOWS_SYSTEM_H

#include "post_core.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* A FILETIME counts in 100 nanoseconds from 1601. */
#define POST_TICKS_BEFORE_1970 INT64_C(116444736000000000)

/* Each returns how many units it wrote. `to` has room for `size` units, or three bytes a unit. */
size_t post_to_wide(wchar_t *to, const char *text, size_t size);
size_t post_from_wide(char *to, const wchar_t *text, size_t length);

/* A copy with a NUL, from malloc. */
wchar_t *post_wide_copy(const char *text);
char *post_narrow_copy(const wchar_t *text);
post_object *post_str_from_wide(const wchar_t *text);

/* Declares a wide copy of some text, which lasts to the end of the block. */
#define POST_WIDE(name, text)                                                                      \
    __attribute__((cleanup(post_wide_free))) wchar_t *name = post_wide_copy(text)
void post_wide_free(wchar_t **copy);

/* The errno that CPython gives to one of Windows's errors. */
int post_errno_of(DWORD error);
/* The last error, as a result of post_os.h. */
int64_t post_failure(void);

/* INVALID_HANDLE_VALUE, with errno set, if the descriptor is not open. */
HANDLE post_descriptor_handle(int descriptor);

#endif
