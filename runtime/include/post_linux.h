/* Linux's calls, behind `os`, `signal`, `socket` and their kin. Each is the call of its name, and
 * fails with a negated errno; the library tries again after EINTR. A new descriptor is closed by
 * exec. `fields` is an object whose items are words, and `data` one whose items are bytes. */
#ifndef POST_LINUX_H
#define POST_LINUX_H

#include "post_core.h"

/* Those that differ between processors: O_DIRECT, O_DIRECTORY, O_NOFOLLOW, O_TMPFILE, F_GETLK,
 * F_SETLK and F_SETLKW. */
int64_t post_linux_file_constant(int64_t index);

int64_t post_linux_open(const post_object *path, int64_t flags, int64_t mode);
int64_t post_linux_dup2(int64_t from, int64_t to, bool is_inherited);
int64_t post_linux_pipe(post_object *fields, int64_t flags);
int64_t post_linux_lseek(int64_t descriptor, int64_t offset, int64_t whence);
int64_t post_linux_pread(int64_t descriptor, post_object *bytes, int64_t offset);
int64_t post_linux_pwrite(int64_t descriptor, const post_object *bytes, int64_t offset);
int64_t post_linux_ftruncate(int64_t descriptor, int64_t size);
int64_t post_linux_fdatasync(int64_t descriptor);
int64_t post_linux_fchmod(int64_t descriptor, int64_t mode);
int64_t post_linux_chown(const post_object *path, int64_t user, int64_t group, bool follows);
int64_t post_linux_mkfifo(const post_object *path, int64_t mode);
/* The fields are in the order of Python's. */
int64_t post_linux_statvfs(const post_object *path, post_object *fields);
void post_linux_sync(void);
/* Not through a link. `forces` gives the owner every right to it. */
int64_t post_linux_open_folder(int64_t parent, const post_object *name, bool forces);
/* As post_os_list. */
post_object *post_linux_list_folder(int64_t descriptor);
int64_t post_linux_unlinkat(int64_t parent, const post_object *name, bool is_folder);
/* These take `data` for their argument unless it is null. */
int64_t post_linux_fcntl(int64_t descriptor, int64_t command, int64_t number, post_object *data);
int64_t post_linux_ioctl(int64_t descriptor, int64_t request, int64_t number, post_object *data);
/* `operation` has the bits of flock in both. */
int64_t post_linux_flock(int64_t descriptor, int64_t operation);
int64_t post_linux_lockf(int64_t descriptor, int64_t operation, int64_t size, int64_t start,
                         int64_t whence);
/* The fields are pairs of a descriptor and its events, which become those that happened. */
int64_t post_linux_poll(post_object *fields, int64_t count, int64_t milliseconds);

/* `lists` has the paths to try, the arguments and, unless its count is negative, the environment.
 * Each text ends with a zero. The fields are those below, and then descriptors to pass on. */
enum {
    POST_SPAWN_PATHS,
    POST_SPAWN_ARGUMENTS,
    POST_SPAWN_VARIABLES,
    POST_SPAWN_STANDARD, /* three descriptors, or -1 to inherit */
    POST_SPAWN_CLOSES = POST_SPAWN_STANDARD + 3,
    POST_SPAWN_NEW_SESSION,
    POST_SPAWN_GROUP,
    POST_SPAWN_UMASK,
    POST_SPAWN_RESTORES_SIGNALS,
    POST_SPAWN_PASSED_COUNT,
    POST_SPAWN_PASSED,
    /* Added to the errno if it was not the program that failed. */
    POST_SPAWN_IN_SETUP = 1 << 16,
    POST_SPAWN_IN_CHDIR = 1 << 17,
};
int64_t post_linux_spawn(const post_object *lists, const post_object *fields,
                         const post_object *folder);
/* Of the fields it reads the three counts alone. */
int64_t post_linux_exec(const post_object *lists, const post_object *fields);
int64_t post_linux_fork(void);
int64_t post_linux_system(const post_object *command);
/* The status goes in the first field. */
int64_t post_linux_waitpid(int64_t process, int64_t options, post_object *fields);
int64_t post_linux_kill(int64_t process, int64_t number);
int64_t post_linux_setsid(void);
int64_t post_linux_getsid(int64_t process);
int64_t post_linux_getpgid(int64_t process);
int64_t post_linux_setpgid(int64_t process, int64_t group);
int64_t post_linux_geteuid(void);
int64_t post_linux_getegid(void);
int64_t post_linux_setuid(int64_t user);
int64_t post_linux_setgid(int64_t group);
/* One of its five texts. */
post_object *post_linux_uname(int64_t index);

