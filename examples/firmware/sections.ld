ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.boot)) *(.text*) *(.rodata* .srodata*) } > FLASH
    .data : { data_start = .; *(.data* .sdata*) data_end = .; } > RAM AT > FLASH
    .bss (NOLOAD) : { zeros_start = .; *(.bss* .sbss*) zeros_end = .; } > RAM
    .stack (NOLOAD) : ALIGN(16) { board_stack_limit = .; . += 4K; stack_top = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx* .eh_frame*) }
}

data_image = LOADADDR(.data);
