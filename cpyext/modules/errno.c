/* `errno`: the usual codes. */
#include "stand_in.h"

#define CODE(name) {#name, name}

PyObject *cpy_init_errno(void) {
    static const struct {
        const char *name;
        int value;
    } codes[] = {
        CODE(E2BIG),        CODE(EACCES),       CODE(EADDRINUSE),  CODE(EADDRNOTAVAIL),
        CODE(EAFNOSUPPORT), CODE(EAGAIN),       CODE(EALREADY),    CODE(EBADF),
        CODE(EBADMSG),      CODE(EBUSY),        CODE(ECANCELED),   CODE(ECHILD),
        CODE(ECONNABORTED), CODE(ECONNREFUSED), CODE(ECONNRESET),  CODE(EDEADLK),
        CODE(EDOM),         CODE(EEXIST),       CODE(EFAULT),      CODE(EFBIG),
        CODE(EHOSTUNREACH), CODE(EILSEQ),       CODE(EINPROGRESS), CODE(EINTR),
        CODE(EINVAL),       CODE(EIO),          CODE(EISCONN),     CODE(EISDIR),
        CODE(ELOOP),        CODE(EMFILE),       CODE(EMLINK),      CODE(EMSGSIZE),
        CODE(ENAMETOOLONG), CODE(ENETDOWN),     CODE(ENETUNREACH), CODE(ENFILE),
        CODE(ENOBUFS),      CODE(ENODATA),      CODE(ENODEV),      CODE(ENOENT),
        CODE(ENOEXEC),      CODE(ENOMEM),       CODE(ENOSPC),      CODE(ENOSYS),
        CODE(ENOTCONN),     CODE(ENOTDIR),      CODE(ENOTEMPTY),   CODE(ENOTSOCK),
        CODE(ENOTSUP),      CODE(ENOTTY),       CODE(ENXIO),       CODE(EOPNOTSUPP),
        CODE(EOVERFLOW),    CODE(EPERM),        CODE(EPIPE),       CODE(EPROTO),
        CODE(ERANGE),       CODE(EROFS),        CODE(ESHUTDOWN),   CODE(ESPIPE),
        CODE(ESRCH),        CODE(ETIMEDOUT),    CODE(EWOULDBLOCK), CODE(EXDEV),
    };
    PyObject *module = cpy_stand_in("errno", NULL);
    for (size_t index = 0; module != NULL && index < Py_ARRAY_LENGTH(codes); index++) {
        if (PyModule_AddIntConstant(module, codes[index].name, codes[index].value) < 0) {
            Py_CLEAR(module);
        }
    }
    return module;
}
