/* The properties of a code point, from the runtime's tables. */
#include "internal.h"

#include "post_unicode.h"

int Py_UNICODE_ISSPACE(Py_UCS4 point) { return post_unicode_is_space(point); }
int Py_UNICODE_ISLOWER(Py_UCS4 point) { return post_unicode_is_lower(point); }
int Py_UNICODE_ISUPPER(Py_UCS4 point) { return post_unicode_is_upper(point); }
int Py_UNICODE_ISTITLE(Py_UCS4 point) { return post_unicode_is_title(point); }
int Py_UNICODE_ISDECIMAL(Py_UCS4 point) { return post_unicode_is_decimal(point); }
int Py_UNICODE_ISDIGIT(Py_UCS4 point) { return post_unicode_is_digit(point); }
int Py_UNICODE_ISNUMERIC(Py_UCS4 point) { return post_unicode_is_numeric(point); }
int Py_UNICODE_ISALPHA(Py_UCS4 point) { return post_unicode_is_alpha(point); }
int Py_UNICODE_ISALNUM(Py_UCS4 point) {
    return Py_UNICODE_ISALPHA(point) || Py_UNICODE_ISNUMERIC(point);
}
int Py_UNICODE_ISPRINTABLE(Py_UCS4 point) { return post_unicode_is_printable(point); }
int Py_UNICODE_TODECIMAL(Py_UCS4 point) { return post_unicode_decimal_value(point); }

int Py_UNICODE_TODIGIT(Py_UCS4 point) {
    /* The digits that are not decimal, such as superscripts. */
    static const struct {
        Py_UCS4 first;
        uint8_t value, count;
    } runs[] = {{0xB2, 2, 2},    {0xB9, 1, 1},    {0x1369, 1, 9},  {0x19DA, 1, 1},  {0x2070, 0, 1},
                {0x2074, 4, 6},  {0x2080, 0, 10}, {0x2460, 1, 9},  {0x2474, 1, 9},  {0x2488, 1, 9},
                {0x24EA, 0, 1},  {0x24F5, 1, 9},  {0x24FF, 0, 1},  {0x2776, 1, 9},  {0x2780, 1, 9},
                {0x278A, 1, 9},  {0x10A40, 1, 4}, {0x10E60, 1, 9}, {0x11052, 1, 9}, {0x1F100, 0, 1},
                {0x1F101, 0, 10}};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(runs); index++) {
        if (point - runs[index].first < runs[index].count) {
            return (int)(point - runs[index].first) + runs[index].value;
        }
    }
    return Py_UNICODE_TODECIMAL(point);
}

int Py_UNICODE_ISLINEBREAK(Py_UCS4 point) {
    return (point >= '\n' && point <= '\r') || (point >= 0x1C && point <= 0x1E) || point == 0x85 ||
           point == 0x2028 || point == 0x2029;
}

static Py_UCS4 first_of(size_t (*mapping)(uint32_t, uint32_t *), Py_UCS4 point) {
    uint32_t mapped[POST_CASE_MAX];
    mapping(point, mapped);
    return mapped[0];
}

Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 point) { return first_of(post_unicode_to_lower, point); }
Py_UCS4 Py_UNICODE_TOUPPER(Py_UCS4 point) { return first_of(post_unicode_to_upper, point); }
Py_UCS4 Py_UNICODE_TOTITLE(Py_UCS4 point) { return first_of(post_unicode_to_title, point); }

int PyUnicode_IsIdentifier(PyObject *text) {
    for (Py_ssize_t index = 0; index < PyUnicode_GET_LENGTH(text); index++) {
        Py_UCS4 point = PyUnicode_READ_CHAR(text, index);
        if (point != '_' && !(index == 0 ? post_unicode_is_identifier_start
                                         : post_unicode_is_identifier_part)(point)) {
            return 0;
        }
    }
    return PyUnicode_GET_LENGTH(text) != 0;
}
