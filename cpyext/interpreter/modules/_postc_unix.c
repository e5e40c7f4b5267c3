/* Linux's calls that only the interpreter's `os` and `signal` offer. Each fails with a negated
 * errno. */
#include "primitives.h"

#include "post_descriptor.h"

#include <grp.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/times.h>

#define PATH(index) post_bytes_text(O(index))
#define ITEMS(index) ((void *)post_item_data(O(index)))
#define SIZE(index) ((size_t)post_bytes_size(O(index)))
#define INT(index) ((int)I(index))
#define CALL(call) post_outcome(call)

/* `times` is as for post_os_set_times. Without a path it is for the descriptor itself. */
static int set_times_at(int folder, const post_object *path, const post_object *times, int flags) {
    struct timespec both[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    for (int at = 0; times != NULL && at < 2; at++) {
        const int64_t *field = (int64_t *)post_item_data(times) + 2 * at;
        both[at] = (struct timespec){.tv_sec = field[0], .tv_nsec = (long)field[1]};
    }
    return path == NULL ? futimens(folder, both)
                        : utimensat(folder, post_bytes_text(path), both, flags);
}

/* A negative offset stands for the file's own. */
static int64_t send_file(int to, int from, off_t offset, size_t count) {
    return post_outcome(sendfile(to, from, offset < 0 ? NULL : &offset, count));
}

/* In clock ticks, in the order of Python's. */
static int64_t time_used(int index) {
    struct tms used;
    clock_t elapsed = times(&used);
    return (clock_t[]){used.tms_utime, used.tms_stime, used.tms_cutime, used.tms_cstime,
                       elapsed}[index];
}

#define PRIMITIVES(X)                                                                              \
    X(access_at, "ioii", CALL(faccessat(INT(0), PATH(1), INT(2), INT(3))))                         \
    X(chmod_at, "ioi", CALL(fchmodat(INT(0), PATH(1), (mode_t)I(2), 0)))                           \
    X(chown_at, "ioiii", CALL(fchownat(INT(0), PATH(1), (uid_t)I(2), (gid_t)I(3), INT(4))))        \
    X(chroot, "o", CALL(chroot(PATH(0))))                                                          \
    X(fchdir, "i", CALL(fchdir(INT(0))))                                                           \
    X(getaffinity, "io", CALL(syscall(SYS_sched_getaffinity, INT(0), SIZE(1), ITEMS(1))))          \
    X(getgroups, "o", CALL(getgroups((int)(SIZE(0) / sizeof(gid_t)), ITEMS(0))))                   \
    X(getloadavg, "o", CALL(getloadavg(ITEMS(0), 3)))                                              \
    X(getpriority, "ii", CALL(syscall(SYS_getpriority, INT(0), INT(1))))                           \
    X(kill_thread, "ii", -pthread_kill((pthread_t)(uintptr_t)I(0), INT(1)))                        \
    X(link_at, "ioioi", CALL(linkat(INT(0), PATH(1), INT(2), PATH(3), INT(4))))                    \
    X(mkdir_at, "ioi", CALL(mkdirat(INT(0), PATH(1), (mode_t)I(2))))                               \
    X(mkfifo_at, "ioi", CALL(mkfifoat(INT(0), PATH(1), (mode_t)I(2))))                             \
    X(mknod_at, "ioii", CALL(mknodat(INT(0), PATH(1), (mode_t)I(2), (dev_t)I(3))))                 \
    X(open_at, "ioii", WAITING(CALL(openat(INT(0), PATH(1), INT(2) | O_CLOEXEC, INT(3)))))         \
    X(readlink_at, "ioo", CALL(readlinkat(INT(0), PATH(1), ITEMS(2), SIZE(2))))                    \
    X(rename_at, "ioio", CALL(renameat(INT(0), PATH(1), INT(2), PATH(3))))                         \
    X(rmdir_at, "io", CALL(unlinkat(INT(0), PATH(1), AT_REMOVEDIR)))                               \
    X(sched_yield, "", WAITING(CALL(syscall(SYS_sched_yield))))                                    \
    X(send_file, "iiii", WAITING(send_file(INT(0), INT(1), I(2), (size_t)I(3))))                   \
    X(set_times_at, "iooi", CALL(set_times_at(INT(0), O(1), O(2), INT(3))))                        \
    X(setaffinity, "io", CALL(syscall(SYS_sched_setaffinity, INT(0), SIZE(1), ITEMS(1))))          \
    X(setgroups, "o", CALL(setgroups(SIZE(0) / sizeof(gid_t), ITEMS(0))))                          \
    X(setpriority, "iii", CALL(setpriority(INT(0), (id_t)I(1), INT(2))))                           \
    X(setregid, "ii", CALL(setregid((gid_t)I(0), (gid_t)I(1))))                                    \
    X(setreuid, "ii", CALL(setreuid((uid_t)I(0), (uid_t)I(1))))                                    \
    X(signal_text, "i", post_str_from_system(strsignal(INT(0)), strlen(strsignal(INT(0)))))        \
    X(symlink_at, "oio", CALL(symlinkat(PATH(0), INT(1), PATH(2))))                                \
    X(sysconf, "i", sysconf(INT(0)))                                                               \
    X(time_used, "i", time_used(INT(0)))                                                           \
    X(ttyname, "io", -ttyname_r(INT(0), ITEMS(1), SIZE(1)))                                        \
    X(unlink_at, "io", CALL(unlinkat(INT(0), PATH(1), 0)))

DEFINE_PRIMITIVES(_postc_unix, PRIMITIVES)
