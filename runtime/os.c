/* The system calls behind the `os` module. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define _FILE_OFFSET_BITS 64
#include "post_os.h"

#include "post_descriptor.h"
#include "post_interrupts.h"
#include "post_platform.h"
#include "post_text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#include <pwd.h>
#define environ (*_NSGetEnviron())
#define st_atim st_atimespec
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static post_object *str_of(const char *text) { return post_str_from_system(text, strlen(text)); }

static int narrowed(int64_t descriptor) {
    return descriptor == (int)descriptor ? (int)descriptor : -1;
}

static void store_time(int64_t *field, struct timespec time) {
    field[0] = time.tv_sec;
    field[1] = time.tv_nsec;
}

static int64_t store_status(int result, const struct stat *status, int64_t *field) {
    if (result < 0) {
        return -errno;
    }
    field[POST_STAT_MODE] = status->st_mode;
    field[POST_STAT_INODE] = (int64_t)status->st_ino;
    field[POST_STAT_DEVICE] = (int64_t)status->st_dev;
    field[POST_STAT_LINKS] = (int64_t)status->st_nlink;
    field[POST_STAT_USER] = status->st_uid;
    field[POST_STAT_GROUP] = status->st_gid;
    field[POST_STAT_SIZE] = status->st_size;
    store_time(field + POST_STAT_ACCESSED, status->st_atim);
    store_time(field + POST_STAT_MODIFIED, status->st_mtim);
    store_time(field + POST_STAT_CHANGED, status->st_ctim);
    field[POST_STAT_BLOCK_SIZE] = status->st_blksize;
    field[POST_STAT_BLOCKS] = status->st_blocks;
    field[POST_STAT_SPECIAL_DEVICE] = (int64_t)status->st_rdev;
    return 0;
}

int64_t post_os_stat_at(const char *path, bool follow_links, int64_t *field) {
    struct stat status;
    return store_status(follow_links ? stat(path, &status) : lstat(path, &status), &status, field);
}

int64_t post_os_stat(const post_object *path, bool follow_links, post_object *fields) {
    return post_os_stat_at(post_bytes_text(path), follow_links, (void *)post_item_data(fields));
}

int64_t post_os_stat_descriptor(int64_t descriptor, post_object *fields) {
    struct stat status;
    return store_status(fstat(narrowed(descriptor), &status), &status,
                        (void *)post_item_data(fields));
}

int64_t post_os_access(const post_object *path, int64_t mode) {
    return post_outcome(access(post_bytes_text(path), (int)mode));
}

int64_t post_os_chmod(const post_object *path, int64_t mode) {
    return post_outcome(chmod(post_bytes_text(path), (mode_t)mode));
}

int64_t post_os_set_times(const post_object *path, const post_object *times) {
    struct timespec both[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    for (int which = 0; times != NULL && which < 2; which++) {
        const int64_t *field = (const void *)post_item_data(times);
        both[which].tv_sec = field[2 * which];
        both[which].tv_nsec = (long)field[2 * which + 1];
    }
    return post_outcome(utimensat(AT_FDCWD, post_bytes_text(path), both, 0));
}

int64_t post_os_truncate(const post_object *path, int64_t size) {
    return post_outcome(truncate(post_bytes_text(path), size));
}

int64_t post_os_mkdir(const post_object *path, int64_t mode) {
    return post_outcome(mkdir(post_bytes_text(path), (mode_t)mode));
}

int64_t post_os_rmdir(const post_object *path) {
    return post_outcome(rmdir(post_bytes_text(path)));
}

int64_t post_os_chdir(const post_object *path) {
    return post_outcome(chdir(post_bytes_text(path)));
}

int64_t post_os_unlink(const post_object *path) {
    return post_outcome(unlink(post_bytes_text(path)));
}

int64_t post_os_rename(const post_object *from, const post_object *to) {
    return post_outcome(rename(post_bytes_text(from), post_bytes_text(to)));
}

int64_t post_os_link(const post_object *target, const post_object *path) {
    return post_outcome(link(post_bytes_text(target), post_bytes_text(path)));
}

int64_t post_os_symlink(const post_object *target, const post_object *path) {
    return post_outcome(symlink(post_bytes_text(target), post_bytes_text(path)));
}

post_object *post_os_getcwd(void) {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) == NULL ? NULL : str_of(path);
}

post_object *post_os_readlink(const post_object *path) {
    char target[PATH_MAX];
    ssize_t size = readlink(post_bytes_text(path), target, sizeof target);
    return size < 0 ? NULL : post_str_from_system(target, (size_t)size);
}

post_object *post_os_list(const post_object *path) {
    return post_os_list_and_close(opendir(post_bytes_text(path)));
}

post_object *post_os_list_and_close(void *directory) {
    if (directory == NULL) {
        return NULL;
    }
    post_writer names;
    post_writer_start(&names);
    const struct dirent *entry;
    for (errno = 0; (entry = readdir(directory)) != NULL; errno = 0) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            post_writer_text(&names, entry->d_name);
            post_writer_byte(&names, '/');
        }
    }
    int error = errno;
    closedir(directory);
    post_object *list = error ? NULL : post_str_from_system((const char *)names.data, names.size);
    post_writer_discard(&names);
    errno = error;
    return list;
}

#ifdef __APPLE__

post_object *post_os_home(const post_object *user) {
    const struct passwd *entry =
        post_bytes_size(user) == 0 ? getpwuid(getuid()) : getpwnam(post_bytes_text(user));
    return entry == NULL ? NULL : str_of(entry->pw_dir);
}

#else

/* Reads the file itself, since glibc's getpwnam cannot be linked statically. */
post_object *post_os_home(const post_object *user) {
    enum { NAME, USER_ID = 2, HOME = 5, FIELDS };
    FILE *users = fopen("/etc/passwd", "re");
    if (users == NULL) {
        return NULL;
    }
    post_object *home = NULL;
    char line[PATH_MAX];
    while (home == NULL && fgets(line, sizeof line, users) != NULL) {
        char *field[FIELDS], *rest = line;
        for (int index = 0; index < FIELDS; index++) {
            field[index] = strsep(&rest, ":");
        }
        if (field[HOME] != NULL &&
            (post_bytes_size(user) == 0 ? strtoul(field[USER_ID], NULL, 10) == getuid()
                                        : strcmp(field[NAME], post_bytes_text(user)) == 0)) {
            home = str_of(field[HOME]);
        }
    }
    fclose(users);
    errno = ENOENT;
    return home;
}

