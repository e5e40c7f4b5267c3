/* Parse generated arithmetic into trees, and evaluate them. Size: number of passes over the text. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MODULUS = 1000003 };

typedef struct node {
    char operator; /* zero for a number */
    int64_t number;
    struct node *left, *right;
} node;

static node *make(node fields) {
    node *made = malloc(sizeof *made);
    *made = fields;
    return made;
}

static void destroy(node *n) {
    if (n->operator) destroy(n->left), destroy(n->right);
    free(n);
}

static int64_t value(const node *n) {
    if (!n->operator) return n->number;
    int64_t left = value(n->left), right = value(n->right);
    return (n->operator == '+' ? left + right : left * right) % MODULUS;
}

static char peek(const char **at) {
    while (**at == ' ') ++*at;
    return **at;
}

static node *sum(const char **at);

static node *atom(const char **at) {
    if (peek(at) == '(') {
        ++*at;
        node *n = sum(at);
        if (peek(at) != ')') exit(1);
        ++*at;
        return n;
    }
    int64_t number = 0;
    for (; isdigit((unsigned char)**at); ++*at) number = number * 10 + (**at - '0');
    return make((node){.number = number});
}

static node *product(const char **at) {
    node *n = atom(at);
    while (peek(at) == '*') {
        ++*at;
        n = make((node){'*', 0, n, atom(at)});
    }
    return n;
}

static node *sum(const char **at) {
    node *n = product(at);
    while (peek(at) == '+') {
        ++*at;
        n = make((node){'+', 0, n, product(at)});
    }
    return n;
}

static char *generate(char *out, int64_t seed, int depth) {
    seed = seed * 48271 % 2147483647;
    if (depth == 0 || seed % 11 == 0) return out + sprintf(out, "%" PRId64, seed % 10000);
    if (seed % 5 < 2) *out++ = '(';
    out = stpcpy(generate(out, seed + 1, depth - 1), seed % 3 ? " + " : " * ");
    out = generate(out, seed + 2, depth - 1);
    if (seed % 5 < 2) *out++ = ')';
    return out;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    static char texts[60][4096];
    for (int i = 0; i < 60; i++) strcpy(generate(texts[i], i + 1, 8), ";");
    int64_t total = 0;
    for (int64_t pass = atoll(argv[1]); pass > 0; pass--)
        for (int i = 0; i < 60; i++) {
            const char *at = texts[i];
            node *tree = sum(&at);
            total += value(tree);
            destroy(tree);
        }
    printf("%" PRId64 "\n", total);
    return 0;
}
