/* Linux's sockets. */
#include "primitives.h"

#include "post_descriptor.h"
#include "post_linux.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/socket.h>

#define MODULE PyObject *Py_UNUSED(module)
#define TEXT(index) (O(index) == NULL ? NULL : post_bytes_text(O(index)))

/* `transfer(descriptor, sends, buffers, flags, address, control)` is sendmsg or recvmsg, with no
 * copy of the data. It gives the count or a negated errno, the sizes of the address and the control
 * data that were received, and the flags. */
static PyObject *transfer(MODULE, PyObject *args) {
    int descriptor, sends, flags;
    PyObject *buffers, *result = NULL;
    Py_buffer address, control;
    if (!PyArg_ParseTuple(args, "ipO!iy*y*", &descriptor, &sends, &PyTuple_Type, &buffers, &flags,
                          &address, &control)) {
        return NULL;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(buffers), held = 0;
    Py_buffer *views = PyMem_New(Py_buffer, count);
    struct iovec *parts = PyMem_New(struct iovec, count);
    if (views == NULL || parts == NULL) {
        PyErr_NoMemory();
    }
    while (!PyErr_Occurred() && held < count &&
           PyArg_Parse(PyTuple_GET_ITEM(buffers, held), sends ? "y*" : "w*", &views[held])) {
        parts[held] = (struct iovec){views[held].buf, (size_t)views[held].len};
        held++;
    }
    if (!PyErr_Occurred()) {
        struct msghdr message = {.msg_name = address.len == 0 ? NULL : address.buf,
                                 .msg_namelen = (socklen_t)address.len,
                                 .msg_iov = parts,
                                 .msg_iovlen = (int)count,
                                 .msg_control = control.len == 0 ? NULL : control.buf,
                                 .msg_controllen = (socklen_t)control.len};
        long long moved = WAITING(post_outcome(sends ? sendmsg(descriptor, &message, flags)
                                                     : recvmsg(descriptor, &message, flags)));
        result = Py_BuildValue("Liii", moved, (int)message.msg_namelen, (int)message.msg_controllen,
                               message.msg_flags);
    }
    while (held > 0) {
        PyBuffer_Release(&views[--held]);
    }
    PyMem_Free(views);
    PyMem_Free(parts);
    PyBuffer_Release(&address);
    PyBuffer_Release(&control);
    return result;
}

static post_object *text_or_none(const char *text) {
    return text == NULL ? NULL : post_str_from_system(text, strlen(text));
}

static int64_t name_address(post_object *address, post_object *host, post_object *service,
                            int64_t flags) {
    return getnameinfo((void *)post_bytes_data(address), (socklen_t)post_bytes_size(address),
                       (char *)post_bytes_data(host), (socklen_t)post_bytes_size(host),
                       (char *)post_bytes_data(service), (socklen_t)post_bytes_size(service),
                       (int)flags);
}

static int64_t service_port(const char *name, const char *protocol) {
    const struct servent *found = getservbyname(name, protocol);
    return found == NULL ? -1 : ntohs((uint16_t)found->s_port);
}

static post_object *service_name(int64_t port, const char *protocol) {
    const struct servent *found = getservbyport(htons((uint16_t)port), protocol);
    return text_or_none(found == NULL ? NULL : found->s_name);
}

static int64_t protocol_number(const char *name) {
    const struct protoent *found = getprotobyname(name);
    return found == NULL ? -1 : found->p_proto;
}

static post_object *interface_name(int64_t index) {
    char name[IF_NAMESIZE + 1];
    return text_or_none(if_indextoname((unsigned)index, name));
}

static PyObject *interfaces(MODULE, PyObject *Py_UNUSED(args)) {
    struct if_nameindex *all = if_nameindex();
    if (all == NULL) {
        return PyErr_SetFromErrno(PyExc_OSError);
    }
    PyObject *list = PyList_New(0);
    for (const struct if_nameindex *it = all; list != NULL && it->if_index != 0; it++) {
        cpy_append_owned(&list,
                         Py_BuildValue("IN", it->if_index, PyUnicode_DecodeFSDefault(it->if_name)));
    }
    if_freenameindex(all);
    return list;
}

static post_object *read_loosely(const char *text) {
    struct in_addr address;
    return inet_aton(text, &address) ? post_bytes_from_memory(&address, sizeof address) : NULL;
}

#define PRIMITIVES(X)                                                                              \
    X(accept, "ioo", WAITING(post_linux_accept(I(0), O(1), O(2))))                                 \
    X(bind, "io", post_linux_bind(I(0), O(1)))                                                     \
    X(connect, "io", WAITING(post_linux_connect(I(0), O(1))))                                      \
    X(gai_strerror, "i", post_linux_gai_strerror(I(0)))                                            \
    X(getaddrinfo, "ooo", WAITING(post_linux_getaddrinfo(O(0), O(1), O(2))))                       \
    X(getnameinfo, "oooi", WAITING(name_address(O(0), O(1), O(2), I(3))))                          \
    X(getsockopt, "iiio", post_linux_getsockopt(I(0), I(1), I(2), O(3)))                           \
    X(inet_aton, "o", read_loosely(TEXT(0)))                                                       \
    X(inet_ntop, "io", post_linux_inet_ntop(I(0), O(1)))                                           \
    X(inet_pton, "io", post_linux_inet_pton(I(0), O(1)))                                           \
    X(interface_index, "o", if_nametoindex(TEXT(0)))                                               \
    X(interface_name, "i", interface_name(I(0)))                                                   \
    X(listen, "ii", post_linux_listen(I(0), I(1)))                                                 \
    X(protocol_number, "o", protocol_number(TEXT(0)))                                              \
    X(service_name, "io", service_name(I(0), TEXT(1)))                                             \
    X(service_port, "oo", service_port(TEXT(0), TEXT(1)))                                          \
    X(setsockopt, "iiio", post_linux_setsockopt(I(0), I(1), I(2), O(3)))                           \
    X(shutdown, "ii", post_linux_shutdown(I(0), I(1)))                                             \
    X(socket, "iii", post_linux_socket(I(0), I(1), I(2)))                                          \
    X(socket_name, "iio", post_linux_socket_name(I(0), I(1), O(2)))                                \
    X(socketpair, "iiio", post_linux_socketpair(I(0), I(1), I(2), O(3)))

PRIMITIVES(DEFINE_PRIMITIVE)

PyObject *cpy_init__postc_sockets(void) {
    static PyMethodDef functions[] = {CPY_METHOD("interfaces", interfaces, METH_NOARGS),
                                      CPY_METHOD("transfer", transfer, METH_VARARGS),
                                      PRIMITIVES(LIST_PRIMITIVE){0}};
    return cpy_stand_in("_postc_sockets", functions);
}
