/* `string`: the constants. */
#include "stand_in.h"

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define PUNCTUATION "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
#define WHITESPACE " \t\n\r\v\f"

PyObject *cpy_init_string(void) {
    return cpy_with_names(cpy_stand_in("string", NULL),
                          Py_BuildValue("{ssssssssssssssssss}", "ascii_letters", LOWER UPPER,
                                        "ascii_lowercase", LOWER, "ascii_uppercase", UPPER,
                                        "digits", DIGITS, "hexdigits", DIGITS "abcdefABCDEF",
                                        "octdigits", "01234567", "printable",
                                        DIGITS LOWER UPPER PUNCTUATION WHITESPACE, "punctuation",
                                        PUNCTUATION, "whitespace", WHITESPACE));
}
