/* Linux's sockets. */
#include "primitives.h"

#include "post_linux.h"

#define PRIMITIVES(X)                                                                              \
    X(accept, "ioo", WAITING(post_linux_accept(I(0), O(1), O(2))))                                 \
    X(bind, "io", post_linux_bind(I(0), O(1)))                                                     \
    X(connect, "io", WAITING(post_linux_connect(I(0), O(1))))                                      \
    X(gai_strerror, "i", post_linux_gai_strerror(I(0)))                                            \
    X(getaddrinfo, "ooo", WAITING(post_linux_getaddrinfo(O(0), O(1), O(2))))                       \
    X(getsockopt, "iiio", post_linux_getsockopt(I(0), I(1), I(2), O(3)))                           \
    X(inet_ntop, "io", post_linux_inet_ntop(I(0), O(1)))                                           \
    X(inet_pton, "io", post_linux_inet_pton(I(0), O(1)))                                           \
    X(listen, "ii", post_linux_listen(I(0), I(1)))                                                 \
    X(recvfrom, "ioioo", WAITING(post_linux_recvfrom(I(0), O(1), I(2), O(3), O(4))))               \
    X(sendto, "ioiio", WAITING(post_linux_sendto(I(0), O(1), I(2), I(3), O(4))))                   \
    X(setsockopt, "iiio", post_linux_setsockopt(I(0), I(1), I(2), O(3)))                           \
    X(shutdown, "ii", post_linux_shutdown(I(0), I(1)))                                             \
    X(socket, "iii", post_linux_socket(I(0), I(1), I(2)))                                          \
    X(socket_name, "iio", post_linux_socket_name(I(0), I(1), O(2)))                                \
    X(socketpair, "iiio", post_linux_socketpair(I(0), I(1), I(2), O(3)))

DEFINE_PRIMITIVES(_postc_sockets, PRIMITIVES)
