/* A bytecode interpreter that counts Collatz steps. Size: the last starting number. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PUSH, LOAD, STORE, ADD, MULTIPLY, SHIFT, AND, LESS, JUMP, JUMP_IF_ZERO, HALT };

/* Not static or const: an interpreter does not know its program when it is compiled. */
int64_t program[] = {
    LOAD, 0, JUMP_IF_ZERO, 58, LOAD, 0, STORE, 1,
    PUSH, 1, LOAD, 1, LESS, JUMP_IF_ZERO, 49,
    LOAD, 2, PUSH, 1, ADD, STORE, 2,
    LOAD, 1, LOAD, 1, PUSH, 1, AND, JUMP_IF_ZERO, 41,
    PUSH, 3, MULTIPLY, PUSH, 1, ADD, STORE, 1, JUMP, 8,
    PUSH, 1, SHIFT, STORE, 1, JUMP, 8, HALT,
    LOAD, 0, PUSH, -1, ADD, STORE, 0, JUMP, 0,
    LOAD, 2, HALT,
};

static int64_t run(const int64_t *code, int64_t *variables) {
    int64_t stack[256], *top = stack, pc = 0;
    for (;;) {
        switch (code[pc++]) {
        case PUSH: *top++ = code[pc++]; break;
        case LOAD: *top++ = variables[code[pc++]]; break;
        case STORE: variables[code[pc++]] = *--top; break;
        case ADD: top--; top[-1] += *top; break;
        case MULTIPLY: top--; top[-1] *= *top; break;
        case SHIFT: top--; top[-1] >>= *top; break;
        case AND: top--; top[-1] &= *top; break;
        case LESS: top--; top[-1] = top[-1] < *top; break;
        case JUMP: pc = code[pc]; break;
        case JUMP_IF_ZERO: pc = *--top == 0 ? code[pc] : pc + 1; break;
        default: return *--top;
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t variables[] = {atoll(argv[1]), 0, 0};
    printf("%" PRId64 "\n", run(program, variables));
    return 0;
}
