/* What board.c and the linker script give the firmware. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

extern char board_stack_limit[];

void board_write(const char *text, size_t size);

typedef struct calibration {
    uint16_t reference_millivolts;
    int8_t offset;
} calibration;

/* These two are for sensor.py. The second gives the address of a register of 32 bits. */
void board_calibrate(calibration *result);
uintptr_t board_lamps(void);

#endif
