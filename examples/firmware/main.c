/* The firmware around sensor.py. It has made-up readings, and prints through the debugger. */
#include "board.h"
#include "libsensor.h"

static const int16_t readings[] = {2048, 2040, 4000, 2031, 0, 2400, 2600, 2700, 2750, 2760};
static char heap[2048];

static void print(const char *text) {
    for (; *text != '\0'; text++) {
        board_write(text, 1);
    }
}

int main(void) {
    postc_sensor_start(heap, sizeof heap, board_write, board_stack_limit);
    for (size_t at = 0; at < sizeof readings / sizeof *readings; at++) {
        pp_sample(readings[at]);
        if (postc_sensor_error_type() != NULL) {
            print(postc_sensor_error_type());
            print(": ");
            print(postc_sensor_error_message());
            print("\n");
        }
    }
    return 0;
}
