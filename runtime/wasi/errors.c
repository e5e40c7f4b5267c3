/* Between WASI's error numbers and Linux's. */
#include <errno.h>
#include <string.h>

#undef errno
#undef strerror
extern _Thread_local int errno;
char *strerror(int number);

/* In the order of WASI's numbers. The last is for a path outside the folders that were granted. */
static const unsigned char linux_numbers[] = {0,
                                              E2BIG,
                                              EACCES,
                                              EADDRINUSE,
                                              EADDRNOTAVAIL,
                                              EAFNOSUPPORT,
                                              EAGAIN,
                                              EALREADY,
                                              EBADF,
                                              EBADMSG,
                                              EBUSY,
                                              ECANCELED,
                                              ECHILD,
                                              ECONNABORTED,
                                              ECONNREFUSED,
                                              ECONNRESET,
                                              EDEADLK,
                                              EDESTADDRREQ,
                                              EDOM,
                                              EDQUOT,
                                              EEXIST,
                                              EFAULT,
                                              EFBIG,
                                              EHOSTUNREACH,
                                              EIDRM,
                                              EILSEQ,
                                              EINPROGRESS,
                                              EINTR,
                                              EINVAL,
                                              EIO,
                                              EISCONN,
                                              EISDIR,
                                              ELOOP,
                                              EMFILE,
                                              EMLINK,
                                              EMSGSIZE,
                                              EMULTIHOP,
                                              ENAMETOOLONG,
                                              ENETDOWN,
                                              ENETRESET,
                                              ENETUNREACH,
                                              ENFILE,
                                              ENOBUFS,
                                              ENODEV,
                                              ENOENT,
                                              ENOEXEC,
                                              ENOLCK,
                                              ENOLINK,
                                              ENOMEM,
                                              ENOMSG,
                                              ENOPROTOOPT,
                                              ENOSPC,
                                              ENOSYS,
                                              ENOTCONN,
                                              ENOTDIR,
                                              ENOTEMPTY,
                                              ENOTRECOVERABLE,
                                              ENOTSOCK,
                                              ENOTSUP,
                                              ENOTTY,
                                              ENXIO,
                                              EOVERFLOW,
                                              EOWNERDEAD,
                                              EPERM,
                                              EPIPE,
                                              EPROTO,
                                              EPROTONOSUPPORT,
                                              EPROTOTYPE,
                                              ERANGE,
                                              EROFS,
                                              ESPIPE,
                                              ESRCH,
                                              ESTALE,
                                              ETIMEDOUT,
                                              ETXTBSY,
                                              EXDEV,
                                              EACCES};

int *post_wasi_errno(void) {
    static int translated;
    if (errno != 0) {
        translated = (size_t)errno < sizeof linux_numbers ? linux_numbers[errno] : EIO;
        errno = 0;
    }
    return &translated;
}

char *post_wasi_strerror(int number) {
    size_t own = 0;
    while (own < sizeof linux_numbers && linux_numbers[own] != number) {
        own++;
    }
    return own < sizeof linux_numbers ? strerror((int)own) : "Unknown error";
}
