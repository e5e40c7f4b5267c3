/* What cpyext uses of wide strings. */
#ifndef POST_BARE_WCHAR_H
#define POST_BARE_WCHAR_H

#include <stddef.h>

size_t wcslen(const wchar_t *text);
size_t wcsnlen(const wchar_t *text, size_t most);

#endif
