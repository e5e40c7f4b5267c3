/* Heat flow in a square plate. Size: its side. */
#include <stdio.h>
#include <stdlib.h>

static void step(const double *restrict u, double *restrict out, long side) {
    for (long i = 1; i < side - 1; i++)
        for (long j = 1; j < side - 1; j++) {
            long at = i * side + j;
            out[at] = 0.25 * (u[at - side] + u[at + side] + u[at - 1] + u[at + 1]);
        }
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    long side = atol(argv[1]);
    double *u = malloc(side * side * sizeof *u), *spare = malloc(side * side * sizeof *u);
    for (long at = 0; at < side * side; at++) u[at] = spare[at] = at < side ? 100.0 : 1.0;
    for (int turn = 0; turn < 1000; turn++) {
        step(u, spare, side);
        step(spare, u, side);
    }
    printf("%.9f\n", u[side / 20 * side + side / 2]);
    return 0;
}
