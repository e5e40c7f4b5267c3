#include "lib.h"

#include <stdio.h>
#include <string.h>

static void report(void) {
    puts(postc_lib_error_type() == NULL ? "no error" : postc_lib_error_type());
}

static void call_loops(double *data) {
    int64_t a[3] = {7, -7, 9}, b = 2, out[6] = {0};
    char *args[] = {(char *)a, (char *)&b, (char *)out};
    intptr_t count = 3, steps[] = {8, 0, 16};
    quotient_ufunc_loop(args, &count, steps, NULL);
    printf("%d %d %d\n", (int)out[0], (int)out[2], (int)out[4]);
    b = 0;
    quotient_ufunc_loop(args, &count, steps, NULL);
    report();

    /* Two turns over one 2 x 3 matrix, each with one of its rows. */
    double bias = 0.5, y[4];
    int64_t n[2];
    char *operands[] = {(char *)data, (char *)data, (char *)&bias, (char *)y, (char *)n};
    intptr_t dimensions[] = {2, 2, 3}, strides[] = {0, 24, 0, 16, 8, 24, 8, 8, 8};
    apply_ufunc_loop(operands, dimensions, strides, NULL);
    printf("%g %g %g %g %d\n", y[0], y[1], y[2], y[3], (int)n[1]);
}

int main(void) {
    double data[6] = {1, 2, 3, 4, 5, 6};
    int64_t three = 3, two = 2, eight = 8, backwards = -16;
    __pp_array odd = {data, 1, &three, &backwards, 40}, row = {data, 1, &three, &eight, 0};
    printf("%g\n", pp_total(&odd));

    int64_t square[] = {2, 2}, wide[] = {2, 3}, packed[] = {16, 8}, rows[] = {24, 8};
    __pp_array m = {data, 2, square, packed, 0};
    printf("%g\n", pp_trace(&m));
    /* Another layout, another shape, no array and another rank. */
    m.strides = rows;
    pp_trace(&m);
    report();
    m.shape = wide;
    pp_trace(&m);
    report();
    pp_total(NULL);
    report();
    pp_total(&m);
    report();

    int32_t whole[6] = {1, 2, 3, 4, 5, 6};
    int64_t narrow_rows[] = {12, 4};
    __pp_array source = {whole, 2, wide, narrow_rows, 0}, *made = pp_double(&source);
    const int32_t *items = (const int32_t *)made->data;
    printf("%d %d %d %d %d %d\n", whole[0], (int)made->shape[0], (int)made->strides[0], items[0],
           items[1], items[5]);
    postc_lib_free(made);

    struct pp_Filter filter = {&row, 0.25};
    double response = pp_respond(&filter);
    printf("%g %g %d\n", response, filter.gain, filter.taps == &row);

    float parts[2] = {0.0f, 0.5f};
    __extension__ float _Complex z;
    memcpy(&z, parts, sizeof z);
    printf("%x\n", pp_halve(0x4200, z));

    double y[2];
    int64_t n;
    __pp_array result = {y, 1, &two, &eight, 0}, single = {&n, 0, NULL, NULL, 0};
    pp_apply(&m, &row, 1.0, &result, &single, 2, 3);
    printf("%g %g %d\n", y[0], y[1], (int)n);
    pp_apply(&m, &row, 1.0, &result, &single, 2, 4);
    report();
    call_loops(data);
    return 0;
}
