/* Windows's errors, beside the C library's. */
#include "system.h"

#include "post_io.h"
#include "post_text.h"

#include <errno.h>

int post_errno_of(DWORD error) {
    static const struct {
        uint16_t first, last;
        uint8_t number;
    } runs[] = {
        {2, 3, ENOENT},       {4, 4, EMFILE},        {5, 5, EACCES},     {6, 6, EBADF},
        {7, 9, ENOMEM},       {10, 10, E2BIG},       {11, 11, ENOEXEC},  {15, 15, ENOENT},
        {16, 16, EACCES},     {17, 17, EXDEV},       {18, 18, ENOENT},   {19, 36, EACCES},
        {53, 53, ENOENT},     {65, 65, EACCES},      {67, 67, ENOENT},   {80, 80, EEXIST},
        {82, 83, EACCES},     {89, 89, EAGAIN},      {108, 108, EACCES}, {109, 109, EPIPE},
        {112, 112, ENOSPC},   {114, 114, EBADF},     {128, 129, ECHILD}, {130, 130, EBADF},
        {132, 132, EACCES},   {145, 145, ENOTEMPTY}, {158, 158, EACCES}, {161, 161, ENOENT},
        {164, 164, EAGAIN},   {167, 167, EACCES},    {183, 183, EEXIST}, {188, 202, ENOEXEC},
        {206, 206, ENOENT},   {215, 215, EAGAIN},    {232, 232, EPIPE},  {267, 267, ENOTDIR},
        {1113, 1113, EILSEQ}, {1816, 1816, ENOMEM},
    };
    for (size_t at = 0; at < sizeof runs / sizeof *runs; at++) {
        if (runs[at].first <= error && error <= runs[at].last) {
            return runs[at].number;
        }
    }
    return EINVAL;
}

int64_t post_failure(void) {
    DWORD error = GetLastError();
    return -((int64_t)error << POST_WINDOWS_ERROR_SHIFT | post_errno_of(error));
}

post_object *post_error_text(int64_t code) {
    wchar_t text[512];
    DWORD error = code > 0 ? (DWORD)(code >> POST_WINDOWS_ERROR_SHIFT) : 0;
    if (error == 0) {
        return post_str_from_system(strerror((int)code), strlen(strerror((int)code)));
    }
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  error, 0, text, ARRAYSIZE(text), NULL);
    while (length > 0 && (text[length - 1] <= ' ' || text[length - 1] == '.')) {
        length--;
    }
    text[length] = 0;
    return post_str_from_wide(length == 0 ? L"Windows Error" : text);
}
