/* usage REPORT COMMAND...: runs the command, and writes its CPU seconds and peak KiB to REPORT.
 * A child's peak starts at its parent's size, so the parent must be as small as this. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) { return (double)time.tv_sec + time.tv_usec / 1e6; }

int main(int argc, char **argv) {
    if (argc < 3) {
        return 2;
    }
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    FILE *report = fopen(argv[1], "w");
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || report == NULL) {
        perror("usage");
        return 1;
    }
    fprintf(report, "%f %ld\n", seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    return fclose(report) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
