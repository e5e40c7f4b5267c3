/* Start-up code and a semihosting console, for qemu's mps2-an386 (Cortex-M4) and virt (RISC-V). */
#include "board.h"

extern char data_image[], data_start[], data_end[], zeros_start[], zeros_end[], stack_top[];
int main(void);

enum { WRITE_BYTE = 0x03, EXIT = 0x18, FINISHED = 0x20026, FAILED = 0x20023 };

void ask_debugger(uintptr_t operation, uintptr_t argument);

void board_write(const char *text, size_t size) {
    for (size_t at = 0; at < size; at++) {
        ask_debugger(WRITE_BYTE, (uintptr_t)&text[at]);
    }
}

void board_calibrate(calibration *result) { *result = (calibration){1500, -3}; }

__attribute__((aligned(4))) void fault(void) { ask_debugger(EXIT, FAILED); }

void start(void) {
    const char *from = data_image;
    for (volatile char *to = data_start; to != data_end; to++) {
        *to = *from++;
    }
    for (volatile char *to = zeros_start; to != zeros_end; to++) {
        *to = 0;
    }
    ask_debugger(EXIT, main() == 0 ? FINISHED : FAILED);
}

#ifdef __arm__

uintptr_t board_lamps(void) { return 0x40028000; }

/* The vector table; then `reset`, which switches the floating-point unit on. */
__asm__(".section .boot, \"ax\"\n"
        ".word stack_top, reset, fault, fault\n"
        ".global reset, ask_debugger\n"
        ".thumb_func\n"
        "reset: ldr r0, =0xE000ED88; mov r1, #0xF00000; str r1, [r0]; dsb; isb; b start\n"
        ".thumb_func\n"
        "ask_debugger: bkpt 0xAB; bx lr\n"
        ".ltorg\n");

#else

/* This board has no lamps, so the priority of an unused interrupt stands for them. */
uintptr_t board_lamps(void) { return 0x0C000004; }

__asm__(".section .boot, \"ax\"\n"
        ".global reset, ask_debugger\n"
        ".option arch, +zicsr\n"
        "reset: la sp, stack_top; la t0, fault; csrw mtvec, t0; j start\n"
        ".balign 16\n"
        ".option push; .option norvc\n"
        "ask_debugger: slli x0, x0, 0x1F; ebreak; srai x0, x0, 7; ret\n"
        ".option pop\n");

#endif
