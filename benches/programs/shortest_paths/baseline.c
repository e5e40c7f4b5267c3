/* Dijkstra's search of a random graph, from three sources. Size: number of nodes. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FAR ((int64_t)1 << 60)

typedef struct { int64_t target, weight; } edge;
typedef struct { edge *edges; size_t count; } node;
typedef struct { int64_t distance, node; } entry;
typedef struct { entry *items; size_t count, capacity; } heap;

static int less(entry a, entry b) {
    return a.distance < b.distance || (a.distance == b.distance && a.node < b.node);
}

static void push(heap *h, entry item) {
    if (h->count == h->capacity)
        h->items = realloc(h->items, (h->capacity = 2 * h->capacity + 4) * sizeof item);
    size_t hole = h->count++;
    for (; hole > 0 && less(item, h->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        h->items[hole] = h->items[(hole - 1) / 2];
    h->items[hole] = item;
}

static entry pop(heap *h) {
    entry top = h->items[0], item = h->items[--h->count];
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < h->count; hole = child) {
        if (child + 1 < h->count && less(h->items[child + 1], h->items[child])) child++;
        if (!less(h->items[child], item)) break;
        h->items[hole] = h->items[child];
    }
    h->items[hole] = item;
    return top;
}

static int64_t *distances(const node *graph, int64_t n, int64_t source) {
    int64_t *best = malloc(n * sizeof *best);
    for (int64_t i = 0; i < n; i++) best[i] = FAR;
    best[source] = 0;
    heap h = {0};
    push(&h, (entry){0, source});
    while (h.count > 0) {
        entry at = pop(&h);
        if (at.distance > best[at.node]) continue;
        for (size_t i = 0; i < graph[at.node].count; i++) {
            edge e = graph[at.node].edges[i];
            if (at.distance + e.weight < best[e.target]) {
                best[e.target] = at.distance + e.weight;
                push(&h, (entry){at.distance + e.weight, e.target});
            }
        }
    }
    free(h.items);
    return best;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t n = atoll(argv[1]), seed = 1;
    node *graph = malloc(n * sizeof *graph);
    for (int64_t i = 0; i < n; i++) {
        graph[i] = (node){malloc(6 * sizeof(edge)), 6};
        for (int k = 0; k < 6; k++) {
            seed = seed * 48271 % 2147483647;
            graph[i].edges[k] = (edge){(i + seed % 5000) % n, 1 + (seed >> 16) % 100};
        }
    }
    for (int64_t source = 0; source < 3; source++) {
        int64_t *best = distances(graph, n, source), total = 0;
        for (int64_t i = 0; i < n; i++)
            if (best[i] < FAR) total += best[i];
        printf("%" PRId64 "\n", total);
        free(best);
    }
    for (int64_t i = 0; i < n; i++) free(graph[i].edges);
    free(graph);
    return 0;
}
