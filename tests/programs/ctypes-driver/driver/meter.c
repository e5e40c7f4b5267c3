/* A vendor's library, with each way of passing a value that differs between targets. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef CHANNELS
#define CHANNELS 1
#endif

typedef struct {
    float x, y;
} pair;

typedef struct {
    int8_t tag;
    double value;
} tagged;

typedef struct {
    pair corners[2];
    char name[21];
    int64_t serial;
    long count;
    long double exact;
    void *context;
} large;

typedef union {
    uint32_t bits;
    float real;
} either;

typedef struct {
    unsigned ready : 1, mode : 3;
    int trim : 12;
} status;

typedef struct meter {
    const char *label;
    int (*report)(void *context, const tagged *reading);
    void *context;
} meter;

const char *meter_version = "2.1";
int16_t meter_gains[CHANNELS] = {5};

size_t meter_layout(int which) {
    const size_t facts[] = {sizeof(tagged),
                            sizeof(large),
                            offsetof(large, serial),
                            offsetof(large, exact),
                            sizeof(status),
                            sizeof(wchar_t),
                            sizeof(long)};
    return facts[which];
}

pair meter_swap(pair given) { return (pair){given.y, given.x}; }

tagged meter_scale(int8_t by, tagged given, float more) {
    return (tagged){(int8_t)(given.tag * by), given.value * by + more};
}

large meter_grow(large given, either step, status state) {
    given.corners[1].y += step.real;
    given.serial += state.trim * state.mode;
    given.exact *= 2;
    strcat(given.name, state.ready ? " ready" : " idle");
    return given;
}

double meter_many(int8_t a, double b, uint16_t c, float d, int64_t e, int f, int8_t g, int h,
                  uint8_t i, int16_t j, int64_t k, float l) {
    return a + b + c + d + (double)e + f + g + h + i + j + (double)k + l;
}

double meter_sum(int count, ...) {
    va_list rest;
    va_start(rest, count);
    double total = 0;
    for (int at = 0; at < count; at++) {
        total += at % 2 ? va_arg(rest, int) : va_arg(rest, double);
    }
    va_end(rest);
    return total;
}

int meter_open(const meter *settings, meter **opened) {
    *opened = malloc(sizeof **opened);
    **opened = *settings;
    return strlen(settings->label) > 0 ? 0 : -22;
}

const char *meter_label(const meter *self) { return self->label; }

int meter_poll(meter *self) {
    int accepted = 0;
    for (int at = 0; at < CHANNELS; at++) {
        accepted += self->report(self->context, &(tagged){(int8_t)at, meter_gains[at] / 2.0});
    }
    return accepted;
}

void meter_close(meter *self) { free(self); }
