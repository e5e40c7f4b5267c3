/* Rays that bounce among mirrored spheres, with vectors as values. Size: the picture's side. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { double x, y, z; } vec;
typedef struct { vec centre; double radius; } sphere;

static vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vec sub(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static vec scale(vec a, double f) { return (vec){a.x * f, a.y * f, a.z * f}; }
static double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static vec unit(vec a) { return scale(a, 1.0 / sqrt(dot(a, a))); }

static double hit(const sphere *s, vec origin, vec direction) {
    vec offset = sub(s->centre, origin);
    double along = dot(offset, direction);
    double square = along * along - dot(offset, offset) + s->radius * s->radius;
    return square > 0.0 ? along - sqrt(square) : -1.0;
}

static vec trace(const sphere *spheres, int count, vec origin, vec direction) {
    vec colour = {0, 0, 0};
    double weight = 1.0;
    for (int bounce = 0; bounce < 6; bounce++) {
        const sphere *nearest = NULL;
        double least = 1e30;
        for (int i = 0; i < count; i++) {
            double distance = hit(&spheres[i], origin, direction);
            if (1e-6 < distance && distance < least) nearest = &spheres[i], least = distance;
        }
        if (nearest == NULL) break;
        origin = add(origin, scale(direction, least));
        vec normal = unit(sub(origin, nearest->centre));
        direction = sub(direction, scale(normal, 2.0 * dot(direction, normal)));
        colour = add(colour, scale(normal, weight));
        weight *= 0.5;
    }
    return colour;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t side = atoll(argv[1]);
    sphere spheres[16];
    for (int i = 0; i < 16; i++) spheres[i] = (sphere){{i % 4 - 1.5, i / 4 - 1.5, 4.0 + i % 3 * 0.3}, 0.48};
    vec total = {0, 0, 0};
    for (int64_t row = 0; row < side; row++)
        for (int64_t column = 0; column < side; column++) {
            vec direction = unit((vec){(double)column / side - 0.5, (double)row / side - 0.5, 1.0});
            total = add(total, trace(spheres, 16, (vec){0, 0, 0}, direction));
        }
    printf("%.4f %.4f %.4f\n", total.x, total.y, total.z);
    return 0;
}
