#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 2000 };

typedef struct {
    double x, y;
} Point;

static Point *scatter(long count) {
    Point *points = malloc(count * sizeof *points);
    int64_t state = 1;
    for (long i = 0; i < count; i++) {
        state = state * 48271 % 2147483647;
        points[i] = (Point){state % 10007 / 10007.0, state % 9973 / 9973.0};
    }
    return points;
}

static double survey(const Point *points, const Point *queries, long count) {
    double total = 0;
    for (long q = 0; q < count; q++) {
        double x = queries[q].x, y = queries[q].y, least = INFINITY, most = -INFINITY;
        Point near = points[0], far = points[0];
        for (long i = 0; i < POINTS; i++) {
            Point p = points[i];
            double key = (p.x - x) * (p.x - x) + (p.y - y) * (p.y - y);
            if (key < least) {
                least = key;
                near = p;
            }
        }
        for (long i = 0; i < POINTS; i++) {
            Point p = points[i];
            double key = fabs(p.x - y) + fabs(p.y - x);
            if (key > most) {
                most = key;
                far = p;
            }
        }
        total += near.x - far.y;
    }
    return total;
}

int main(int argc, char **argv) {
    long queries = argc > 1 ? atol(argv[1]) : 0;
    Point *points = scatter(POINTS + queries);
    printf("%.6f\n", survey(points, points + POINTS, queries));
    free(points);
    return 0;
}
