/* Files by their descriptors. */
#include "linux.h"

#include "post_os.h"

#include <dirent.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

int64_t post_linux_file_constant(int64_t index) {
    static const int values[] = {O_DIRECT, O_DIRECTORY, O_NOFOLLOW, O_TMPFILE,
                                 F_GETLK,  F_SETLK,     F_SETLKW};
    return values[index];
}

int64_t post_linux_open(const post_object *path, int64_t flags, int64_t mode) {
    return post_outcome(open(post_bytes_text(path), (int)flags | O_CLOEXEC, (mode_t)mode));
}

int64_t post_linux_dup2(int64_t from, int64_t to, bool is_inherited) {
    return post_outcome(is_inherited ? dup2((int)from, (int)to)
                                     : dup3((int)from, (int)to, O_CLOEXEC));
}

int64_t post_linux_pipe(post_object *fields, int64_t flags) {
    int pair[2];
    return store_pair(pipe2(pair, (int)flags), pair, fields);
}

int64_t post_linux_lseek(int64_t descriptor, int64_t offset, int64_t whence) {
    return post_outcome(lseek((int)descriptor, offset, (int)whence));
}

int64_t post_linux_pread(int64_t descriptor, post_object *bytes, int64_t offset) {
    return post_outcome(pread((int)descriptor, post_bytes_data(bytes), size_of(bytes), offset));
}

int64_t post_linux_pwrite(int64_t descriptor, const post_object *bytes, int64_t offset) {
    return post_outcome(pwrite((int)descriptor, post_bytes_data(bytes), size_of(bytes), offset));
}

int64_t post_linux_ftruncate(int64_t descriptor, int64_t size) {
    return post_outcome(ftruncate((int)descriptor, size));
}

int64_t post_linux_fdatasync(int64_t descriptor) {
    return post_outcome(fdatasync((int)descriptor));
}

int64_t post_linux_fchmod(int64_t descriptor, int64_t mode) {
    return post_outcome(fchmod((int)descriptor, (mode_t)mode));
}

int64_t post_linux_chown(const post_object *path, int64_t user, int64_t group, bool follows) {
    return post_outcome(
        (follows ? chown : lchown)(post_bytes_text(path), (uid_t)user, (gid_t)group));
}

int64_t post_linux_mkfifo(const post_object *path, int64_t mode) {
    return post_outcome(mkfifo(post_bytes_text(path), (mode_t)mode));
}

int64_t post_linux_statvfs(const post_object *path, post_object *fields) {
    struct statvfs it;
    if (statvfs(post_bytes_text(path), &it) < 0) {
        return -errno;
    }
    uint64_t found[] = {it.f_bsize, it.f_frsize, it.f_blocks, it.f_bfree, it.f_bavail,
                        it.f_files, it.f_ffree,  it.f_favail, it.f_flag,  it.f_namemax};
    memcpy(fields_of(fields), found, sizeof found);
    return 0;
}

void post_linux_sync(void) { sync(); }

int64_t post_linux_open_folder(int64_t parent, const post_object *name, bool forces) {
    if (forces) {
        fchmodat((int)parent, post_bytes_text(name), S_IRWXU, AT_SYMLINK_NOFOLLOW);
    }
    return post_outcome(
        openat((int)parent, post_bytes_text(name), O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

post_object *post_linux_list_folder(int64_t descriptor) {
    int own = fcntl((int)descriptor, F_DUPFD_CLOEXEC, 0);
    return own < 0 ? NULL : post_os_list_and_close(fdopendir(own));
}

int64_t post_linux_unlinkat(int64_t parent, const post_object *name, bool is_folder) {
    return post_outcome(unlinkat((int)parent, post_bytes_text(name), is_folder ? AT_REMOVEDIR : 0));
}

static void *argument(int64_t number, post_object *data) {
    return data == NULL ? (void *)(intptr_t)number : post_item_data(data);
}

int64_t post_linux_fcntl(int64_t descriptor, int64_t command, int64_t number, post_object *data) {
    return post_outcome(fcntl((int)descriptor, (int)command, argument(number, data)));
}

int64_t post_linux_ioctl(int64_t descriptor, int64_t request, int64_t number, post_object *data) {
    return post_outcome(ioctl((int)descriptor, (uint32_t)request, argument(number, data)));
}

int64_t post_linux_flock(int64_t descriptor, int64_t operation) {
    return post_outcome(flock((int)descriptor, (int)operation));
}

int64_t post_linux_lockf(int64_t descriptor, int64_t operation, int64_t size, int64_t start,
                         int64_t whence) {
    struct flock lock = {.l_whence = (short)whence, .l_start = start, .l_len = size};
    lock.l_type = operation == LOCK_UN ? F_UNLCK : operation & LOCK_SH ? F_RDLCK : F_WRLCK;
    return post_outcome(fcntl((int)descriptor, operation & LOCK_NB ? F_SETLK : F_SETLKW, &lock));
}

int64_t post_linux_poll(post_object *fields, int64_t count, int64_t milliseconds) {
    struct pollfd few[16];
    struct pollfd *all = count <= 16 ? few : malloc((size_t)count * sizeof *all);
    if (all == NULL) {
        return -ENOMEM;
    }
    int64_t *field = fields_of(fields);
    for (int64_t at = 0; at < count; at++) {
        all[at] = (struct pollfd){.fd = (int)field[2 * at], .events = (short)field[2 * at + 1]};
    }
    int64_t result = post_outcome(poll(all, (nfds_t)count, (int)milliseconds));
    for (int64_t at = 0; result >= 0 && at < count; at++) {
        field[2 * at + 1] = (unsigned short)all[at].revents;
    }
    if (all != few) {
        free(all);
    }
    return result;
}
