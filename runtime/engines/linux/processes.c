/* Starting processes, waiting for them, and their ids. */
#include "linux.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>

/* The same on every processor, and newer than some headers. */
enum { CLOSE_RANGE = 436, ONLY_AT_EXEC = 4, MOST_TO_SCAN = 1 << 16 };

/* The three lists, each ended by a null. */
static char **split_lists(const post_object *lists, const int64_t *field) {
    char **all = malloc((size_t)(field[0] + field[1] + field[2] + 4) * sizeof *all);
    char **next = all, *text = (char *)post_bytes_data(lists);
    for (int list = 0; all != NULL && list < 3; list++) {
        for (int64_t count = field[list]; count > 0; count--) {
            *next++ = text;
            text += strlen(text) + 1;
        }
        *next++ = NULL;
    }
    return all;
}

/* Gives the first error that says more than that a path is not there. */
static int try_paths(char **paths, const int64_t *field) {
    char **arguments = paths + field[POST_SPAWN_PATHS] + 1;
    char **variables = arguments + field[POST_SPAWN_ARGUMENTS] + 1;
    int first = 0;
    for (errno = ENOENT; *paths != NULL; paths++) {
        execve(*paths, arguments, field[POST_SPAWN_VARIABLES] < 0 ? environ : variables);
        first = first != 0 || errno == ENOENT || errno == ENOTDIR ? first : errno;
    }
    return first != 0 ? first : errno;
}

static bool place_standard(const int64_t *given) {
    int sources[3];
    /* One may have the number that another is about to take. */
    for (int to = 0; to < 3; to++) {
        bool is_low = given[to] >= 0 && given[to] < 3;
        sources[to] = is_low ? fcntl((int)given[to], F_DUPFD_CLOEXEC, 3) : (int)given[to];
    }
    for (int to = 0; to < 3; to++) {
        if (given[to] >= 0 && dup2(sources[to], to) < 0) {
            return false;
        }
    }
    return true;
}

static void close_others_at_exec(void) {
    if (syscall(CLOSE_RANGE, 3, ~0U, ONLY_AT_EXEC) < 0) {
        long end = sysconf(_SC_OPEN_MAX);
        for (int descriptor = 3; descriptor < end && descriptor < MOST_TO_SCAN; descriptor++) {
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        }
    }
}

static int become(char **lists, const int64_t *field, const post_object *folder) {
    bool is_ready = place_standard(field + POST_SPAWN_STANDARD);
    if (field[POST_SPAWN_CLOSES]) {
        close_others_at_exec();
    }
    for (int64_t at = 0; is_ready && at < field[POST_SPAWN_PASSED_COUNT]; at++) {
        is_ready = fcntl((int)field[POST_SPAWN_PASSED + at], F_SETFD, 0) == 0;
    }
    if (!is_ready || (field[POST_SPAWN_NEW_SESSION] && setsid() < 0) ||
        (field[POST_SPAWN_GROUP] >= 0 && setpgid(0, (pid_t)field[POST_SPAWN_GROUP]) < 0)) {
        return errno + POST_SPAWN_IN_SETUP;
    }
    if (folder != NULL && chdir(post_bytes_text(folder)) < 0) {
        return errno + POST_SPAWN_IN_CHDIR;
    }
    if (field[POST_SPAWN_UMASK] >= 0) {
        umask((mode_t)field[POST_SPAWN_UMASK]);
    }
    if (field[POST_SPAWN_RESTORES_SIGNALS]) {
        signal(SIGPIPE, SIG_DFL);
        signal(SIGXFSZ, SIG_DFL);
    }
    return try_paths(lists, field);
}

/* A handler of the parent's would write out its buffers a second time. */
static void drop_handlers(const sigset_t *mask) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN &&
            action.sa_handler != SIG_DFL) {
            signal(number, SIG_DFL);
        }
    }
    sigprocmask(SIG_SETMASK, mask, NULL);
}

int64_t post_linux_spawn(const post_object *lists, const post_object *fields,
                         const post_object *folder) {
    /* The child writes its error here, and a successful exec closes it. */
    int report[2], error = 0;
    char **split = split_lists(lists, fields_of(fields));
    if (split == NULL || pipe2(report, O_CLOEXEC) < 0) {
        error = errno;
        free(split);
        return -(error + POST_SPAWN_IN_SETUP);
    }
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    pid_t child = fork();
    if (child == 0) {
        drop_handlers(&mask);
        int high = report[1] < 3 ? fcntl(report[1], F_DUPFD_CLOEXEC, 3) : report[1];
        error = become(split, fields_of(fields), folder);
        _exit(write(high, &error, sizeof error) < 0 ? 254 : 255);
    }
    error = child < 0 ? errno + POST_SPAWN_IN_SETUP : 0;
    free(split);
    close(report[1]);
    if (child > 0 && read(report[0], &error, sizeof error) > 0) {
        waitpid(child, NULL, 0);
    }
    close(report[0]);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return error != 0 ? -error : child;
}

int64_t post_linux_exec(const post_object *lists, const post_object *fields) {
    char **split = split_lists(lists, fields_of(fields));
    int error = split == NULL ? ENOMEM : try_paths(split, fields_of(fields));
    free(split);
    return -error;
}

int64_t post_linux_fork(void) { return post_outcome(fork()); }

int64_t post_linux_system(const post_object *command) { return system(post_bytes_text(command)); }

int64_t post_linux_waitpid(int64_t process, int64_t options, post_object *fields) {
    int status = 0;
    int64_t result = post_outcome(waitpid((pid_t)process, &status, (int)options));
    fields_of(fields)[0] = status;
    return result;
}

int64_t post_linux_kill(int64_t process, int64_t number) {
    return post_outcome(kill((pid_t)process, (int)number));
}

int64_t post_linux_setsid(void) { return post_outcome(setsid()); }

int64_t post_linux_getsid(int64_t process) { return post_outcome(getsid((pid_t)process)); }

int64_t post_linux_getpgid(int64_t process) { return post_outcome(getpgid((pid_t)process)); }

int64_t post_linux_setpgid(int64_t process, int64_t group) {
    return post_outcome(setpgid((pid_t)process, (pid_t)group));
}

int64_t post_linux_geteuid(void) { return geteuid(); }

int64_t post_linux_getegid(void) { return getegid(); }

int64_t post_linux_setuid(int64_t user) { return post_outcome(setuid((uid_t)user)); }

int64_t post_linux_setgid(int64_t group) { return post_outcome(setgid((gid_t)group)); }

post_object *post_linux_uname(int64_t index) {
    struct utsname it = {0};
    uname(&it);
    const char *texts[] = {it.sysname, it.nodename, it.release, it.version, it.machine};
    return post_str_from_system(texts[index], strlen(texts[index]));
}

post_object *post_linux_libc_version(void) {
    char text[64] = "";
#ifdef __GLIBC__
    confstr(_CS_GNU_LIBC_VERSION, text, sizeof text);
#endif
    return post_str_from_system(text, strlen(text));
}
