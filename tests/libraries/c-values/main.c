#include "lib.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { THREADS = 4, TURNS = 20000 };

static void report(void) {
    const char *type = postc_lib_error_type();
    if (type == NULL) {
        puts("no error");
    } else {
        printf("%s: %s\n", type, postc_lib_error_message());
    }
}

static void show_text(const char *text) {
    puts(text);
    postc_lib_free(text);
}

/* Each thread allocates, shares the module's state, and has errors of its own. */
static void *work(void *total) {
    for (int turn = 0; turn < TURNS; turn++) {
        int64_t share = pp_fdiv(100, turn % 3);
        *(int64_t *)total += share + (postc_lib_error_type() != NULL) * 1000;
        *(int64_t *)total += pp_square(turn % 10) + pp_digits(turn % 20);
        pp_count("shared");
    }
    pp_depth(INT64_C(1) << 40);
    *(int64_t *)total += strcmp(postc_lib_error_type(), "RecursionError") == 0;
    return NULL;
}

static void run_threads(void) {
    pthread_t threads[THREADS];
    int64_t totals[THREADS] = {0};
    for (int at = 0; at < THREADS; at++) {
        pthread_create(&threads[at], NULL, work, &totals[at]);
    }
    for (int at = 0; at < THREADS; at++) {
        pthread_join(threads[at], NULL);
        printf("%lld\n", (long long)totals[at]);
    }
    printf("%lld\n", (long long)pp_count("shared"));
}

static void pass_records(void) {
    struct pp_Point a = {1.0, 2.0}, b = {4.0, 8.0}, half = pp_middle(&a, &b);
    printf("%g %g\n", half.x, half.y);
    pp_push(&a, &b);
    pp_push(&b, &b);
    printf("%g %g\n", a.x, b.x);

    const char *label = "gate";
    struct pp_Marker marker = {{1.0, 2.0}, label, 0};
    const struct pp_Range bounds = {0, 1};
    for (int turn = 0; turn < 2; turn++) {
        pp_visit(&marker, &bounds);
        report();
        printf("%g %lld %d\n", marker.at.y, (long long)marker.hits, marker.label == label);
    }
    pp_rename(&marker);
    show_text(marker.label);
}

int main(void) {
    printf("%lld %lld %.12f\n", (long long)pp_fdiv(-7, 2), (long long)pp_divide(7, -2), pp_exp(1));
    printf("%lld %d\n", (long long)pp_malloc(1, 2, 3), pp_negate(100));
    printf("%g %g\n", pp_narrow(-5, 65535, 0.5f, UINT64_MAX, true), pp_narrow(0, 0, 0, 0, false));
    pp_fdiv(1, 0);
    report();
    pp_square(10);
    report();
    pp_square(-1);
    report();

    double parts[2] = {1.5, -2.0};
    __extension__ double _Complex z;
    memcpy(&z, parts, sizeof z);
    z = pp_rotate(z);
    memcpy(parts, &z, sizeof z);
    printf("%g %g\n", parts[0], parts[1]);

    show_text(pp_shout("stra\xc3\x9f"
                       "e"));
    printf("%d\n", pp_shout("\xff") == NULL);
    report();
    __pp_bytes data = {(const uint8_t *)"a\0bc", 4};
    data = pp_reverse(data);
    printf("%lld %d %d\n", (long long)data.size, data.data[0], data.data[2]);
    postc_lib_free(data.data);
    struct pp_Split split = pp_split("\xc3\xa9t\xc3\xa9", 1);
    show_text(split.head);
    printf("%lld\n", (long long)split.tail.size);
    postc_lib_free(split.tail.data);
    struct pp_tuple2_Int64_Float64 both = pp_both(-7, 2);
    printf("%lld %g\n", (long long)both.item0, both.item1);

    pass_records();
    pp_greet("C");
    run_threads();
    run_threads();
    return 0;
}
