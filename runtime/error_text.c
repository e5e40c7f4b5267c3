/* The messages for error numbers. */
#include "post_io.h"

#include "post_text.h"

#include <errno.h>

static const char *error_text(int code) {
#ifndef __APPLE__
    /* Those that musl words differently. */
    static const struct {
        uint8_t code;
        char text[40];
    } wordings[] = {
        {EIO, "Input/output error"},
        {ENOMEM, "Cannot allocate memory"},
        {EBUSY, "Device or resource busy"},
        {EXDEV, "Invalid cross-device link"},
        {EMFILE, "Too many open files"},
        {ENOTTY, "Inappropriate ioctl for device"},
        {ESPIPE, "Illegal seek"},
        {EDOM, "Numerical argument out of domain"},
        {ERANGE, "Numerical result out of range"},
        {ENAMETOOLONG, "File name too long"},
        {ELOOP, "Too many levels of symbolic links"},
        {EOVERFLOW, "Value too large for defined data type"},
        {ENOTSUP, "Operation not supported"},
        {ETIMEDOUT, "Connection timed out"},
        {EDQUOT, "Disk quota exceeded"},
#ifdef __linux__
        {ECHILD, "No child processes"},
        {EDEADLK, "Resource deadlock avoided"},
        {ETIME, "Timer expired"},
        {ENOTSOCK, "Socket operation on non-socket"},
        {EMSGSIZE, "Message too long"},
        {EADDRINUSE, "Address already in use"},
        {EADDRNOTAVAIL, "Cannot assign requested address"},
        {ENETUNREACH, "Network is unreachable"},
        {ECONNABORTED, "Software caused connection abort"},
        {EISCONN, "Transport endpoint is already connected"},
        {ENOTCONN, "Transport endpoint is not connected"},
        {EHOSTUNREACH, "No route to host"},
        {EINPROGRESS, "Operation now in progress"},
#endif
    };
    for (size_t index = 0; index < sizeof wordings / sizeof *wordings; index++) {
        if (wordings[index].code == code) {
            return wordings[index].text;
        }
    }
#endif
    return strerror(code);
}

POST_COLD post_object *post_error_text(int64_t code) {
    const char *text = error_text((int)code);
    return post_str_from_utf8(text, strlen(text));
}
