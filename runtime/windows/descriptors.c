/* Descriptors are the C library's. The three standard ones are read and written through their
 * handles: a console takes UTF-16, and the host of a DLL may have left them in text mode. */
#include "system.h"

#include "post_descriptor.h"
#include "post_text.h"

#include <stdlib.h>

enum { STANDARD_COUNT = 3, MOST_BYTES = 1 << 30, CONSOLE_UNITS = 2048, END_OF_INPUT = 0x1A };

/* zig's headers leave this out. */
__declspec(dllimport) _invalid_parameter_handler
_set_thread_local_invalid_parameter_handler(_invalid_parameter_handler handler);

static int fail(int code) {
    errno = code;
    return -1;
}

static void ignore(const wchar_t *test, const wchar_t *function, const wchar_t *file, unsigned line,
                   uintptr_t reserved) {
    (void)test, (void)function, (void)file, (void)line, (void)reserved;
}

HANDLE post_descriptor_handle(int descriptor) {
    /* By default the C library ends the process for a bad descriptor. */
    _invalid_parameter_handler earlier = _set_thread_local_invalid_parameter_handler(ignore);
    intptr_t handle = _get_osfhandle(descriptor);
    _set_thread_local_invalid_parameter_handler(earlier);
    /* -2 is a standard stream of a process that has none. */
    return (HANDLE)(handle == -1 || handle == -2 ? fail(EBADF) : handle);
}

int post_descriptor_open(const char *path, int flags, int mode) {
    POST_WIDE(wide, path);
    return _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, mode & (_S_IREAD | _S_IWRITE));
}

int post_descriptor_check(int descriptor) {
    return post_descriptor_handle(descriptor) == INVALID_HANDLE_VALUE ? -1 : 0;
}

int post_descriptor_close(int descriptor) {
    return post_descriptor_check(descriptor) < 0 ? -1 : _close(descriptor);
}

bool post_descriptor_is_terminal(int descriptor) {
    return post_descriptor_check(descriptor) == 0 && _isatty(descriptor);
}

int64_t post_descriptor_seek(int descriptor, int64_t offset, int whence) {
    return post_descriptor_check(descriptor) < 0 ? -1
           : whence > SEEK_END                   ? fail(EINVAL)
                                                 : _lseeki64(descriptor, offset, whence);
}

int post_descriptor_truncate(int descriptor, int64_t size) {
    int code = post_descriptor_check(descriptor) < 0 ? EBADF
               : size < 0                            ? EINVAL
                                                     : _chsize_s(descriptor, size);
    return code == 0 ? 0 : fail(code);
}

static bool is_console(HANDLE handle) {
    DWORD mode;
    return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode);
}

/* As the C library reports them. */
static int transfer_failed(void) {
    DWORD error = GetLastError();
    return fail(error == ERROR_ACCESS_DENIED ? EBADF
                : error == ERROR_NO_DATA     ? EINVAL
                                             : post_errno_of(error));
}

static int64_t read_console(HANDLE console, char *data, size_t size) {
    static char held[3 * (CONSOLE_UNITS + 1)];
    static size_t start, end;
    if (start == end) {
        wchar_t units[CONSOLE_UNITS + 1];
        DWORD length, more = 0;
        SetLastError(ERROR_SUCCESS);
        if (!ReadConsoleW(console, units, CONSOLE_UNITS, &length, NULL)) {
            return transfer_failed();
        }
        /* Ctrl-C ends the read, perhaps before its handler has run. */
        if (length == 0 && GetLastError() == ERROR_OPERATION_ABORTED) {
            Sleep(100);
            return fail(EINTR);
        }
        if (length > 0 && IS_HIGH_SURROGATE(units[length - 1])) {
            ReadConsoleW(console, units + length, 1, &more, NULL);
        }
        start = 0;
        end =
            length > 0 && units[0] == END_OF_INPUT ? 0 : post_from_wide(held, units, length + more);
    }
    size = size < end - start ? size : end - start;
    memcpy(data, held + start, size);
    start += size;
    return (int64_t)size;
}

/* Leaves a character that is cut short for the next write, unless nothing comes before it. */
static int64_t write_console(HANDLE console, const char *data, size_t size) {
    size = size < CONSOLE_UNITS ? size : CONSOLE_UNITS;
    size_t last = size - 1;
    while (last > 0 && size - last < 4 && post_utf8_continues((uint8_t)data[last])) {
        last--;
    }
    if (last > 0 && (uint8_t)data[last] >= 0xC0 &&
        last + post_utf8_width((uint8_t)data[last]) > size) {
        size = last;
    }
    wchar_t units[CONSOLE_UNITS];
    DWORD length = (DWORD)MultiByteToWideChar(CP_UTF8, 0, data, (int)size, units, CONSOLE_UNITS);
    for (DWORD done = 0, written; done < length; done += written) {
        if (!WriteConsoleW(console, units + done, length - done, &written, NULL)) {
            return transfer_failed();
        }
    }
    return (int64_t)size;
}

int64_t post_descriptor_read(int descriptor, void *data, size_t size) {
    HANDLE handle = post_descriptor_handle(descriptor);
    DWORD count = size < MOST_BYTES ? (DWORD)size : MOST_BYTES;
    if (handle == INVALID_HANDLE_VALUE) {
        return -1;
    }
    if (descriptor >= STANDARD_COUNT) {
        return _read(descriptor, data, count);
    }
    if (count > 0 && is_console(handle)) {
        return read_console(handle, data, count);
    }
    if (ReadFile(handle, data, count, &count, NULL)) {
        return count;
    }
    return GetLastError() == ERROR_BROKEN_PIPE ? 0 : transfer_failed();
}

int64_t post_descriptor_write(int descriptor, const void *data, size_t size) {
    HANDLE handle = post_descriptor_handle(descriptor);
    DWORD count = size < MOST_BYTES ? (DWORD)size : MOST_BYTES;
    if (handle == INVALID_HANDLE_VALUE) {
        return -1;
    }
    if (descriptor >= STANDARD_COUNT) {
        return _write(descriptor, data, count);
    }
    if (count > 0 && is_console(handle)) {
        return write_console(handle, data, count);
    }
    return WriteFile(handle, data, count, &count, NULL) ? (int64_t)count : transfer_failed();
}
