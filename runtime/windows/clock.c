/* The system calls behind the `time` module. */
#include "system.h"

#include "post_clock.h"
#include "post_interrupts.h"
#include "post_text.h"

#include <errno.h>
#include <time.h>

enum { NANOSECONDS = 1000000000, LONGEST_NAP = 100 };

static int64_t nanoseconds_of(FILETIME time, int64_t origin) {
    return (((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - origin) * 100;
}

int64_t post_clock_read(int64_t clock) {
    FILETIME now, unused, kernel, user;
    LARGE_INTEGER ticks, rate;
    switch (clock) {
    case POST_CLOCK_REAL:
        GetSystemTimeAsFileTime(&now);
        return nanoseconds_of(now, POST_TICKS_BEFORE_1970);
    case POST_CLOCK_MONOTONIC:
        QueryPerformanceCounter(&ticks);
        QueryPerformanceFrequency(&rate);
        return ticks.QuadPart / rate.QuadPart * NANOSECONDS +
               ticks.QuadPart % rate.QuadPart * NANOSECONDS / rate.QuadPart;
    case POST_CLOCK_PROCESS:
        GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
        return nanoseconds_of(kernel, 0) + nanoseconds_of(user, 0);
    case POST_CLOCK_THREAD:
        GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
        return nanoseconds_of(kernel, 0) + nanoseconds_of(user, 0);
    default:
        return -EINVAL;
    }
}

/* Sleep may return up to a tick of the system's clock early, and Ctrl-C does not end it. */
void post_clock_sleep(int64_t nanoseconds) {
    int64_t start = post_clock_read(POST_CLOCK_MONOTONIC), left = nanoseconds;
    do {
        int64_t milliseconds = left / 1000000 + (left % 1000000 != 0);
        Sleep(milliseconds < LONGEST_NAP ? (DWORD)milliseconds : LONGEST_NAP);
        left = nanoseconds - (post_clock_read(POST_CLOCK_MONOTONIC) - start);
    } while (left > 0 && !post_is_interrupted());
}

post_object *post_clock_split_into(int64_t seconds, bool local, int64_t *field) {
    __time64_t time = seconds;
    struct tm parts;
    if ((local ? _localtime64_s(&parts, &time) : _gmtime64_s(&parts, &time)) != 0) {
        return NULL;
    }
    wchar_t zone[128] = L"UTC";
    if (local) {
        wcsftime(zone, ARRAYSIZE(zone), L"%Z", &parts);
    }
    post_store_time(field, &parts, local ? _mkgmtime64((struct tm[]){parts}) - time : 0);
    return post_str_from_wide(zone);
}