#endif

int64_t post_os_error(void) { return errno; }

int64_t post_os_create(const post_object *path, int64_t mode, bool exclusive) {
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (exclusive ? O_EXCL : 0);
    int descriptor = open(post_bytes_text(path), flags, (mode_t)mode);
    return post_outcome(descriptor < 0 ? descriptor : close(descriptor));
}

int64_t post_os_read(int64_t descriptor, post_object *bytes, int64_t size) {
    int64_t result = -EINTR;
    while (result == -EINTR && !post_is_interrupted()) {
        result = post_outcome(read(narrowed(descriptor), post_bytes_data(bytes), (size_t)size));
    }
    return result;
}

int64_t post_os_write(int64_t descriptor, const post_object *bytes, int64_t size) {
    int64_t result = -EINTR;
    while (result == -EINTR && !post_is_interrupted()) {
        result = post_outcome(write(narrowed(descriptor), post_bytes_data(bytes), (size_t)size));
    }
    return result;
}

int64_t post_os_sync(int64_t descriptor) { return post_outcome(fsync(narrowed(descriptor))); }

bool post_os_is_terminal(int64_t descriptor) { return isatty(narrowed(descriptor)) == 1; }

int64_t post_os_random(post_object *bytes) {
    size_t size = (size_t)post_bytes_size(bytes);
    for (size_t done = 0; done < size;) {
        int64_t result =
            post_outcome(post_platform_random(post_bytes_data(bytes) + done, size - done));
        if (result >= 0) {
            done += (size_t)result;
        } else if (result != -EINTR) {
            return result;
        }
    }
    return 0;
}

post_object *post_os_variable(int64_t index) {
    return environ == NULL || environ[index] == NULL ? NULL : str_of(environ[index]);
}

int64_t post_os_set_variable(const post_object *name, const post_object *value) {
    if (value == NULL) {
        return post_outcome(unsetenv(post_bytes_text(name)));
    }
    return post_outcome(setenv(post_bytes_text(name), post_bytes_text(value), 1));
}

int64_t post_os_process_id(void) { return getpid(); }

int64_t post_os_parent_id(void) { return getppid(); }

int64_t post_os_user_id(void) { return getuid(); }

int64_t post_os_group_id(void) { return getgid(); }

int64_t post_os_umask(int64_t mask) { return umask((mode_t)mask); }

int64_t post_os_cpu_count(void) { return post_outcome(sysconf(_SC_NPROCESSORS_ONLN)); }

void post_os_exit(int64_t status) { _exit((int)status); }
