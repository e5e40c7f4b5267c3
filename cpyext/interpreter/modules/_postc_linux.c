/* Linux's descriptors, processes, signals and terminals. */
#include "primitives.h"

#include "post_io.h"
#include "post_linux.h"

#include <sys/syscall.h>

/* An embedded file is opened as a copy in one of these. */
static int64_t memory_file(void) {
    enum { CLOSED_BY_EXEC = 1 };
    long descriptor = syscall(SYS_memfd_create, "postc", CLOSED_BY_EXEC);
    return descriptor < 0 ? -errno : descriptor;
}

#define PRIMITIVES(X)                                                                              \
    X(action, "i", post_linux_action(I(0)))                                                        \
    X(alarm, "i", post_linux_alarm(I(0)))                                                          \
    X(close, "i", post_file_close(I(0)))                                                           \
    X(dup2, "iii", post_linux_dup2(I(0), I(1), I(2)))                                              \
    X(exec, "oo", post_linux_exec(O(0), O(1)))                                                     \
    X(fchmod, "ii", post_linux_fchmod(I(0), I(1)))                                                 \
    X(fcntl, "iiio", WAITING(post_linux_fcntl(I(0), I(1), I(2), O(3))))                            \
    X(fdatasync, "i", WAITING(post_linux_fdatasync(I(0))))                                         \
    X(file_constant, "i", post_linux_file_constant(I(0)))                                          \
    X(flock, "ii", WAITING(post_linux_flock(I(0), I(1))))                                          \
    X(fork, "", post_linux_fork())                                                                 \
    X(ftruncate, "ii", WAITING(post_linux_ftruncate(I(0), I(1))))                                  \
    X(getegid, "", post_linux_getegid())                                                           \
    X(geteuid, "", post_linux_geteuid())                                                           \
    X(getpgid, "i", post_linux_getpgid(I(0)))                                                      \
    X(getsid, "i", post_linux_getsid(I(0)))                                                        \
    X(ioctl, "iiio", WAITING(post_linux_ioctl(I(0), I(1), I(2), O(3))))                            \
    X(kill, "ii", post_linux_kill(I(0), I(1)))                                                     \
    X(list_folder, "i", post_linux_list_folder(I(0)))                                              \
    X(lockf, "iiiii", WAITING(post_linux_lockf(I(0), I(1), I(2), I(3), I(4))))                     \
    X(lseek, "iii", post_linux_lseek(I(0), I(1), I(2)))                                            \
    X(memory_file, "", memory_file())                                                              \
    X(mkfifo, "oi", post_linux_mkfifo(O(0), I(1)))                                                 \
    X(open, "oii", WAITING(post_linux_open(O(0), I(1), I(2))))                                     \
    X(open_folder, "ioi", post_linux_open_folder(I(0), O(1), I(2)))                                \
    X(openpty, "o", post_linux_openpty(O(0)))                                                      \
    X(pause, "", WAITING(NO_RESULT(post_linux_pause())))                                           \
    X(pipe, "oi", post_linux_pipe(O(0), I(1)))                                                     \
    X(poll, "oii", WAITING(post_linux_poll(O(0), I(1), I(2))))                                     \
    X(pread, "ioi", WAITING(post_linux_pread(I(0), O(1), I(2))))                                   \
    X(pwrite, "ioi", WAITING(post_linux_pwrite(I(0), O(1), I(2))))                                 \
    X(set_action, "ii", post_linux_set_action(I(0), I(1)))                                         \
    X(set_wakeup, "i", post_linux_set_wakeup(I(0)))                                                \
    X(setgid, "i", post_linux_setgid(I(0)))                                                        \
    X(setitimer, "io", post_linux_setitimer(I(0), O(1)))                                           \
    X(setpgid, "ii", post_linux_setpgid(I(0), I(1)))                                               \
    X(setsid, "", post_linux_setsid())                                                             \
    X(setuid, "i", post_linux_setuid(I(0)))                                                        \
    X(sigmask, "ii", (int64_t)post_linux_sigmask(I(0), (uint64_t)I(1)))                            \
    X(sigpending, "", (int64_t)post_linux_sigpending())                                            \
    X(sigwait, "i", WAITING(post_linux_sigwait((uint64_t)I(0))))                                   \
    X(spawn, "ooo", post_linux_spawn(O(0), O(1), O(2)))                                            \
    X(statvfs, "oo", post_linux_statvfs(O(0), O(1)))                                               \
    X(sync, "", WAITING(NO_RESULT(post_linux_sync())))                                             \
    X(system, "o", WAITING(post_linux_system(O(0))))                                               \
    X(take_signal, "", post_linux_take_signal())                                                   \
    X(tcdrain, "i", WAITING(post_linux_tcdrain(I(0))))                                             \
    X(tcflow, "ii", post_linux_tcflow(I(0), I(1)))                                                 \
    X(tcflush, "ii", post_linux_tcflush(I(0), I(1)))                                               \
    X(tcgetattr, "io", post_linux_tcgetattr(I(0), O(1)))                                           \
    X(tcsendbreak, "ii", WAITING(post_linux_tcsendbreak(I(0), I(1))))                              \
    X(tcsetattr, "iio", WAITING(post_linux_tcsetattr(I(0), I(1), O(2))))                           \
    X(uname, "i", post_linux_uname(I(0)))                                                          \
    X(unlinkat, "ioi", post_linux_unlinkat(I(0), O(1), I(2)))                                      \
    X(waitpid, "iio", WAITING(post_linux_waitpid(I(0), I(1), O(2))))

DEFINE_PRIMITIVES(_postc_linux, PRIMITIVES)
