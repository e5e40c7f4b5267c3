/* Ints of any size at the boundary. Only an executable that has big integers links this. */
#include "any.h"

#ifndef POST_CPYTHON

#include "../src/long.h"

#include "post_int.h"

post_object *post_any_from_big(int64_t value) {
    post_limb room[POST_WORD_LIMBS];
    return post_any_wrap(cpy_long_from_big(post_int_number(value, room)));
}

int64_t post_any_to_big(const post_object *any) {
    PyObject *number = PyNumber_Index(post_any_value(any));
    if (number == NULL) {
        return -1;
    }
    post_big big = cpy_long_to_big(number);
    Py_DECREF(number);
    return post_int_adopt(big);
}

#endif
