/* Sockets and the names of hosts. They stand apart, since glibc's lookups cannot be linked
 * statically. */
#include "../linux/linux.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
#include <sys/time.h>

static struct sockaddr *address_of(const post_object *address) {
    return address == NULL ? NULL : (void *)post_bytes_data(address);
}

static socklen_t length_of(const post_object *bytes) {
    return bytes == NULL ? 0 : (socklen_t)size_of(bytes);
}

int64_t post_linux_socket(int64_t family, int64_t type, int64_t protocol) {
    return post_outcome(socket((int)family, (int)type | SOCK_CLOEXEC, (int)protocol));
}

int64_t post_linux_socketpair(int64_t family, int64_t type, int64_t protocol, post_object *fields) {
    int pair[2];
    return store_pair(socketpair((int)family, (int)type | SOCK_CLOEXEC, (int)protocol, pair), pair,
                      fields);
}

int64_t post_linux_bind(int64_t descriptor, const post_object *address) {
    return post_outcome(bind((int)descriptor, address_of(address), length_of(address)));
}

int64_t post_linux_connect(int64_t descriptor, const post_object *address) {
    return post_outcome(connect((int)descriptor, address_of(address), length_of(address)));
}

int64_t post_linux_listen(int64_t descriptor, int64_t backlog) {
    return post_outcome(listen((int)descriptor, (int)backlog));
}

int64_t post_linux_accept(int64_t descriptor, post_object *address, post_object *fields) {
    socklen_t size = length_of(address);
    int64_t result =
        post_outcome(accept4((int)descriptor, address_of(address), &size, SOCK_CLOEXEC));
    fields_of(fields)[0] = size;
    return result;
}

int64_t post_linux_shutdown(int64_t descriptor, int64_t how) {
    return post_outcome(shutdown((int)descriptor, (int)how));
}

int64_t post_linux_socket_name(int64_t descriptor, bool of_peer, post_object *address) {
    socklen_t size = length_of(address);
    int result = of_peer ? getpeername((int)descriptor, address_of(address), &size)
                         : getsockname((int)descriptor, address_of(address), &size);
    return result < 0 ? -errno : (int64_t)size;
}

int64_t post_linux_getsockopt(int64_t descriptor, int64_t level, int64_t name, post_object *bytes) {
    socklen_t size = length_of(bytes);
    int result = getsockopt((int)descriptor, (int)level, (int)name, post_bytes_data(bytes), &size);
    return result < 0 ? -errno : (int64_t)size;
}

int64_t post_linux_setsockopt(int64_t descriptor, int64_t level, int64_t name,
                              const post_object *bytes) {
    return post_outcome(setsockopt((int)descriptor, (int)level, (int)name, post_bytes_data(bytes),
                                   length_of(bytes)));
}

int64_t post_linux_sendto(int64_t descriptor, const post_object *bytes, int64_t start,
                          int64_t flags, const post_object *address) {
    return post_outcome(sendto((int)descriptor, post_bytes_data(bytes) + start,
                               size_of(bytes) - (size_t)start, (int)flags, address_of(address),
                               length_of(address)));
}

int64_t post_linux_recvfrom(int64_t descriptor, post_object *bytes, int64_t flags,
                            post_object *address, post_object *fields) {
    socklen_t size = length_of(address);
    int64_t result =
        post_outcome(recvfrom((int)descriptor, post_bytes_data(bytes), size_of(bytes), (int)flags,
                              address_of(address), address == NULL ? NULL : &size));
    if (fields != NULL) {
        fields_of(fields)[0] = size;
    }
    return result;
}

int64_t post_linux_set_patience(int64_t descriptor, int64_t microseconds) {
    struct timeval span = {.tv_sec = microseconds / 1000000, .tv_usec = microseconds % 1000000};
    int result = setsockopt((int)descriptor, SOL_SOCKET, SO_RCVTIMEO, &span, sizeof span);
    return post_outcome(
        result < 0 ? result
                   : setsockopt((int)descriptor, SOL_SOCKET, SO_SNDTIMEO, &span, sizeof span));
}

bool post_linux_has_patience(int64_t descriptor) {
    struct timeval span = {0};
    socklen_t size = sizeof span;
    getsockopt((int)descriptor, SOL_SOCKET, SO_RCVTIMEO, &span, &size);
    return span.tv_sec != 0 || span.tv_usec != 0;
}

post_object *post_linux_inet_pton(int64_t family, const post_object *text) {
    uint8_t packed[16];
    bool is_valid = inet_pton((int)family, post_bytes_text(text), packed) == 1;
    return is_valid ? post_bytes_from_memory(packed, family == AF_INET ? 4 : 16) : NULL;
}

post_object *post_linux_inet_ntop(int64_t family, const post_object *packed) {
    char text[INET6_ADDRSTRLEN] = "";
    inet_ntop((int)family, post_bytes_data(packed), text, sizeof text);
    return post_str_from_system(text, strlen(text));
}

post_object *post_linux_getaddrinfo(const post_object *host, const post_object *service,
                                    post_object *fields) {
    int64_t *field = fields_of(fields);
    struct addrinfo *found, hints = {.ai_family = (int)field[0],
                                     .ai_socktype = (int)field[1],
                                     .ai_protocol = (int)field[2],
                                     .ai_flags = (int)field[3]};
    field[0] = getaddrinfo(host == NULL ? NULL : post_bytes_text(host),
                           service == NULL ? NULL : post_bytes_text(service), &hints, &found);
    field[1] = errno;
    if (field[0] != 0) {
        return NULL;
    }
    post_writer all;
    post_writer_start(&all);
    for (const struct addrinfo *it = found; it != NULL; it = it->ai_next) {
        uint8_t head[] = {(uint8_t)it->ai_socktype, (uint8_t)(it->ai_protocol >> 8),
                          (uint8_t)it->ai_protocol, (uint8_t)it->ai_addrlen};
        post_writer_add(&all, head, sizeof head);
        post_writer_add(&all, it->ai_addr, it->ai_addrlen);
    }
    post_writer_add(&all, "\0\0\0", 4);
    post_writer_text(&all, found->ai_canonname == NULL ? "" : found->ai_canonname);
    freeaddrinfo(found);
    post_object *result = post_bytes_from_memory(all.data, all.size);
    post_writer_discard(&all);
    return result;
}

post_object *post_linux_gai_strerror(int64_t code) {
    const char *text = gai_strerror((int)code);
    return post_str_from_system(text, strlen(text));
}
