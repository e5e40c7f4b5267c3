/* Linked if an extension calls musl's allocator.
 *
 * musl takes a group of slots apart as soon as its last block is freed. The program itself
 * allocates elsewhere, so that would be at each `free`, which then costs several times as much. */
#include <stdlib.h>

enum { STEP = 16, HEADER = 4, KEPT_MAX = 512 };

/* Keeps one block of each small size. */
__attribute__((constructor)) static void keep_groups(void) {
    static void *volatile kept[KEPT_MAX / STEP];
    for (size_t index = 0; index < KEPT_MAX / STEP; index++) {
        kept[index] = malloc((index + 1) * STEP - HEADER);
    }
    (void)kept[0];
}
