/* Levenshtein distances between all pairs of 60 strands of DNA. Size: their length. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *make_strand(int64_t seed, int64_t length) {
    char *bases = calloc(length + 1, 1);
    for (int64_t i = 0; i < length; i++) {
        seed = seed * 48271 % 2147483647;
        bases[i] = "ACGT"[seed % 4];
    }
    return bases;
}

static int64_t min(int64_t a, int64_t b) { return b < a ? b : a; }

static int64_t distance(const char *a, const char *b) {
    int64_t n = strlen(a), m = strlen(b);
    int64_t *previous = malloc((m + 1) * sizeof *previous), *current = malloc((m + 1) * sizeof *current);
    for (int64_t j = 0; j <= m; j++) previous[j] = j;
    for (int64_t i = 1; i <= n; i++) {
        current[0] = i;
        for (int64_t j = 1; j <= m; j++) {
            int64_t cost = a[i - 1] != b[j - 1];
            current[j] = min(min(previous[j] + 1, current[j - 1] + 1), previous[j - 1] + cost);
        }
        int64_t *spare = previous;
        previous = current;
        current = spare;
    }
    int64_t result = previous[m];
    free(previous);
    free(current);
    return result;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    char *strands[60];
    for (int i = 0; i < 60; i++) strands[i] = make_strand(i + 1, atoll(argv[1]));
    int64_t total = 0;
    for (int i = 0; i < 60; i++)
        for (int j = 0; j < i; j++) total += distance(strands[i], strands[j]);
    printf("%" PRId64 "\n", total);
    for (int i = 0; i < 60; i++) free(strands[i]);
    return 0;
}
