/* Users and groups, as tuples for ../python/pwd.py and grp.py. Each function takes a name in bytes
 * or a number and gives a list of at most one, or takes None and gives all. */
#include "../../modules/stand_in.h"

#include <grp.h>
#include <pwd.h>

static PyObject *text(const char *given) {
    return given == NULL ? Py_None : PyUnicode_DecodeFSDefault(given);
}

static PyObject *user_fields(const struct passwd *it) {
    return Py_BuildValue("NNIINNN", text(it->pw_name), text(it->pw_passwd), it->pw_uid, it->pw_gid,
                         text(it->pw_gecos), text(it->pw_dir), text(it->pw_shell));
}

static PyObject *group_fields(const struct group *it) {
    PyObject *members = PyList_New(0);
    for (char **name = it->gr_mem; members != NULL && *name != NULL; name++) {
        cpy_append_owned(&members, text(*name));
    }
    return Py_BuildValue("NNIN", text(it->gr_name), text(it->gr_passwd), it->gr_gid, members);
}

#define DEFINE_SEARCH(name, entry, fields, kind, by_number)                                        \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *key) {                            \
        PyObject *found = PyList_New(0);                                                           \
        const struct entry *it;                                                                    \
        if (key == Py_None) {                                                                      \
            for (set##kind##ent(); found != NULL && (it = get##kind##ent()) != NULL;) {            \
                cpy_append_owned(&found, fields(it));                                              \
            }                                                                                      \
            end##kind##ent();                                                                      \
        } else if ((it = PyBytes_Check(key) ? get##kind##nam(PyBytes_AS_STRING(key))               \
                                            : by_number((unsigned)PyLong_AsUnsignedLong(key)))) {  \
            cpy_append_owned(&found, fields(it));                                                  \
        }                                                                                          \
        return found;                                                                              \
    }

DEFINE_SEARCH(users, passwd, user_fields, pw, getpwuid)
DEFINE_SEARCH(groups, group, group_fields, gr, getgrgid)

PyObject *cpy_init__postc_accounts(void) {
    static PyMethodDef functions[] = {
        CPY_METHOD("groups", groups, METH_O), CPY_METHOD("users", users, METH_O), {0}};
    return cpy_stand_in("_postc_accounts", functions);
}
