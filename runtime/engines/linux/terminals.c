/* Serial ports and terminals. */
#include "linux.h"

#include <sys/ioctl.h>
#include <termios.h>

enum { FLAGS = 4, SPEEDS = 2, CHARACTERS = 19, SPEED_BITS = 0x100F };

_Static_assert(ICANON == 2 && TCGETS == 0x5401, "the library has the usual numbers");

/* The kernel's own. The C libraries differ in their structs, and in their numbers for speeds. */
typedef struct settings {
    uint32_t flags[FLAGS];
    uint8_t line, characters[CHARACTERS];
} settings;

int64_t post_linux_openpty(post_object *fields) {
    int flags = O_RDWR | O_NOCTTY | O_CLOEXEC, pair[2] = {posix_openpt(flags), -1};
    char name[32];
    if (pair[0] >= 0 && unlockpt(pair[0]) == 0 && ptsname_r(pair[0], name, sizeof name) == 0) {
        pair[1] = open(name, flags);
    }
    int64_t result = store_pair(pair[1], pair, fields);
    if (result < 0 && pair[0] >= 0) {
        close(pair[0]);
    }
    return result;
}

int64_t post_linux_tcgetattr(int64_t descriptor, post_object *fields) {
    settings it;
    if (ioctl((int)descriptor, TCGETS, &it) < 0) {
        return -errno;
    }
    int64_t *field = fields_of(fields);
    for (int at = 0; at < FLAGS + SPEEDS; at++) {
        field[at] = at < FLAGS ? it.flags[at] : it.flags[2] & SPEED_BITS;
    }
    for (int at = 0; at < CHARACTERS; at++) {
        field[FLAGS + SPEEDS + at] = it.characters[at];
    }
    return 0;
}

/* There is one speed, for both directions. */
int64_t post_linux_tcsetattr(int64_t descriptor, int64_t when, const post_object *fields) {
    const int64_t *field = fields_of(fields);
    settings it;
    if (when < TCSANOW || when > TCSAFLUSH || (field[FLAGS] | field[FLAGS + 1]) & ~SPEED_BITS) {
        return -EINVAL;
    }
    if (ioctl((int)descriptor, TCGETS, &it) < 0) {
        return -errno;
    }
    for (int at = 0; at < FLAGS; at++) {
        it.flags[at] = (uint32_t)field[at];
    }
    it.flags[2] = (it.flags[2] & ~(uint32_t)SPEED_BITS) | (uint32_t)field[FLAGS + 1];
    for (int at = 0; at < CHARACTERS; at++) {
        it.characters[at] = (uint8_t)field[FLAGS + SPEEDS + at];
    }
    return post_outcome(ioctl((int)descriptor, TCSETS + (int)when, &it));
}

int64_t post_linux_tcdrain(int64_t descriptor) { return post_outcome(tcdrain((int)descriptor)); }

int64_t post_linux_tcflush(int64_t descriptor, int64_t queue) {
    return post_outcome(tcflush((int)descriptor, (int)queue));
}

int64_t post_linux_tcflow(int64_t descriptor, int64_t action) {
    return post_outcome(tcflow((int)descriptor, (int)action));
}

int64_t post_linux_tcsendbreak(int64_t descriptor, int64_t duration) {
    return post_outcome(tcsendbreak((int)descriptor, (int)duration));
}
