/* Files, the process and clocks, as every system has them. */
#include "primitives.h"

#include "post_clock.h"
#include "post_os.h"

static PyObject *block_class(PyObject *Py_UNUSED(module), PyObject *size) {
    return PyObject_CallOneArg((PyObject *)&cpy_block_type, size);
}

static post_object *find_variable(const post_object *name) {
    const char *value = getenv((const char *)post_bytes_data(name));
    return value == NULL ? NULL : post_bytes_from_memory(value, strlen(value));
}

#ifdef _WIN32
#define OWN_PRIMITIVES(X)                                                                          \
    X(full_path, "o", post_os_full_path(O(0)))                                                     \
    X(replace, "oo", WAITING(post_os_replace(O(0), O(1))))
#else
#define OWN_PRIMITIVES(X)                                                                          \
    X(group_id, "", post_os_group_id())                                                            \
    X(home, "o", post_os_home(O(0)))                                                               \
    X(readlink, "o", post_os_readlink(O(0)))                                                       \
    X(symlink, "oo", post_os_symlink(O(0), O(1)))                                                  \
    X(user_id, "", post_os_user_id())
#endif

#define PRIMITIVES(X)                                                                              \
    OWN_PRIMITIVES(X)                                                                              \
    X(access, "oi", post_os_access(O(0), I(1)))                                                    \
    X(chdir, "o", post_os_chdir(O(0)))                                                             \
    X(chmod, "oi", post_os_chmod(O(0), I(1)))                                                      \
    X(cpu_count, "", post_os_cpu_count())                                                          \
    X(error, "", post_os_error())                                                                  \
    X(exit, "i", NO_RESULT(post_os_exit(I(0))))                                                    \
    X(find_variable, "o", find_variable(O(0)))                                                     \
    X(getcwd, "", post_os_getcwd())                                                                \
    X(is_terminal, "i", post_os_is_terminal(I(0)))                                                 \
    X(join_time, "o", post_clock_join(O(0)))                                                       \
    X(link, "oo", post_os_link(O(0), O(1)))                                                        \
    X(list, "o", post_os_list(O(0)))                                                               \
    X(mkdir, "oi", post_os_mkdir(O(0), I(1)))                                                      \
    X(parent_id, "", post_os_parent_id())                                                          \
    X(process_id, "", post_os_process_id())                                                        \
    X(random, "o", post_os_random(O(0)))                                                           \
    X(read, "ioi", WAITING(post_os_read(I(0), O(1), I(2))))                                        \
    X(read_clock, "i", post_clock_read(I(0)))                                                      \
    X(rename, "oo", WAITING(post_os_rename(O(0), O(1))))                                           \
    X(rmdir, "o", post_os_rmdir(O(0)))                                                             \
    X(set_times, "oo", post_os_set_times(O(0), O(1)))                                              \
    X(set_variable, "oo", post_os_set_variable(O(0), O(1)))                                        \
    X(sleep, "i", WAITING(NO_RESULT(post_clock_sleep(I(0)))))                                      \
    X(split_time, "iio", post_clock_split(I(0), I(1), O(2)))                                       \
    X(stat, "oio", post_os_stat(O(0), I(1), O(2)))                                                 \
    X(stat_descriptor, "io", post_os_stat_descriptor(I(0), O(1)))                                  \
    X(sync, "i", WAITING(post_os_sync(I(0))))                                                      \
    X(truncate, "oi", WAITING(post_os_truncate(O(0), I(1))))                                       \
    X(umask, "i", post_os_umask(I(0)))                                                             \
    X(unlink, "o", WAITING(post_os_unlink(O(0))))                                                  \
    X(variable, "i", post_os_variable(I(0)))                                                       \
    X(write, "io", WAITING(post_os_write(I(0), O(1), post_bytes_size(O(1)))))

PRIMITIVES(DEFINE_PRIMITIVE)

PyObject *cpy_init__postc_system(void) {
    static PyMethodDef functions[] = {
        PRIMITIVES(LIST_PRIMITIVE) CPY_METHOD("block", block_class, METH_O), {0}};
    return cpy_stand_in("_postc_system", functions);
}
