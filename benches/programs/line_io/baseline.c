/* Write a log line by line, then read it back and total its fields. Size: number of lines. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const METHODS[] = {"GET", "POST", "PUT", "DELETE"};

static void write_log(const char *path, int64_t count) {
    FILE *log = fopen(path, "w");
    if (log == NULL) exit(1);
    for (int64_t number = 0, seed = 1; number < count; number++) {
        seed = seed * 48271 % 2147483647;
        fprintf(log, "%" PRId64 ",%s,/items/%" PRId64 ",%" PRId64 "\n", number, METHODS[seed % 4],
                seed % 9973, seed % 50000);
    }
    fclose(log);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    write_log("requests.log", atoll(argv[1]));
    int64_t posts = 0, sent = 0;
    size_t longest = 0, capacity = 0;
    char *line = NULL;
    FILE *log = fopen("requests.log", "r");
    if (log == NULL) return 1;
    while (getline(&line, &capacity, log) > 0) {
        char *rest = line, *fields[4];
        for (int i = 0; i < 4; i++) fields[i] = strsep(&rest, ",");
        posts += strcmp(fields[1], "POST") == 0;
        if (strlen(fields[2]) > longest) longest = strlen(fields[2]);
        sent += atoll(fields[3]);
    }
    free(line);
    fclose(log);
    remove("requests.log");
    printf("%" PRId64 " %" PRId64 " %zu\n", posts, sent, longest);
    return 0;
}
