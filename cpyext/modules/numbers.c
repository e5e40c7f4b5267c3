/* `numbers`: the abstract classes, without methods. */
#include "abstract_classes.h"

PyObject *cpy_init_numbers(void) {
    static const cpy_abstract_class classes[] = {
        {"Number", {0}, NULL, {0}},
        {"Complex", {"Number"}, NULL, {&PyComplex_Type}},
        {"Real", {"Complex"}, NULL, {&PyFloat_Type}},
        {"Rational", {"Real"}, NULL, {0}},
        {"Integral", {"Rational"}, NULL, {&PyLong_Type}},
        {0},
    };
    return cpy_abstract_module("numbers", classes);
}
