/* The file system, the environment and the process. Paths and names are bytes objects with no NUL.
 * Arguments are borrowed and results owned. An integer result below zero is a negated errno, or
 * on Windows perhaps both kinds of error, as in post_io.h. */
#ifndef POST_OS_H
#define POST_OS_H

#include "post_core.h"

/* The int64_t items that post_os_stat fills in. A time is seconds, then nanoseconds. */
enum {
    POST_STAT_MODE,
    POST_STAT_INODE,
    POST_STAT_DEVICE,
    POST_STAT_LINKS,
    POST_STAT_USER,
    POST_STAT_GROUP,
    POST_STAT_SIZE,
    POST_STAT_ACCESSED,
    POST_STAT_MODIFIED = POST_STAT_ACCESSED + 2,
    POST_STAT_CHANGED = POST_STAT_MODIFIED + 2,
    POST_STAT_BLOCK_SIZE = POST_STAT_CHANGED + 2,
    POST_STAT_BLOCKS,
    POST_STAT_SPECIAL_DEVICE,
    POST_STAT_FIELDS,
};

int64_t post_os_stat(const post_object *path, bool follow_links, post_object *fields);
int64_t post_os_stat_at(const char *path, bool follow_links, int64_t *field);
int64_t post_os_stat_descriptor(int64_t descriptor, post_object *fields);
int64_t post_os_access(const post_object *path, int64_t mode);
int64_t post_os_chmod(const post_object *path, int64_t mode);
/* `times` holds the times of access and of modification as in post_os_stat, or is null for now. */
int64_t post_os_set_times(const post_object *path, const post_object *times);
int64_t post_os_truncate(const post_object *path, int64_t size);
int64_t post_os_mkdir(const post_object *path, int64_t mode);
int64_t post_os_rmdir(const post_object *path);
int64_t post_os_chdir(const post_object *path);
int64_t post_os_unlink(const post_object *path);
int64_t post_os_rename(const post_object *from, const post_object *to);
/* Only on Windows, where a rename replaces nothing. */
int64_t post_os_replace(const post_object *from, const post_object *to);
int64_t post_os_link(const post_object *target, const post_object *path);
int64_t post_os_symlink(const post_object *target, const post_object *path);

/* These return a str, or null with the reason in post_os_error. */
post_object *post_os_getcwd(void);
post_object *post_os_readlink(const post_object *path);
/* Only on Windows: the path made absolute, and where it leads once links are followed. */
post_object *post_os_full_path(const post_object *path);
post_object *post_os_final_path(const post_object *path);
/* The names in a directory, each followed by a slash. */
post_object *post_os_list(const post_object *path);
/* The same for a `DIR *`, which may be null. Windows lacks it. */
post_object *post_os_list_and_close(void *directory);
/* The home directory of a user, or with an empty name of the current one. */
post_object *post_os_home(const post_object *user);
/* The errno of the last call. Nothing may come between the two. */
int64_t post_os_error(void);

/* Creates a file if there is none, and does not keep it open. */
int64_t post_os_create(const post_object *path, int64_t mode, bool exclusive);
/* Each moves up to `size` bytes, and returns how many. */
int64_t post_os_read(int64_t descriptor, post_object *bytes, int64_t size);
int64_t post_os_write(int64_t descriptor, const post_object *bytes, int64_t size);
int64_t post_os_sync(int64_t descriptor);
bool post_os_is_terminal(int64_t descriptor);
/* Fills a bytes object from the system's source of randomness. */
int64_t post_os_random(post_object *bytes);

/* "NAME=value", or null after the last. */
post_object *post_os_variable(int64_t index);
/* A null value removes the variable. */
int64_t post_os_set_variable(const post_object *name, const post_object *value);

int64_t post_os_process_id(void);
int64_t post_os_parent_id(void);
int64_t post_os_user_id(void);
int64_t post_os_group_id(void);
int64_t post_os_umask(int64_t mask);
int64_t post_os_cpu_count(void);
/* Ends the process with nothing flushed. */
_Noreturn void post_os_exit(int64_t status);

#endif
