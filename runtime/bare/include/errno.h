/* The error numbers that cpyext knows, which are Linux's. */
#ifndef POST_BARE_ERRNO_H
#define POST_BARE_ERRNO_H

extern int post_errno;
#define errno post_errno

#define EPERM 1
#define ENOENT 2
#define ESRCH 3
#define EINTR 4
#define EIO 5
#define ECHILD 10
#define EAGAIN 11
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define EPIPE 32
#define EDOM 33
#define ERANGE 34
#define EOVERFLOW 75
#define EILSEQ 84
#define ECONNABORTED 103
#define ECONNRESET 104
#define ESHUTDOWN 108
#define ETIMEDOUT 110
#define ECONNREFUSED 111
#define EALREADY 114
#define EINPROGRESS 115

#endif