/* What is done with a signal. One that is noted sets POST_SIGNALLED, and waits to be taken. */
enum { POST_SIGNAL_DEFAULT, POST_SIGNAL_IGNORE, POST_SIGNAL_NOTE };
int64_t post_linux_set_action(int64_t number, int64_t action);
int64_t post_linux_action(int64_t number);
/* The lowest that is waiting, or zero. */
int64_t post_linux_take_signal(void);
/* Each signal that is noted writes its number there. Returns the descriptor before, or -1. */
int64_t post_linux_set_wakeup(int64_t descriptor);
/* A set has the lowest bit for signal 1. The first returns the calling thread's mask before. */
uint64_t post_linux_sigmask(int64_t how, uint64_t bits);
uint64_t post_linux_sigpending(void);
int64_t post_linux_sigwait(uint64_t bits);
int64_t post_linux_alarm(int64_t seconds);
/* The fields are the delay and the interval, in microseconds; the old ones take their place. */
int64_t post_linux_setitimer(int64_t which, post_object *fields);
void post_linux_pause(void);

int64_t post_linux_openpty(post_object *fields);
/* The fields are the four sets of flags, the two speeds and 32 control characters. */
int64_t post_linux_tcgetattr(int64_t descriptor, post_object *fields);
int64_t post_linux_tcsetattr(int64_t descriptor, int64_t when, const post_object *fields);
int64_t post_linux_tcdrain(int64_t descriptor);
int64_t post_linux_tcflush(int64_t descriptor, int64_t queue);
int64_t post_linux_tcflow(int64_t descriptor, int64_t action);
int64_t post_linux_tcsendbreak(int64_t descriptor, int64_t duration);

/* An address is a bytes object that holds a `struct sockaddr`. Where one is received, its size
 * goes in the first field. */
int64_t post_linux_socket(int64_t family, int64_t type, int64_t protocol);
int64_t post_linux_socketpair(int64_t family, int64_t type, int64_t protocol, post_object *fields);
int64_t post_linux_bind(int64_t descriptor, const post_object *address);
int64_t post_linux_connect(int64_t descriptor, const post_object *address);
int64_t post_linux_listen(int64_t descriptor, int64_t backlog);
int64_t post_linux_accept(int64_t descriptor, post_object *address, post_object *fields);
int64_t post_linux_shutdown(int64_t descriptor, int64_t how);
/* These two give the size of what they store. */
int64_t post_linux_socket_name(int64_t descriptor, bool of_peer, post_object *address);
int64_t post_linux_getsockopt(int64_t descriptor, int64_t level, int64_t name, post_object *bytes);
int64_t post_linux_setsockopt(int64_t descriptor, int64_t level, int64_t name,
                              const post_object *bytes);
int64_t post_linux_sendto(int64_t descriptor, const post_object *bytes, int64_t start,
                          int64_t flags, const post_object *address);
int64_t post_linux_recvfrom(int64_t descriptor, post_object *bytes, int64_t flags,
                            post_object *address, post_object *fields);
/* How long a call on a blocking socket may wait, or zero for no limit. */
int64_t post_linux_set_patience(int64_t descriptor, int64_t microseconds);
bool post_linux_has_patience(int64_t descriptor);
/* Null unless the text is such an address. */
post_object *post_linux_inet_pton(int64_t family, const post_object *text);
post_object *post_linux_inet_ntop(int64_t family, const post_object *packed);
/* The fields are the family, type, protocol and flags. For each address the result has its type,
 * its protocol in two bytes, its size and itself; then come four zeros and the canonical
 * name. If it is null, the first field has the code and the second the errno. */
post_object *post_linux_getaddrinfo(const post_object *host, const post_object *service,
                                    post_object *fields);
post_object *post_linux_gai_strerror(int64_t code);

/* As "glibc 2.36", or empty for another C library. */
post_object *post_linux_libc_version(void);

int64_t post_linux_page_size(void);
int64_t post_linux_mmap(int64_t size, int64_t protection, int64_t flags, int64_t descriptor,
                        int64_t offset);
int64_t post_linux_mremap(int64_t address, int64_t size, int64_t new_size);
void post_linux_munmap(int64_t address, int64_t size);
int64_t post_linux_msync(int64_t address, int64_t size);
int64_t post_linux_madvise(int64_t address, int64_t size, int64_t advice);
/* Between a mapping and the whole of a bytes object. */
void post_linux_load(post_object *bytes, int64_t address);
void post_linux_store(int64_t address, const post_object *bytes);
/* The offset of the first or the last match, or -1. */
int64_t post_linux_search(int64_t address, int64_t size, const post_object *bytes, bool is_last);

#endif
