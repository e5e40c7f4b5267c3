#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    long count = argc > 1 ? atol(argv[1]) : 0;
    int64_t state = 1;
    double previous = 0, energy = 0;
    for (long i = 0; i < count; i++) {
        state = (state * 1103515245 + 12345) & 0x7FFFFFFF;
        int64_t sample = state >> 16;
        if (sample & 63) {
            double value = sample * (1.0 / 32768), step = value - previous;
            energy += step * step;
            previous = value;
        }
    }
    printf("%.3f\n", energy);
    return 0;
}
