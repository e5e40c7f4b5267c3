/* What board.c and the linker script give the firmware. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

extern char board_stack_limit[];

void board_write(const char *text, size_t size);

#endif
