/* Stands for the board on Linux, where sensor.py also runs under CPython. */
#include "board.h"

void board_calibrate(calibration *result) { *result = (calibration){1500, -3}; }

uintptr_t board_lamps(void) {
    static uint32_t lamps;
    return (uintptr_t)&lamps;
}
